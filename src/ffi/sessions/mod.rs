//! Running a match: the session, its bots, their orders and chat, checkpoints and saved games.

pub mod session;

pub mod bot;

pub mod tuning;

pub mod learning;

pub mod calibration;

pub mod explain;

pub mod trouble;

pub mod faction;

pub mod order;

pub mod control;

pub mod patrol;

pub mod goal;

pub mod action;

pub mod chat;

pub mod roster;

pub mod filling;

pub mod checkpoint;

pub mod saving;
