use super::PlayerId;
use crate::math::Vec3;
use crate::rules::{ItemKind, WeaponId};

/// Something that happened since the last snapshot.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Event {
    pub kind: EventKind,
    /// Who did it, or to whom it happened.
    pub player: Option<PlayerId>,
    pub position: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum EventKind {
    Footstep,
    Jump,
    Land,
    Pad,
    /// At the place of arrival, for spawning too.
    Teleport,
    Fire {
        weapon: WeaponId,
    },
    Explosion {
        weapon: WeaponId,
    },
    Pickup {
        item: ItemKind,
    },
    ItemRespawn {
        item: ItemKind,
    },
    /// A cry, which tells listeners the health that is left to the nearest quarter.
    Pain {
        health: i32,
    },
    /// Only the victim feels this, and an attacker hears that it hit. The position is the victim's.
    Damage {
        attacker: Option<PlayerId>,
        amount: i32,
    },
    /// Announced to everyone, but for its position.
    Death {
        killer: Option<PlayerId>,
        cause: Cause,
    },
    /// The player achieved an objective, such as a capture. Announced to everyone.
    Score,
}

/// What a player died of. Only replays care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Cause {
    Unknown,
    Weapon(WeaponId),
    Fall,
    Lava,
    Slime,
    Drowning,
    Crushing,
    Telefrag,
    /// A void, a laser or a trap.
    Hazard,
    /// Asked for, as by a change of team.
    Suicide,
}
