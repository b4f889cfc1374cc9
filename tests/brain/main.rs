//! Bots on a stage: they are shown scripted snapshots, and their commands and explanations are checked.

mod aiming;
mod callouts;
mod chat;
mod choosing;
mod cover;
mod crowds;
mod dodging;
mod factions;
mod lessons;
mod lost;
mod modes;
mod perception;
mod phrasebook;
mod roster;
mod smoke;
mod stage;
mod teams;
mod timing;
mod tuning;
mod weapons;
