//! A bot's state, as debugging tools see it.

use super::{PlayerId, Trouble};
use crate::math::{Millis, Vec3};
use crate::rules::{ItemKind, Relation, WeaponId};

/// What a bot is up to, for debugging.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Explanation {
    pub activity: Activity,
    /// Where it is going.
    pub goal: Option<Vec3>,
    /// The item that it is going for.
    pub item: Option<ItemKind>,
    /// Whom it is fighting, and where it believes that they are.
    pub target: Option<(PlayerId, Vec3)>,
    /// The weapon that it wants in hand.
    pub weapon: WeaponId,
    /// The skill that it is playing at, after any adaptation.
    pub skill: f32,
    /// Its chance of beating the enemy that it is fighting or thinking of.
    pub odds: Option<f32>,
    /// What keeps it from getting there.
    pub trouble: Option<Trouble>,
    /// The id of the host's goal that it is pursuing.
    pub host_goal: Option<u32>,
    /// The host's settings keep it from attacking just now.
    pub holds_fire: bool,
}

/// A goal that a bot considered, and its utility.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Choice {
    pub activity: Activity,
    pub score_per_second: f32,
    pub item: Option<ItemKind>,
    /// Its id, if it is one of the host's.
    pub host_goal: Option<u32>,
}

/// What a bot believes of another player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Belief {
    pub player: PlayerId,
    pub enemy: bool,
    pub in_view: bool,
    /// Where it was sensed, and how long ago.
    pub position: Vec3,
    pub age_ms: Millis,
    pub health: f32,
    pub armor: f32,
    pub weapon: WeaponId,
    /// Between their teams.
    pub relation: Relation,
    /// The bot has had the time to react to it.
    pub is_noticed: bool,
    /// As last seen; zero if it has since been heard.
    pub velocity: Vec3,
    /// How long ago it was last seen, and last hit the bot.
    pub seen_ms_ago: Option<Millis>,
    pub attacked_ms_ago: Option<Millis>,
}

/// Whether a shot goes down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    Down,
    Level,
    Up,
}

/// A bot's hit statistics for one weapon, band of range and slope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    pub weapon: WeaponId,
    /// The middle of the band of range.
    pub range: f32,
    pub slope: Slope,
    pub shots: u32,
    pub hits: u32,
    /// The expected damage of the next such shot.
    pub expected_damage: f32,
}

/// A line to draw, to show what a bot plans or believes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DebugLine {
    pub kind: LineKind,
    pub from: Vec3,
    pub to: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A leg of the path ahead.
    Path,
    /// From the eye to where a shot is meant to end.
    Aim,
    /// From the eye to where an enemy is expected to appear.
    Corner,
    /// A vertical line where another player was last sensed.
    Contact,
    /// A vertical line where a lost enemy may be: one particle of its particle filter.
    Guess,
    /// From a missile to where it is expected to burst.
    Threat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Activity {
    /// Not in the game, or without anywhere to go.
    #[default]
    Idle,
    Dead,
    Roaming,
    Collecting,
    Fighting,
    Chasing,
    Retreating,
    /// Going where the host sent it.
    Sent,
    /// It is where the host sent it.
    Arrived,
    Ambushing,
    /// Carrying out an order.
    Obeying,
    /// This and the next four are team roles: going for an objective, keeping enemies from one, bringing one home,
    /// staying with a teammate who does, and going after an enemy who does.
    Attacking,
    Defending,
    Carrying,
    Escorting,
    Intercepting,
    /// Behind cover, or on its way there.
    Covering,
    /// Looking out from cover to shoot.
    Peeking,
    /// Going round the cover of an enemy who is dug in.
    Flanking,
    /// Throwing a grenade at one.
    Throwing,
    /// Getting away from a grenade.
    Escaping,
    /// Walking the host's patrol, or waiting at one of its stops.
    Patrolling,
    /// Pursuing one of the host's own goals.
    Pursuing,
    /// Going back within its leash.
    Returning,
}

impl Activity {
    pub fn word(self) -> &'static std::ffi::CStr {
        match self {
            Self::Idle => c"idle",
            Self::Dead => c"dead",
            Self::Roaming => c"roaming",
            Self::Collecting => c"collecting",
            Self::Fighting => c"fighting",
            Self::Chasing => c"chasing",
            Self::Retreating => c"retreating",
            Self::Sent => c"sent",
            Self::Arrived => c"arrived",
            Self::Ambushing => c"ambushing",
            Self::Obeying => c"obeying",
            Self::Attacking => c"attacking",
            Self::Defending => c"defending",
            Self::Carrying => c"carrying",
            Self::Escorting => c"escorting",
            Self::Intercepting => c"intercepting",
            Self::Covering => c"covering",
            Self::Peeking => c"peeking",
            Self::Flanking => c"flanking",
            Self::Throwing => c"throwing",
            Self::Escaping => c"escaping",
            Self::Patrolling => c"patrolling",
            Self::Pursuing => c"pursuing",
            Self::Returning => c"returning",
        }
    }
}
