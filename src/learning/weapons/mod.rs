//! Learns weapons' speed, rate, damage and splash from the bots' own shots.

mod evidence;
mod learner;
mod samples;

pub(crate) use learner::{WeaponLearner, Weapons};
