//! The courses that are open to a bot, each with the score a second that it promises.

use arrayvec::ArrayVec;

use super::posts::{Purpose, find_post};
use super::{Course, Foe, Goal, Plan, Situation, abilities};
use crate::brain::atlas::Atlas;
use crate::brain::items::OVERHEAD_SECONDS;
use crate::brain::locomotion::Destination;
use crate::frame::{Activity, Choice, Item};
use crate::math::{Millis, Rng};
use crate::nav::{Place, Reach, Router};

/// A bot that goes for an item still shoots on the way, so only this share of a fight is at stake.
const AT_STAKE: f32 = 0.25;
/// An enemy that is not chased is mostly met later anyway, so only this share is.
const AT_STAKE_UNSEEN: f32 = 0.17;
/// It closes in when the enemy is this many times its best range away.
const TOO_FAR: f32 = 1.5;
/// What it is doing is kept unless something else is better by this factor.
const LOYALTY: f32 = 1.4;
/// And by this factor, for so long after it has begun, unless an enemy shows.
const RESOLVE: (Millis, f32) = (1200, 2.5);
/// Fighting from above, and firing the first shot, each make a fight worth this many times as much.
const HEIGHT_BONUS: f32 = 1.3;
const SURPRISE_BONUS: f32 = 1.3;
/// The share of a losing fight's cost that getting out of sight saves in a second.
const COVER_PER_SECOND: f32 = 0.2;
/// An ambush is held for this long, and a post is looked for this often.
const AMBUSH_MS: Millis = 2500;
const POST_EVERY_MS: Millis = 1500;
/// With call-outs to go by, there is less need to look round.
const TEAM_ROAMING: f32 = 0.5;
/// Roaming is worth at least this much a second, so that there is always something to do.
const IDLE_WORTH: f32 = 1e-4;

fn course(activity: Activity, score_per_second: f32, goal: Goal, destination: Option<Destination>) -> Course {
    Course { choice: Choice { activity, score_per_second, item: None }, goal, destination }
}

fn to_place(atlas: &Atlas, place: Place) -> Destination {
    Destination { place: Some(place), ..Destination::by_way_of(atlas, place.point) }
}

impl Plan {
    pub(super) fn courses(
        &mut self,
        situation: &Situation,
        router: &mut Router,
        here: Place,
        (foe, service): (Option<Foe>, Option<Course>),
        rng: &mut Rng,
    ) -> ArrayVec<Course, 8> {
        let mut courses: ArrayVec<Course, 8> = service.into_iter().collect();
        courses.extend(self.collect(situation));
        courses.extend(self.glean(situation, here));
        let best = |courses: &[Course]| courses.iter().map(|course| course.choice.score_per_second).fold(0.0, f32::max);
        if let Some(foe) = foe {
            let attack = self.attack(situation, here, foe);
            courses.extend(attack);
            courses.extend(self.post(situation, here, foe, best(&courses), rng));
        }
        // Turning round costs time, and a mind that is changed too readily gets nowhere.
        let fresh = situation.target.is_none() && situation.atlas.now - self.goal_since < RESOLVE.0;
        for course in courses.iter_mut().filter(|course| course.goal == self.goal && course.goal != Goal::Duty) {
            course.choice.score_per_second *= if fresh { RESOLVE.1 } else { LOYALTY };
        }
        let at_leisure =
            situation.duty.is_none() && (situation.target.is_none() || foe.is_none_or(|foe| foe.odds.worth > 0.0));
        if at_leisure || courses.is_empty() {
            courses.extend(self.roam(situation, router, here, best(&courses), rng));
        }
        courses
    }

    fn collect(&self, situation: &Situation) -> Option<Course> {
        let (atlas, pick) = (situation.atlas, self.pick?);
        let destination = Destination::for_item(atlas, pick.spot, abilities(situation, false));
        let item = Some(atlas.knowledge.spots[pick.spot].kind);
        let choice = Choice { activity: Activity::Collecting, score_per_second: pick.score_per_second, item };
        Some(Course { choice, goal: Goal::Item(pick.spot), destination: Some(destination) })
    }

    /// The best of the dropped items that it has seen.
    fn glean(&self, situation: &Situation, here: Place) -> Option<Course> {
        let (run_speed, width) = (situation.atlas.movement().run_speed, situation.atlas.width());
        let rate = |item: &Item| {
            self.shopper.worth_of(item.kind) / (1.5 * item.position.distance(here.point) / run_speed + OVERHEAD_SECONDS)
        };
        let seen = situation.beliefs.loose_items.iter().map(|(item, _)| item);
        let near = seen.filter(|item| {
            Some(item.id) != self.unreachable_item && (item.position.z - here.point.z).abs() < 3.0 * width
        });
        let item = near.max_by(|a, b| rate(a).total_cmp(&rate(b))).filter(|item| rate(item) > 0.0)?;
        let choice = Choice { activity: Activity::Collecting, score_per_second: rate(item), item: Some(item.kind) };
        Some(Course { choice, goal: Goal::LooseItem(item.id), destination: Some(Destination::at(item.position)) })
    }

