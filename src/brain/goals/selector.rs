//! Scores every goal, and commits to the best.

use arrayvec::ArrayVec;

use super::actions::Actions;
use super::assist::AssistGoal;
use super::attack::AttackGoal;
use super::cover::CoverGoal;
use super::dropped_item::DroppedItemGoal;
use super::duty::DutyGoal;
use super::errand::Errand;
use super::escape::EscapeGoal;
use super::evaluator::{CurrentGoal, Goal, GoalEvaluator, GoalInput, ScoredGoal};
use super::flank::FlankGoal;
use super::foe::Foe;
use super::gather::GatherGoal;
use super::hide::HideGoal;
use super::host::HostGoals;
use super::item::ItemGoal;
use super::items::ItemValues;
use super::odds::{Odds, Opponent};
use super::patrol::PatrolGoal;
use super::position::PositionGoal;
use super::regroup::RegroupGoal;
use super::restraint::{fall_back, judge_fight, permit};
use super::roam::RoamGoal;
use super::situation::Situation;
use super::tactic::Tactic;
use super::throw::ThrowGoal;
use super::travel::{MoveRequest, TripState};
use crate::brain::knowledge::Knowledge;
use crate::brain::time::LONG_AGO;
use crate::frame::{Activity, Choice, FirePolicy};
use crate::math::{Rng, Vec3};
use crate::nav::Router;

const MAX_SCORED: usize = 16;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct GoalSelector {
    pub current: CurrentGoal,
    pub activity: Activity,
    /// All that was scored last time, the best first.
    pub choices: ArrayVec<Choice, MAX_SCORED>,
    /// Against the enemy that it is fighting or thinking of.
    pub odds: Option<Odds>,
    item_values: ItemValues,
    /// Where the host has sent it, which overrides every goal below.
    errand: Option<Errand>,
    pub duty: DutyGoal,
    pub hide: HideGoal,
    pub item: ItemGoal,
    dropped_item: DroppedItemGoal,
    attack: AttackGoal,
    position: PositionGoal,
    roam: RoamGoal,
    assist: AssistGoal,
    regroup: RegroupGoal,
    gather: GatherGoal,
    cover: CoverGoal,
    flank: FlankGoal,
    escape: EscapeGoal,
    pub throw: ThrowGoal,
    foe: Option<Foe>,
    pub tactic: Tactic,
    pub patrol: PatrolGoal,
    pub host: HostGoals,
    /// It is on its way to a goal of the host's, or back within its leash, and does not stop to shoot.
    pub is_bound: bool,
}

