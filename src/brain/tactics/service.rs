//! A duty as one more course to weigh: getting to its place, and what to do there.

use super::posts::{Purpose, find_post};
use super::{Course, Foe, Goal, Plan, Situation, abilities};
use crate::brain::locomotion::{Destination, Legs, Outcome};
use crate::brain::suspicion::corner;
use crate::brain::team::{Duty, Manner};
use crate::frame::Choice;
use crate::math::{Millis, Rng, Vec3, millis};
use crate::nav::Place;

/// An order waits for this long after an enemy was last sensed.
const PURSUIT_MS: Millis = 3000;
/// Once there, its pull is this share, which lets the bot fight and pick up what is near.
const AT_POST: f32 = 0.3;
/// A watcher changes its place, and the way that it looks, after between so many seconds.
const DWELL_SECONDS: (f32, f32) = (1.2, 3.0);
/// A thing is shot at from no nearer and no farther than this, in units.
const SHOOTING_RANGE: (f32, f32) = (190.0, 600.0);

/// How a duty is going.
#[derive(Clone, Copy, Debug, Default)]
pub struct Service {
    /// Trips that have failed in a row, and when another may be tried.
    pub failures: u8,
    pub(super) retry_at: Option<Millis>,
    /// Where to look while there is nothing better.
    pub lookout: Option<Vec3>,
    /// What to fire at while there is no enemy.
    pub mark: Option<Vec3>,
    dwell_until: Option<Millis>,
}

impl Plan {
    pub(super) fn serve(
        &mut self,
        situation: &Situation,
        legs: &Legs,
        here: Place,
        foe: Option<Foe>,
        rng: &mut Rng,
    ) -> Option<Course> {
        let (atlas, lookout) = (situation.atlas, self.service.lookout.take());
        self.service.mark = None;
        let duty = situation.duty.filter(|_| self.service.retry_at.is_none_or(|at| atlas.now >= at))?;
        if duty.yields && foe.is_some_and(|foe| atlas.now - foe.sensed_at < PURSUIT_MS && foe.was_seen) {
            return None;
        }
        let course = |share: f32, destination| {
            let choice = Choice { activity: duty.activity, score_per_second: share * duty.pull, item: None };
            Some(Course { choice, goal: Goal::Duty, destination })
        };
        let distance = duty.point.distance(situation.beliefs.own.body.origin);
        let going = self.goal == Goal::Duty && legs.outcome() == Outcome::Going;
        // Whoever is there already may stray a little before turning back.
        let slack = if lookout.is_some() { 1.3 } else { 1.0 };
        match duty.manner {
            Manner::Fetch(spot) => {
                return course(1.0, Some(Destination::for_item(atlas, spot, abilities(situation, true))));
            }
            // Waiting on the very spot for something to change need not stop it fighting.
            Manner::Touch if distance < 1.2 * atlas.width() => {
                return course(AT_POST, Some(Destination::at(duty.point)));
            }
            Manner::Touch => return course(1.0, Some(Destination::at(duty.point))),
            Manner::Shoot => {
                return self
                    .besiege(situation, duty, here, going, rng)
                    .and_then(|destination| course(1.5, destination));
            }
            _ if distance > duty.radius * slack => {
                return course(1.0, Some(Destination { stand_off: 0.6 * duty.radius, ..Destination::at(duty.point) }));
            }
            _ => self.service.failures = 0,
        }
        let restless = self.service.dwell_until.is_none_or(|until| atlas.now >= until);
        if restless {
            self.service.dwell_until = Some(atlas.now + millis(rng.between(DWELL_SECONDS.0, DWELL_SECONDS.1)));
        }
        self.service.lookout = lookout.filter(|_| !restless).or_else(|| approach(situation, here, rng));
        let moves = duty.manner == Manner::Watch && restless;
        let post = moves
            .then(|| find_post(situation, here, duty.point, Purpose::Ambush { range: 0.6 * duty.radius }, rng))
            .flatten();
        course(
            if duty.manner == Manner::Stay { 1.0 } else { AT_POST },
            post.map(|post| Destination { place: Some(post), ..Destination::at(post.point) }),
        )
    }

    /// The way to a place from which to shoot, which is none if the bot is at one.
    fn besiege(
        &mut self,
        situation: &Situation,
        duty: Duty,
        here: Place,
        going: bool,
        rng: &mut Rng,
    ) -> Option<Option<Destination>> {
        let Situation { atlas, beliefs, .. } = *situation;
        let (eye, distance) = (beliefs.eye(atlas), duty.point.distance(here.point));
        // The thing itself may be one of the level's solids.
        let face = duty.point.move_towards(eye, 1.5 * duty.radius);
        if distance > SHOOTING_RANGE.1 || !beliefs.scene(atlas).sees(eye, face) {
            return Some(Some(Destination::at(face.with_z(duty.point.z))));
        }
        (self.service.mark, self.service.failures) = (Some(duty.point), 0);
        let moves = distance < SHOOTING_RANGE.0 || (!going && rng.chance(0.4));
        let range = SHOOTING_RANGE.0.midpoint(SHOOTING_RANGE.1) * 0.8;
        let post = moves.then(|| find_post(situation, here, face, Purpose::Ambush { range }, rng)).flatten();
        if post.is_none() && going && distance < range {
            self.goal = Goal::None;
        }
        Some(post.map(|post| Destination { place: Some(post), ..Destination::at(post.point) }))
    }
}

/// Where someone who came from one of the spawns that enemies use would appear.
fn approach(situation: &Situation, here: Place, rng: &mut Rng) -> Option<Vec3> {
    let Situation { atlas, beliefs, .. } = *situation;
    let spawns = &atlas.world.level().entities().spawns;
    let drawn = (0..spawns.len().min(6)).map(|_| &spawns[rng.below(spawns.len())]);
    let spawn = drawn.min_by_key(|spawn| spawn.team != 0 && spawn.team == beliefs.own.team)?;
    Some(corner(atlas, beliefs, here, atlas.place_under(spawn.position)?))
}