    /// Standing its ground, closing in or giving chase.
    fn attack(&self, situation: &Situation, here: Place, foe: Foe) -> Option<Course> {
        let (atlas, odds) = (situation.atlas, foe.odds);
        let zeal = (1.0 + 0.5 * situation.skill.personality.aggression) / situation.skill.prudence;
        // A bot under orders has nothing else to do until this enemy is dealt with.
        let worth =
            odds.worth * zeal * if situation.duty.is_some_and(|duty| duty.yields) && foe.was_seen { 3.0 } else { 1.0 };
        let lair = foe
            .place
            .filter(|lair| atlas.now >= self.chase_after && atlas.navigation.reach(lair.polygon) == Reach::Usual);
        let way = lair.map(|lair| (atlas.seconds_between(here, lair), Some(to_place(atlas, lair))));
        let in_view = situation.target.is_some_and(|target| target.seen_at == atlas.now);
        let distance = foe.position.distance(here.point);
        let (activity, rate, goal, destination) = if in_view {
            let rate = AT_STAKE * worth / (odds.seconds + 1.0);
            // A way that is much longer than the gap would only lose sight of it.
            let direct = |(seconds, _): &(f32, _)| seconds * atlas.movement().run_speed < 2.0 * distance;
            match way.filter(|_| distance > TOO_FAR * odds.best_range).filter(direct) {
                Some((_, destination)) => (Activity::Fighting, rate, Goal::Enemy, destination),
                None => (Activity::Fighting, rate, Goal::Stand, None),
            }
        } else {
            let (seconds, destination) = way?;
            let chance = situation.suspicion.filter(|_| situation.target.is_none()).map_or(1.0, |lost| lost.chance);
            (
                Activity::Chasing,
                AT_STAKE_UNSEEN * worth * chance / (seconds + odds.seconds + 1.0),
                Goal::Enemy,
                destination,
            )
        };
        (rate > 0.0).then(|| course(activity, rate, goal, destination))
    }

    /// Taking height in a fight, cover from one, or a place to wait for one.
    fn post(&mut self, situation: &Situation, here: Place, foe: Foe, to_beat: f32, rng: &mut Rng) -> Option<Course> {
        let (atlas, odds) = (situation.atlas, foe.odds);
        let fight = AT_STAKE * odds.worth / (odds.seconds + 1.0);
        let (purpose, activity, rate, mark) = match (situation.target, situation.suspicion) {
            (Some(_), _) if odds.worth < 0.0 => {
                (Purpose::Cover, Activity::Retreating, COVER_PER_SECOND * -odds.worth, foe.position)
            }
            (Some(_), _) if here.point.z > foe.position.z + 2.0 * atlas.width() => return None,
            (Some(_), _) => (Purpose::Height, Activity::Fighting, fight * HEIGHT_BONUS, foe.position),
            (None, lost) => {
                // With the first shot, a fight that is a little worse than even becomes worth having.
                let (lost, patience) = (lost?, 1.0 - 0.8 * situation.skill.personality.aggression);
                let gain = (odds.chance * SURPRISE_BONUS).min(1.0) - odds.chance;
                let rate = patience * lost.chance * gain / (lost.seconds + odds.seconds);
                (Purpose::Ambush { range: odds.best_range }, Activity::Ambushing, rate, lost.corner?)
            }
        };
        if let Goal::Post(held) = self.goal
            && std::mem::discriminant(&held) == std::mem::discriminant(&purpose)
        {
            self.post_after = atlas.now + POST_EVERY_MS * if activity == Activity::Ambushing { 3 } else { 0 };
            return (atlas.now - self.goal_since < AMBUSH_MS).then(|| course(activity, rate, self.goal, None));
        }
        if rate <= to_beat || atlas.now < self.post_after {
            return None;
        }
        self.post_after = atlas.now + POST_EVERY_MS / if purpose == Purpose::Cover { 3 } else { 1 };
        let post =
            find_post(situation, here, mark, purpose, rng).or((activity == Activity::Ambushing).then_some(here))?;
        Some(course(activity, rate, Goal::Post(purpose), Some(to_place(atlas, post))))
    }

    fn roam(
        &mut self,
        situation: &Situation,
        router: &mut Router,
        here: Place,
        to_beat: f32,
        rng: &mut Rng,
    ) -> Option<Course> {
        let atlas = situation.atlas;
        if self.goal == Goal::Wander {
            // It finishes the walk, unless an enemy or a much better prospect turns up.
            let shopping = self.pick.map_or(0.0, |pick| pick.score_per_second);
            return Some(course(Activity::Roaming, (LOYALTY * LOYALTY * shopping).max(IDLE_WORTH), Goal::Wander, None));
        }
        let keenness = situation.skill.prudence * if atlas.rules().mode.teams { TEAM_ROAMING } else { 1.0 };
        let outing = (self.goal == Goal::None)
            .then(|| self.patrol.outing(atlas, router, here, to_beat / keenness, rng))
            .flatten();
        let outing = outing.map(|(point, rate)| (point, rate * keenness));
        let anywhere = || Some((self.patrol.anywhere(atlas, rng)?, IDLE_WORTH));
        let (point, rate) = outing.or_else(|| (to_beat <= 0.0).then(anywhere).flatten())?;
        Some(course(Activity::Roaming, rate, Goal::Wander, Some(Destination::by_way_of(atlas, point))))
    }
}
