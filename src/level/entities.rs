//! A level's entities: spawns, items, jump pads, teleporters, hazards, movers and switches.

use crate::math::{Bounds, Vec3};
use crate::rules::ModeRules;

/// Names a set of solids that move or trigger together. Model 0 is the static level; a BSP's `*3` is model 3.
pub type ModelId = u32;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Entities {
    pub spawns: Vec<Spawn>,
    pub items: Vec<ItemSpot>,
    pub pads: Vec<Pad>,
    pub teleporters: Vec<Teleporter>,
    pub hazards: Vec<Hazard>,
    pub movers: Vec<Mover>,
    pub switches: Vec<Switch>,
    pub switch_teleporters: Vec<SwitchTeleporter>,
    /// The level is a compiled map of a game that keeps an item which touches a solid. Quake 3 removes it.
    pub keeps_touching_items: bool,
}

impl Entities {
    pub fn count(&self) -> usize {
        let Self { spawns, items, pads, teleporters, hazards, movers, switches, switch_teleporters, .. } = self;
        let triggers = pads.len() + teleporters.len() + hazards.len() + switches.len() + switch_teleporters.len();
        spawns.len() + items.len() + movers.len() + triggers
    }
}

/// The modes in which an entity exists.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Modes {
    pub not_free: bool,
    pub not_team: bool,
    /// If not empty, the entity exists only in modes whose name is found in this text.
    pub only: String,
    /// The entity is left out of modes whose name is found in this text.
    pub except: String,
}

impl Modes {
    pub fn include(&self, mode: &ModeRules) -> bool {
        let barred = if mode.teams { self.not_team } else { self.not_free };
        !barred && (self.only.is_empty() || self.only.contains(&mode.name)) && !self.except.contains(&mode.name)
    }
}

/// The space that a trigger fills.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Volume {
    pub model: ModelId,
    /// Where the model's own origin lies in the level.
    pub origin: Vec3,
    /// In the level's coordinates.
    pub bounds: Bounds,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Spawn {
    /// Where the player's origin appears.
    pub position: Vec3,
    pub yaw: f32,
    /// 0 for anyone, 1 red, 2 blue, or a further team.
    pub team: u32,
}

/// Where an item spawns.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ItemSpot {
    /// Matched against the rules' item classes.
    pub class: String,
    /// As placed. Unless it is suspended, the item drops from here to the floor.
    pub position: Vec3,
    pub suspended: bool,
    /// Overrides the rules' respawn time.
    pub respawn_seconds: Option<f32>,
    pub modes: Modes,
}

/// A jump pad.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pad {
    pub volume: Volume,
    pub launch: Launch,
}

/// How a jump pad throws a player.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Launch {
    /// The velocity that would carry a body from `from` to the top of its arc at `apex`, whatever the gravity.
    Arc {
        from: Vec3,
        apex: Vec3,
    },
    Velocity(Vec3),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Teleporter {
    pub volume: Volume,
    /// The game picks one at random; never empty.
    pub exits: Vec<TeleporterExit>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TeleporterExit {
    /// Where the player's origin appears.
    pub position: Vec3,
    pub pitch: f32,
    pub yaw: f32,
}

/// A space that hurts: a void's floor, a laser, a trap.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Hazard {
    pub volume: Volume,
    pub damage_per_second: f32,
}

/// A door, lift, button, platform or other solid model that the host may move.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Mover {
    /// Also the mover's name in snapshots.
    pub model: ModelId,
    /// Where the model's own origin lies while the mover waits, undisturbed.
    pub rest: Vec3,
    /// The model's bounds, relative to its own origin.
    pub bounds: Bounds,
    pub motion: MoverMotion,
    pub activation: Activation,
    /// It keeps going when a player is in its way.
    pub crushes: bool,
    pub modes: Modes,
}

impl Mover {
    /// How long a slide takes from one end to the other. Zero for any other motion.
    pub(crate) fn stroke_seconds(&self) -> f32 {
        let MoverMotion::Slide { travel, speed, .. } = self.motion else { return 0.0 };
        travel.length() / speed.max(1.0)
    }

    /// How long a slide stays at the far end. Zero for any other motion.
    pub(crate) fn wait_seconds(&self) -> f32 {
        if let MoverMotion::Slide { wait_seconds, .. } = self.motion { wait_seconds } else { 0.0 }
    }

    /// The model's solids, with its origin there.
    pub(crate) fn volume_at(&self, origin: Vec3) -> Volume {
        Volume { model: self.model, origin, bounds: self.bounds.moved(origin) }
    }
}

/// The path that a mover follows.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum MoverMotion {
    Fixed,
    /// Goes to `rest + travel`, waits, and comes back. A negative wait is for ever.
    Slide {
        travel: Vec3,
        speed: f32,
        wait_seconds: f32,
    },
    /// Swings between `rest - reach` and `rest + reach` as a sine wave.
    Bob {
        reach: Vec3,
        period_seconds: f32,
    },
    /// Visits the stops in turn, and starts again.
    Train {
        stops: Vec<TrainStop>,
    },
    /// Turns about its origin, as a fan or a pendulum does.
    Turn {
        axis: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TrainStop {
    /// Where the model's origin stops.
    pub position: Vec3,
    pub wait_seconds: f32,
    /// The speed on the way to the next stop.
    pub speed: f32,
}

/// What sets a mover going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Activation {
    /// It moves by itself.
    Always,
    /// A player comes near.
    Approach,
    /// A player stands on it, or bumps into it.
    Contact,
    /// Only a [`Switch`] does; a mover that no switch names never moves.
    Switch,
}

/// A button, a shootable surface or a trigger that sets movers going. A door that opens when shot is its own switch.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Switch {
    /// What must be touched or hit, in the level's coordinates.
    pub bounds: Bounds,
    /// It is activated by being shot, not touched.
    pub shot: bool,
    /// The model of the button itself, if it is solid.
    pub button: Option<ModelId>,
    /// The movers that it starts, directly or through relays and timers.
    pub starts: Vec<ModelId>,
    pub delay_seconds: f32,
}

/// A switch that sends whoever operates it somewhere else, after the switch's delay.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SwitchTeleporter {
    /// It starts no movers.
    pub switch: Switch,
    pub exit: TeleporterExit,
}
