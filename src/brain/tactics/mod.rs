//! Deliberation: everything that a bot might do is valued in score a second, and the best is done.

mod odds;
mod options;
mod patrol;
mod posts;
mod service;

use arrayvec::ArrayVec;

use self::odds::Odds;
use self::patrol::Patrol;
use self::posts::Purpose;
use self::service::Service;
use super::atlas::{Atlas, Knowledge};
use super::beliefs::{Beliefs, Contact, LONG_AGO};
use super::items::{Outing, Pick, Shopper};
use super::locomotion::{Destination, Legs, Outcome};
use super::skill::Skill;
use super::suspicion::Suspicion;
use super::team::Duty;
use super::weapons::{Arsenal, shots_left};
use crate::frame::{Activity, Choice};
use crate::math::{Millis, Rng, Vec3, seconds};
use crate::nav::{Abilities, Place, Router};

/// A goal that could not be reached is left alone for this long, and an enemy for this long.
const SHUN_MS: Millis = 20_000;
const GIVE_UP_MS: Millis = 4000;
/// Items are weighed again this often, unless something happens.
const SHOPPING_MS: Millis = 1200;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub atlas: &'a Atlas<'a>,
    pub beliefs: &'a Beliefs,
    pub skill: &'a Skill,
    pub arsenal: &'a Arsenal,
    pub target: Option<&'a Contact>,
    pub suspicion: Option<Suspicion>,
    pub duty: Option<Duty>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Goal {
    None,
    Item(usize),
    LooseItem(u32),
    /// Fighting from where it is.
    Stand,
    Enemy,
    Post(Purpose),
    Wander,
    Errand,
    Duty,
}

/// Something that the bot could do.
#[derive(Clone, Copy, Debug)]
struct Course {
    choice: Choice,
    goal: Goal,
    /// `None` to carry on as it is.
    destination: Option<Destination>,
}

/// The enemy that bears on the plan.
#[derive(Clone, Copy)]
struct Foe {
    odds: Odds,
    position: Vec3,
    place: Option<Place>,
    sensed_at: Millis,
    /// Since it last died.
    was_seen: bool,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub activity: Activity,
    /// All that was weighed last time, the best first.
    pub choices: ArrayVec<Choice, 8>,
    /// Against the enemy that it is fighting or thinking of.
    pub odds: Option<Odds>,
    pub service: Service,
    goal: Goal,
    goal_since: Millis,
    errand: Option<Vec3>,
    shopper: Shopper,
    patrol: Patrol,
    /// It has just come the long way round, and now goes straight.
    wandered: bool,
    pick: Option<Pick>,
    shopped_at: Millis,
    /// Whether the pick was made with an enemy to avoid.
    shopped_in_danger: bool,
    /// Enemies are not chased, nor posts looked for, before these times.
    chase_after: Millis,
    post_after: Millis,
    unreachable_item: Option<u32>,
}

