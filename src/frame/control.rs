//! A host's control over one bot: settings, a patrol, goals of its own, and single actions.

use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::math::{Millis, Vec3};

pub const MAX_PATROL_STOPS: usize = 65_536;
/// For each bot.
pub const MAX_HOST_GOALS: usize = 16;

/// A place, or a player wherever the bot believes that it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Focus {
    Place(Vec3),
    Player(PlayerId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FirePolicy {
    #[default]
    AtWill,
    /// It fights only its forced target, and whoever has lately hit it or been seen to fire at it.
    Return,
    /// It never attacks, and gets away from whoever attacks it.
    Hold,
}

/// A sphere outside which a bot chooses no goal, and to which it goes back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leash {
    pub center: Focus,
    pub radius: f32,
}

/// Settings that hold until they are changed. The defaults leave a bot free.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotControl {
    pub fire: FirePolicy,
    /// It takes any fight, and does not give ground in one.
    pub never_retreats: bool,
    /// It chooses no goal, target or direction to look in, and does only what [`Action`]s ask.
    pub is_manual: bool,
    /// Fought before all others, whatever its team, whenever the bot knows where it is.
    pub target: Option<PlayerId>,
    pub leash: Option<Leash>,
    /// The share of its running speed that it moves at, out of a fight and in one.
    pub pace: f32,
    pub fight_pace: f32,
    /// The yaw that it faces while it stands with nothing to look at.
    pub facing: Option<f32>,
    /// It sees nothing farther off.
    pub sight_range: Option<f32>,
    /// The whole width of its view, in degrees. `None` for the tuning's.
    pub field_of_view: Option<f32>,
    /// How far off it hears a shot. Softer sounds keep their proportion to that. `None` for the tuning's.
    pub hearing_range: Option<f32>,
}

impl BotControl {
    pub const FREE: Self = Self {
        fire: FirePolicy::AtWill,
        never_retreats: false,
        is_manual: false,
        target: None,
        leash: None,
        pace: 1.0,
        fight_pace: 1.0,
        facing: None,
        sight_range: None,
        field_of_view: None,
        hearing_range: None,
    };

    /// Any slower, and Quake 3's friction would keep a player from starting.
    pub const SLOWEST_PACE: f32 = 0.25;

    /// Whether it may fire with nobody to fire at, as for a rocket jump.
    pub(crate) fn fires_freely(&self) -> bool {
        self.fire == FirePolicy::AtWill && !self.is_manual
    }
}

impl Default for BotControl {
    fn default() -> Self {
        Self::FREE
    }
}

/// How a patrol, a host's goal or an action is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    Underway,
    /// It is there, and stays for now.
    Arrived,
    /// It still stands, but something else comes first.
    Interrupted,
    Completed,
    Failed,
}

impl Progress {
    pub fn is_live(self) -> bool {
        !matches!(self, Self::Completed | Self::Failed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PatrolStop {
    pub place: Vec3,
    pub wait_ms: Millis,
    /// The yaw to face while it waits.
    pub facing: Option<f32>,
}

/// What a patrol does after its last stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PatrolMode {
    #[default]
    Loop,
    BackAndForth,
    Once,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patrol {
    /// With none there is no patrol.
    pub stops: Vec<PatrolStop>,
    pub mode: PatrolMode,
    /// The stop to make for first.
    pub first_stop: u32,
    /// Back and forth, it goes on from there to the stop before.
    #[serde(default)]
    pub starts_backwards: bool,
}

/// Somewhere that the host would like a bot to be, which is weighed beside the bot's own goals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostGoal {
    pub id: u32,
    pub focus: Focus,
    /// Within this it is there.
    pub radius: f32,
    /// Its utility, in the unit of [`Choice::score_per_second`](super::Choice).
    pub score_per_second: f32,
    /// It is completed once the bot has been there for this long. `None` for never.
    pub stay_ms: Option<Millis>,
}

/// One part of a bot, put to work by the host. One of each kind can run at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Until it is within `radius`.
    Walk { to: Focus, radius: f32 },
    /// Until it is stopped. It counts as arrived while the view is there.
    Look(Focus),
    /// Aims and fires at a player until that dies or is lost.
    Engage(PlayerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActionKind {
    Walk,
    Look,
    Engage,
}

impl Action {
    pub fn kind(&self) -> ActionKind {
        match self {
            Self::Walk { .. } => ActionKind::Walk,
            Self::Look(_) => ActionKind::Look,
            Self::Engage(_) => ActionKind::Engage,
        }
    }
}

/// All that a host has asked of one bot and that is not over, in a form that can be asked again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Directions {
    pub control: BotControl,
    /// Its first stop is the one that the bot is making for.
    pub patrol: Patrol,
    pub goals: Vec<HostGoal>,
    pub actions: Vec<Action>,
}
