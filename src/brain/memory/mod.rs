//! Memory: what one bot knows, or thinks it knows. Perception writes it, and later stages know the world only through it.

mod accuracy;
mod beliefs;
mod contact;
mod entrance;
mod firepower;
mod habits;
mod item_timer;
mod known_smoke;
mod lost_enemy;
mod magazine;
mod mover_clock;
mod particle_filter;
mod spread;
mod stage;

pub use accuracy::{AccuracyRecord, ByRange, RANGES, ShotBand};
pub use beliefs::{Beliefs, MAX_CONTACTS, OwnEvents, Threat};
pub use contact::Contact;
pub use entrance::Entrance;
pub use firepower::{
    ENDLESS_SHOTS, can_pre_fire, firepower, has_splash, loaded_weapons, shot_worth, shots_in, shots_left,
};
pub use habits::Habits;
pub use lost_enemy::{LostEnemy, corner_towards};
pub use magazine::{reloadable_share, shots_ready};
pub use spread::{Posture, Scatter, hit_chance};
pub use stage::Memory;
