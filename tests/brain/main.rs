//! Bots on a stage: they are shown scripted snapshots, and their commands and explanations are checked.

mod actions;
mod aiming;
mod callouts;
mod chat;
mod choosing;
mod control;
mod cover;
mod crowds;
mod dodging;
mod factions;
mod host_goals;
mod jumping;
mod lessons;
mod lost;
mod modes;
mod patrols;
mod perception;
mod phrasebook;
mod roster;
mod smoke;
mod stage;
mod teams;
mod timing;
mod tuning;
mod weapons;