impl GoalSelector {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self {
            current: CurrentGoal { goal: Goal::None, since: LONG_AGO },
            activity: Activity::Idle,
            choices: ArrayVec::new(),
            odds: None,
            item_values: ItemValues::new(knowledge),
            errand: None,
            duty: DutyGoal::default(),
            hide: HideGoal::default(),
            item: ItemGoal::new(knowledge),
            dropped_item: DroppedItemGoal::default(),
            attack: AttackGoal::default(),
            position: PositionGoal::default(),
            roam: RoamGoal::default(),
            assist: AssistGoal::default(),
            regroup: RegroupGoal::default(),
            gather: GatherGoal::default(),
            cover: CoverGoal::default(),
            flank: FlankGoal::default(),
            escape: EscapeGoal::default(),
            throw: ThrowGoal::default(),
            foe: None,
            tactic: Tactic::default(),
            patrol: PatrolGoal::default(),
            host: HostGoals::default(),
            is_bound: false,
        }
    }

    pub fn errand(&self) -> Option<Vec3> {
        self.errand.map(|errand| errand.0)
    }

    /// Whether the host has given it something to do.
    pub fn is_directed(&self) -> bool {
        self.errand.is_some()
            || self.patrol.is_live()
            || self.current.goal == Goal::Walk
            || self.host.live().next().is_some()
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.errand = place.map(Errand);
        self.drop_goal();
        self.activity = if place.is_some() { Activity::Sent } else { Activity::Idle };
    }

    pub fn drop_goal(&mut self) {
        self.current.goal = Goal::None;
        self.item.forget_choice();
        self.duty = DutyGoal::default();
        self.hide = HideGoal::default();
        self.tactic = Tactic::default();
    }

    /// What steering should do, if the host has left the bot no choice.
    fn obey(&mut self, situation: &Situation, actions: &mut Actions) -> Option<Option<MoveRequest>> {
        if let Some((request, is_afresh)) = actions.walk(situation, self.current.goal == Goal::Walk) {
            if is_afresh {
                self.current.goal = Goal::None;
            }
            self.activity = Activity::Sent;
            let walk = ScoredGoal::new(Goal::Walk, self.activity, 0.0, Some(request));
            return Some(self.commit(situation, ScoredGoal { insists: true, ..walk }));
        }
        if let Some(errand) = self.errand {
            let is_new = std::mem::replace(&mut self.current.goal, Goal::Errand) != Goal::Errand;
            let (activity, request) = errand.run(situation, is_new);
            self.activity = activity;
            return Some(request);
        }
        situation.ctx.control.is_manual.then(|| {
            self.current.goal = Goal::None;
            self.odds = None;
            self.activity = if situation.target.is_some() { Activity::Fighting } else { Activity::Idle };
            Some(MoveRequest::Halt)
        })
    }

    /// Returns what steering should do, unless that is to carry on.
    pub fn deliberate(
        &mut self,
        situation: &Situation,
        actions: &mut Actions,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Option<MoveRequest> {
        self.is_bound = false;
        if let Some(request) = self.obey(situation, actions) {
            self.choices.clear();
            self.tactic = Tactic::default();
            return request;
        }
        let Self { current, item_values, duty, hide, item, dropped_item, attack, position, roam, .. } = self;
        let Self { cover, escape, flank, throw, foe, patrol, host, assist, regroup, gather, .. } = self;
        // Roaming comes last, as it fills the time that the others leave.
        let evaluators: [&mut dyn GoalEvaluator; _] = [
            duty,
            hide,
            item,
            dropped_item,
            attack,
            position,
            cover,
            flank,
            throw,
            patrol,
            host,
            assist,
            regroup,
            gather,
            roam,
        ];
        if current.goal == Goal::Walk
            || evaluators.into_iter().any(|evaluator| evaluator.review(situation, *current, rng))
        {
            current.goal = Goal::None;
        }
        let here = situation.trip.here?;
        if item.is_due(situation) {
            item_values.appraise(situation);
        }
        let opponent = Opponent::of(situation, item_values.firepower).map(|enemy| judge_fight(situation, enemy));
        *foe = situation.ctx.knowledge.is_tactical.then(|| Foe::track(situation, *foe)).flatten();
        let Situation { ctx, beliefs, .. } = *situation;
        let may_attack =
            |id| ctx.control.fire != FirePolicy::Hold && beliefs.contact(id).is_some_and(|it| it.is_fair_game(ctx));
        *foe = foe.filter(|foe| may_attack(foe.id));
        let input = GoalInput { situation, here, opponent, foe: *foe, item_values, current: *current, scored: &[] };

        let mut scored = ArrayVec::<ScoredGoal, MAX_SCORED>::new();
        let contenders: [&mut dyn GoalEvaluator; _] = [
            escape,
            host,
            patrol,
            duty,
            hide,
            item,
            dropped_item,
            attack,
            assist,
            regroup,
            gather,
            throw,
            flank,
            cover,
            position,
        ];
        for evaluator in contenders {
            let offer = evaluator.score(&GoalInput { scored: &scored, ..input }, router, rng);
            scored.extend(offer.and_then(|offer| permit(situation, offer)));
        }
        favour_current(situation, *current, &mut scored);
        let offer = roam.score(&GoalInput { scored: &scored, ..input }, router, rng);
        scored.extend(offer.and_then(|offer| permit(situation, offer)));
        if scored.is_empty() {
            scored.extend(fall_back(&input));
        }
        scored.sort_unstable_by(|a, b| b.utility().total_cmp(&a.utility()));

        self.odds = opponent.map(|opponent| opponent.odds);
        self.choices = scored.iter().map(|scored| scored.choice).collect();
        self.activity = scored.first().map_or(Activity::Idle, |best| describe(situation, opponent, best));
        let direct = *scored.first()?;
        let best = permit(situation, roam.detour(&input, direct, router, rng)).unwrap_or(direct);
        self.is_bound = matches!((best.goal, best.request), (Goal::Host(_) | Goal::Leash, Some(MoveRequest::GoTo(_))));
        let request = self.commit(situation, best);
        self.tactic = self.tactic(situation);
        request
    }

    fn tactic(&self, situation: &Situation) -> Tactic {
        let tactic = match self.current.goal {
            Goal::Cover => self.cover.tactic(),
            Goal::Throw => Tactic { throw: self.throw.throw, ..Tactic::default() },
            Goal::Escape if self.escape.is_running && !situation.beliefs.is_rushed(situation.ctx) => {
                return Tactic { is_hiding: true, ..Tactic::default() };
            }
            _ => Tactic::default(),
        };
        let Some(foe) = self.foe else { return tactic };
        let watched = foe.vanished_at(situation);
        let suppresses = watched.is_some() && self.current.goal != Goal::Flank && foe.is_worth_suppressing(situation);
        // From cover it faces the enemy even unseen, to be on it as soon as it looks out.
        let facing = (self.current.goal == Goal::Cover).then_some(foe.eye);
        Tactic { watched: watched.or(facing), suppresses, ..tactic }
    }

    /// Makes `best` the current goal. A trip that is already under way to about the same place is left to run.
    fn commit(&mut self, situation: &Situation, mut best: ScoredGoal) -> Option<MoveRequest> {
        let Situation { ctx, beliefs, trip, .. } = *situation;
        if best.goal != Goal::Duty {
            self.duty.set_aside();
        } else if let Some(MoveRequest::GoTo(destination)) = &mut best.request {
            destination.is_ordered = true;
        }
        if best.goal != Goal::Hide {
            self.hide.lookout = None;
        }
        if best.goal != self.current.goal {
            self.current = CurrentGoal { goal: best.goal, since: ctx.now };
            return best.request;
        }
        let Some(MoveRequest::GoTo(new)) = best.request else { return best.request };
        let slack = if best.is_exact { 0.0 } else { ctx.tuning.goals.repath_distance * ctx.width() };
        let moved = trip.destination.is_none_or(|old| old.distance(new.point) > slack);
        let stopped_short =
            trip.state == TripState::Arrived && new.point.distance(beliefs.own.body.origin) > ctx.width();
        best.request.filter(|_| moved || (best.insists && stopped_short))
    }
}

