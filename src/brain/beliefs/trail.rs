//! Where a lost player can be by now: a handful of guesses that walk the mesh, and are dropped when seen to be wrong.

use arrayvec::ArrayVec;

use super::LONG_AGO;
use crate::brain::atlas::Atlas;
use crate::math::{Millis, Rng, Vec3, seconds};
use crate::nav::{Abilities, Edge, Place, PolygonId};

const GUESSES: usize = 8;
/// The share of guesses that come for the bot; the others go for items.
const PURSUING: f32 = 0.3;
/// The most polygons that a guess crosses in one move.
const LONGEST_MOVE: usize = 10;

#[derive(Clone, Copy, Debug)]
struct Guess {
    place: Place,
    goal: PolygonId,
}

#[derive(Clone, Debug)]
pub struct Trail {
    guesses: ArrayVec<Guess, GUESSES>,
    /// The time of the news that it started from, and the time that the guesses stand for.
    pub started_at: Millis,
    moved_at: Millis,
}

impl Default for Trail {
    fn default() -> Self {
        Self { guesses: ArrayVec::new(), started_at: LONG_AGO, moved_at: LONG_AGO }
    }
}

/// Somewhere that a player might want to go. Of two items, the greater draws it.
fn draw_goal(atlas: &Atlas, watcher: Place, rng: &mut Rng) -> PolygonId {
    let spots = &atlas.knowledge.spots;
    if rng.chance(PURSUING) {
        return watcher.polygon;
    }
    let item = (!spots.is_empty())
        .then(|| [rng.below(spots.len()), rng.below(spots.len())])
        .and_then(|[a, b]| atlas.navigation.approach(atlas.site(if spots[a].major { a } else { b })));
    item.map_or_else(|| rng.below(atlas.navigation.mesh.polygons.len()) as PolygonId, |(place, _)| place.polygon)
}

impl Guess {
    /// Where no route to its goal is at hand, it takes the better of two ways out at random.
    fn exit<'a>(&self, atlas: &Atlas<'a>, rng: &mut Rng) -> Option<&'a Edge> {
        let mesh = &atlas.navigation.mesh;
        atlas.navigation.known_exit(self.place.polygon, self.goal).or_else(|| {
            let (exits, goal) = (mesh.leaving(self.place.polygon), mesh.polygon(self.goal).center);
            let drawn = (0..2.min(exits.len())).map(|_| mesh.edge(exits.start + rng.below(exits.len()) as u32));
            let usable = drawn.filter(|exit| Abilities::USUAL.contains(exit.needs));
            usable.min_by(|a, b| a.left.distance_squared(goal).total_cmp(&b.left.distance_squared(goal)))
        })
    }

    fn walk(&mut self, atlas: &Atlas, mut left: f32, watcher: Place, rng: &mut Rng) {
        let mesh = &atlas.navigation.mesh;
        for _ in 0..LONGEST_MOVE {
            if self.place.polygon == self.goal {
                self.goal = draw_goal(atlas, watcher, rng);
            }
            let Some(exit) = self.exit(atlas, rng).filter(|_| left > 0.0) else { return };
            let (gate, pace) = (exit.left.midpoint(exit.right), mesh.polygon(exit.from).pace);
            let gate = gate.midpoint(exit.nearest(self.place.point));
            if self.place.point.distance(gate) * pace > left {
                return self.place.point = self.place.point.move_towards(gate, left / pace);
            }
            let link = exit.link.map(|link| mesh.link(link));
            left -= self.place.point.distance(gate) * pace + link.map_or(0.0, |link| link.seconds);
            self.place = Place { polygon: exit.to, point: link.map_or(gate, |link| link.to) };
        }
    }
}

impl Trail {
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone {
        self.guesses.iter().map(|guess| guess.place)
    }

    /// The share of the guesses that are within `reach` of a point.
    pub fn share_near(&self, point: Vec3, reach: f32) -> f32 {
        self.places().filter(|place| place.point.distance_squared(point) < reach * reach).count() as f32
            / GUESSES as f32
    }

    /// Starts again from where a player was sensed. Goals that lie the way it was going are likelier.
    pub fn start(
        &mut self,
        atlas: &Atlas,
        (at, position, velocity): (Millis, Vec3, Vec3),
        watcher: Place,
        rng: &mut Rng,
    ) {
        *self = Self { started_at: at, moved_at: at, ..Self::default() };
        let Some(place) = atlas.place_under(position) else { return };
        for _ in 0..GUESSES {
            let goal = draw_goal(atlas, watcher, rng);
            let exit = atlas.navigation.known_exit(place.polygon, goal);
            let turns_back = exit.is_some_and(|exit| (exit.left.midpoint(exit.right) - position).dot(velocity) < 0.0);
            self.guesses.push(Guess { place, goal: if turns_back { draw_goal(atlas, watcher, rng) } else { goal } });
        }
    }

    /// Starts again from the spawns, for a player that has died.
    pub fn respawn(&mut self, atlas: &Atlas, died_at: Millis, watcher: Place, rng: &mut Rng) {
        *self =
            Self { started_at: died_at, moved_at: died_at + atlas.rules().vitals.respawn_delay_ms, ..Self::default() };
        let spawns = &atlas.world.level().entities().spawns;
        for _ in 0..GUESSES.min(GUESSES * spawns.len()) {
            let place = atlas.place_under(spawns[rng.below(spawns.len())].position);
            self.guesses.extend(place.map(|place| Guess { place, goal: draw_goal(atlas, watcher, rng) }));
        }
    }

    /// Moves the guesses on to now. Each that `is_in_view` is replaced by a copy of one that is not.
    pub fn follow(&mut self, atlas: &Atlas, watcher: Place, rng: &mut Rng, mut is_in_view: impl FnMut(Vec3) -> bool) {
        if atlas.now <= self.moved_at {
            return;
        }
        let elapsed = seconds(atlas.now - std::mem::replace(&mut self.moved_at, atlas.now));
        self.guesses.iter_mut().for_each(|guess| guess.walk(atlas, elapsed, watcher, rng));
        self.guesses.retain(|guess| !is_in_view(guess.place.point));
        let survivors = self.guesses.len();
        while survivors > 0 && !self.guesses.is_full() {
            let place = self.guesses[rng.below(survivors)].place;
            self.guesses.push(Guess { place, goal: draw_goal(atlas, watcher, rng) });
        }
    }
}