impl Plan {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self {
            activity: Activity::Idle,
            choices: ArrayVec::new(),
            odds: None,
            service: Service::default(),
            goal: Goal::None,
            goal_since: LONG_AGO,
            errand: None,
            shopper: Shopper::new(knowledge),
            patrol: Patrol::default(),
            wandered: false,
            pick: None,
            shopped_at: LONG_AGO,
            shopped_in_danger: false,
            chase_after: LONG_AGO,
            post_after: LONG_AGO,
            unreachable_item: None,
        }
    }

    pub fn item(&self) -> Option<usize> {
        if let Goal::Item(spot) = self.goal { Some(spot) } else { None }
    }

    /// The item that it is going for, and what that is worth to it a second.
    pub fn claim(&self) -> Option<(usize, f32)> {
        self.item().zip(self.pick.map(|pick| pick.score_per_second))
    }

    /// The range to keep, when it is fighting with nowhere else to go.
    pub fn range_to_keep(&self) -> Option<f32> {
        self.odds.filter(|_| self.goal == Goal::Stand || self.service.lookout.is_some()).map(|odds| odds.best_range)
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.errand = place;
        self.forget();
        self.activity = if place.is_some() { Activity::Sent } else { Activity::Idle };
    }

    pub fn forget(&mut self) {
        (self.goal, self.pick, self.shopped_at, self.service) = (Goal::None, None, LONG_AGO, Service::default());
    }

    pub fn revise(
        &mut self,
        situation: &Situation,
        router: &mut Router,
        legs: &mut Legs,
        here: Option<Place>,
        rng: &mut Rng,
    ) {
        if let Some(errand) = self.errand {
            return self.run_errand(situation, errand, legs);
        }
        self.close_goal(situation, legs.outcome(), rng);
        let Some(here) = here else { return };
        self.patrol.note(situation.atlas, here);
        let stale = situation.atlas.now - self.shopped_at >= SHOPPING_MS || self.is_pick_gone(situation);
        if stale {
            self.shopper.appraise(situation);
        }
        let foe = self.size_up(situation);
        let danger = foe.filter(|foe| foe.odds.worth < 0.0).and_then(|foe| foe.place);
        if stale || (danger.is_some() && !self.shopped_in_danger) {
            let bound_for = situation.duty.and_then(|duty| situation.atlas.place_under(duty.point));
            let outing =
                Outing { here, abilities: abilities(situation, false), current: self.item(), danger, bound_for };
            self.pick = self.shopper.choose(situation, router, &outing);
            (self.shopped_at, self.shopped_in_danger) = (situation.atlas.now, danger.is_some());
        }
        self.odds = foe.map(|foe| foe.odds);
        let service = self.serve(situation, legs, here, foe, rng);
        let mut courses = self.courses(situation, router, here, (foe, service), rng);
        courses.sort_unstable_by(|a, b| b.choice.score_per_second.total_cmp(&a.choice.score_per_second));
        self.choices = courses.iter().map(|course| course.choice).collect();
        let Some(&best) = courses.first() else { return self.activity = Activity::Idle };
        self.activity = match foe.filter(|_| situation.target.is_some()) {
            Some(_) if best.goal == Goal::Duty && best.choice.activity == Activity::Carrying => Activity::Carrying,
            Some(foe) if foe.odds.worth < 0.0 && best.goal != Goal::Duty && best.goal != Goal::Stand => {
                Activity::Retreating
            }
            Some(_) => Activity::Fighting,
            None => best.choice.activity,
        };
        if best.goal != Goal::Duty {
            (self.service.lookout, self.service.mark) = (None, None);
        }
        let best = self.vary(situation, router, here, best, rng);
        self.commit(situation.atlas, situation.beliefs.own.body.origin, best, legs);
    }

    /// Its needs have changed.
    pub fn note_pickup(&mut self) {
        self.shopped_at = LONG_AGO;
    }

    fn run_errand(&mut self, situation: &Situation, errand: Vec3, legs: &mut Legs) {
        let strayed = legs.outcome() == Outcome::Arrived && legs.has_strayed(situation.atlas, situation.beliefs);
        if self.goal != Goal::Errand || legs.outcome() == Outcome::Failed || strayed {
            legs.head_for(Destination { abilities: abilities(situation, true), ..Destination::at(errand) });
        }
        self.goal = Goal::Errand;
        self.activity = if legs.outcome() == Outcome::Arrived { Activity::Arrived } else { Activity::Sent };
    }

    fn size_up(&self, situation: &Situation) -> Option<Foe> {
        let seen = situation.target.map(|enemy| (enemy, enemy.position, situation.atlas.place_under(enemy.position)));
        let (enemy, position, place) = seen.or_else(|| {
            let Suspicion { id, place, .. } = situation.suspicion?;
            Some((situation.beliefs.contact(id)?, place.point, Some(place)))
        })?;
        let odds = Odds::against(situation, enemy, self.shopper.firepower);
        Some(Foe {
            odds,
            position,
            place,
            sensed_at: enemy.sensed_at,
            was_seen: enemy.sensed_at - enemy.seen_at < GIVE_UP_MS,
        })
    }

    /// A new trip for an item may go by way of somewhere neglected, when no enemy is about.
    fn vary(
        &mut self,
        situation: &Situation,
        router: &mut Router,
        here: Place,
        course: Course,
        rng: &mut Rng,
    ) -> Course {
        let (Goal::Item(spot), Some(goal)) = (course.goal, course.destination.and_then(|item| item.place)) else {
            return course;
        };
        let urgent =
            situation.target.is_some() || situation.duty.is_some() || situation.atlas.knowledge.spots[spot].major;
        let fresh = self.goal != course.goal && self.goal != Goal::Wander && !std::mem::take(&mut self.wandered);
        match (fresh && !urgent).then(|| self.patrol.scenic_route(situation.atlas, router, here, goal, rng)).flatten() {
            Some(by_way_of) => Course {
                goal: Goal::Wander,
                destination: Some(Destination::by_way_of(situation.atlas, by_way_of)),
                ..course
            },
            None => course,
        }
    }

    fn commit(&mut self, atlas: &Atlas, origin: Vec3, course: Course, legs: &mut Legs) {
        let changed = course.goal != self.goal;
        let stopped_short = |new: Destination| {
            course.goal == Goal::Duty
                && legs.outcome() == Outcome::Arrived
                && new.point.distance(origin) > atlas.width()
        };
        match course.destination {
            Some(new)
                if changed
                    || legs.destination().is_none_or(|old| old.distance(new.point) > 4.0 * atlas.width())
                    || stopped_short(new) =>
            {
                legs.head_for(new);
            }
            None if course.goal == Goal::Stand || (changed && course.goal == Goal::Duty) => legs.halt(),
            _ => {}
        }
        if changed {
            (self.goal, self.goal_since) = (course.goal, atlas.now);
        }
    }

    /// Learns from a goal that has been reached, or could not be.
    fn close_goal(&mut self, situation: &Situation, outcome: Outcome, rng: &mut Rng) {
        let now = situation.atlas.now;
        match (self.goal, outcome) {
            (Goal::None, _) => return self.shopper.change_mood(rng),
            (Goal::Item(spot), _) if self.is_taken(situation, spot) => self.shopped_at = LONG_AGO,
            (_, Outcome::Going) | (Goal::Stand, _) | (Goal::Post(Purpose::Ambush { .. }), Outcome::Arrived) => return,
            (Goal::Duty, Outcome::Arrived) => return self.service.failures = 0,
            (Goal::Duty, _) => {
                self.service.failures = self.service.failures.saturating_add(1);
                self.service.retry_at = Some(now + GIVE_UP_MS / 2);
            }
            (Goal::Item(spot), Outcome::Failed) => {
                self.shopper.shun(spot, now + SHUN_MS);
                self.shopped_at = LONG_AGO;
            }
            (Goal::Item(spot), _) => {
                let belief = &situation.beliefs.items[spot];
                if belief.timed && (-0.5..4.0).contains(&seconds(belief.due_at - now)) {
                    return;
                }
                // The game would not let it be picked up, or it is gone.
                self.shopper.shun(spot, now + SHUN_MS / 4);
                self.shopped_at = LONG_AGO;
            }
            (Goal::LooseItem(id), _) => self.unreachable_item = Some(id),
            (Goal::Enemy, Outcome::Failed) => self.chase_after = now + GIVE_UP_MS,
            (Goal::Wander, _) => self.wandered = true,
            (Goal::Enemy | Goal::Post(_) | Goal::Errand, _) => {}
        }
        self.goal = Goal::None;
    }

    /// Whether the item went after the bot set out for it.
    fn is_taken(&self, situation: &Situation, spot: usize) -> bool {
        let (belief, respawn_ms) = (&situation.beliefs.items[spot], situation.atlas.knowledge.spots[spot].respawn_ms);
        belief.timed && belief.due_at - respawn_ms >= self.goal_since
    }

    fn is_pick_gone(&self, situation: &Situation) -> bool {
        self.pick.is_some_and(|pick| {
            let belief = &situation.beliefs.items[pick.spot];
            belief.checked_at > self.shopped_at && seconds(belief.due_at - situation.atlas.now) > pick.seconds
        })
    }
}

/// A rocket jump is affordable with the weapon loaded and health to spare, and no enemy watching.
fn abilities(situation: &Situation, ordered: bool) -> Abilities {
    let (own, atlas) = (&situation.beliefs.own, situation.atlas);
    let affordable = atlas.navigation.profile.blast.is_some_and(|blast| {
        let loaded = atlas
            .rules()
            .weapon(blast.weapon)
            .is_some_and(|weapon| own.owns(blast.weapon) && shots_left(own, blast.weapon, weapon) > 0.0);
        let margin = if ordered { 1.4 } else { 3.0 };
        loaded
            && (own.health + own.armor.min(own.health)) as f32 > margin * blast.damage
            && !own.powers.contains(crate::rules::Powers::DAMAGE)
    });
    if affordable && (ordered || situation.target.is_none()) { Abilities::all() } else { Abilities::USUAL }
}