/// Hysteresis. A duty or a patrol gets none, since its utility is fixed and is meant to give way to anything better.
fn favour_current(situation: &Situation, current: CurrentGoal, scored: &mut [ScoredGoal]) {
    let tuning = &situation.ctx.tuning.goals;
    let is_new = situation.target.is_none() && situation.ctx.now - current.since < tuning.new_goal_ms;
    for same in scored
        .iter_mut()
        .filter(|scored| scored.goal == current.goal && !matches!(scored.goal, Goal::Duty | Goal::Patrol(_)))
    {
        same.choice.score_per_second *= if is_new { tuning.new_goal_loyalty } else { tuning.loyalty };
    }
}

/// What an onlooker would say that the bot is doing. With a target it is in a fight, wherever it is going.
fn describe(situation: &Situation, opponent: Option<Opponent>, best: &ScoredGoal) -> Activity {
    match opponent.filter(|_| situation.target.is_some()) {
        None => best.choice.activity,
        Some(_) if best.choice.activity == Activity::Carrying => Activity::Carrying,
        Some(_) if best.goal == Goal::Leash || matches!(best.goal, Goal::Host(_)) => best.choice.activity,
        Some(_) if best.names_activity => best.choice.activity,
        Some(opponent) if opponent.odds.worth < 0.0 && !matches!(best.goal, Goal::Duty | Goal::Stand) => {
            Activity::Retreating
        }
        Some(_) => Activity::Fighting,
    }
}
