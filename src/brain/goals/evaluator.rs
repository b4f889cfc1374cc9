//! The interface that every goal has.

use super::foe::Foe;
use super::items::ItemValues;
use super::odds::Opponent;
use super::position_search::Purpose;
use super::situation::Situation;
use super::travel::{Destination, MoveRequest};
use crate::frame::{Activity, Choice};
use crate::math::{Millis, Rng};
use crate::nav::{NavPoint, Router};
use crate::rules::ItemKind;

/// Tells goals apart, so that a bot knows when it has changed its mind.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Goal {
    None,
    /// By spot.
    Item(usize),
    /// By the host's id.
    DroppedItem(u32),
    /// Fighting from where it is.
    Stand,
    Chase,
    Position(Purpose),
    Roam,
    Errand,
    Duty,
    Hide,
    Cover,
    Flank,
    Throw,
    Escape,
    /// By the stop that it is at or is making for.
    Patrol(u32),
    /// By the host's id.
    Host(u32),
    /// Going back within its leash.
    Leash,
    /// The host's action of walking.
    Walk,
    /// Going to a team-mate's fight.
    Assist,
    /// Rejoining a team-mate.
    Regroup,
    /// Coming early to a powerup.
    Gather,
}

/// The goal that is being pursued.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct CurrentGoal {
    pub goal: Goal,
    pub since: Millis,
}

/// Something that the bot could do, and its utility.
#[derive(Clone, Copy, Debug)]
pub struct ScoredGoal {
    pub goal: Goal,
    pub choice: Choice,
    /// `None` to carry on as it is.
    pub request: Option<MoveRequest>,
    /// A trip that ended short of the destination is made again.
    pub insists: bool,
    /// Any change of its destination, however small, gets a new path.
    pub is_exact: bool,
    /// Its activity is reported even in a fight.
    pub names_activity: bool,
}

impl ScoredGoal {
    pub fn new(goal: Goal, activity: Activity, utility: f32, request: Option<MoveRequest>) -> Self {
        Self {
            goal,
            choice: Choice { activity, score_per_second: utility, ..Choice::default() },
            request,
            insists: false,
            is_exact: false,
            names_activity: false,
        }
    }

    pub fn collect(goal: Goal, item: ItemKind, utility: f32, destination: Destination) -> Self {
        let mut scored = Self::new(goal, Activity::Collecting, utility, Some(MoveRequest::GoTo(destination)));
        scored.choice.item = Some(item);
        scored
    }

    /// In points of score a second.
    pub fn utility(&self) -> f32 {
        self.choice.score_per_second
    }
}

/// All that a goal is scored from.
pub struct GoalInput<'a> {
    pub situation: &'a Situation<'a>,
    pub here: NavPoint,
    pub opponent: Option<Opponent>,
    /// Only where weapons make tactics pay.
    pub foe: Option<Foe>,
    pub item_values: &'a ItemValues,
    pub current: CurrentGoal,
    /// The goals that have been scored before this one.
    pub scored: &'a [ScoredGoal],
}

impl GoalInput<'_> {
    /// It has lately seen an enemy whom it may fight, for whom an order or a patrol waits.
    pub fn is_in_a_fight(&self) -> bool {
        let ctx = self.situation.ctx;
        self.opponent.is_some_and(|enemy| enemy.was_seen && ctx.now - enemy.sensed_at < ctx.tuning.orders.pursuit_ms)
    }

    /// The best utility so far. A goal that cannot beat it may skip a costly search.
    pub fn to_beat(&self) -> f32 {
        self.scored.iter().map(ScoredGoal::utility).fold(0.0, f32::max)
    }
}

/// One kind of goal, with whatever it remembers between deliberations.
pub trait GoalEvaluator {
    /// The best that it can offer now, if anything.
    fn score(&mut self, input: &GoalInput, router: &mut Router, rng: &mut Rng) -> Option<ScoredGoal>;

    /// Learns from how the current goal is going, and says whether that is one of its own and is over.
    fn review(&mut self, situation: &Situation, current: CurrentGoal, rng: &mut Rng) -> bool;
}
