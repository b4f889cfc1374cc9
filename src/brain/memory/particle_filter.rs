//! A particle filter for where a lost player can be by now. Each particle walks the navmesh towards a goal of its own, and
//! is resampled when the bot would have seen or heard it.

use arrayvec::ArrayVec;

use crate::brain::context::BotContext;
use crate::brain::time::LONG_AGO;

use crate::math::{Millis, Rng, Vec3, seconds};
use crate::nav::{Abilities, Edge, NavPoint, Overlay, PolygonId};

const PARTICLES: usize = 8;
/// The most polygons that a particle crosses in one move.
const MAX_POLYGONS_PER_MOVE: usize = 10;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Particle {
    place: NavPoint,
    goal: PolygonId,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ParticleFilter {
    particles: ArrayVec<Particle, PARTICLES>,
    /// The time of the news that it started from, and the time that the particles stand for.
    pub started_at: Millis,
    moved_at: Millis,
}

impl Default for ParticleFilter {
    fn default() -> Self {
        Self { particles: ArrayVec::new(), started_at: LONG_AGO, moved_at: LONG_AGO }
    }
}

/// Somewhere that a player might want to go. Of two random items, a major one is preferred.
fn draw_goal(ctx: &BotContext, watcher: NavPoint, rng: &mut Rng) -> PolygonId {
    let spots = &ctx.knowledge.spots;
    if rng.chance(ctx.tuning.tracking.pursuing) {
        return watcher.polygon;
    }
    let item = (!spots.is_empty())
        .then(|| [rng.below(spots.len()), rng.below(spots.len())])
        .and_then(|[a, b]| ctx.navigation.approach(ctx.site(if spots[a].major { a } else { b })));
    item.map_or_else(|| rng.below(ctx.navigation.mesh.polygons.len()) as PolygonId, |(place, _)| place.polygon)
}

impl Particle {
    /// Where no route to its goal is at hand, it takes the better of two ways out at random.
    fn exit<'a>(&self, ctx: &BotContext<'a>, rng: &mut Rng) -> Option<&'a Edge> {
        let mesh = &ctx.navigation.mesh;
        ctx.navigation.known_exit(self.place.polygon, self.goal).or_else(|| {
            let exits = mesh.leaving(self.place.polygon);
            let goal = mesh.polygon(self.goal).center;
            let drawn = (0..2.min(exits.len())).map(|_| mesh.edge(exits.start + rng.below(exits.len()) as u32));
            let usable = drawn.filter(|exit| Abilities::USUAL.contains(exit.needs));
            usable.min_by(|a, b| a.left.distance_squared(goal).total_cmp(&b.left.distance_squared(goal)))
        })
    }

    /// Moves for `left` seconds. `watcher` is where the bot is.
    fn walk(&mut self, ctx: &BotContext, mut left: f32, watcher: NavPoint, rng: &mut Rng) {
        let mesh = &ctx.navigation.mesh;
        for _ in 0..MAX_POLYGONS_PER_MOVE {
            if self.place.polygon == self.goal {
                self.goal = draw_goal(ctx, watcher, rng);
            }
            let Some(exit) = self.exit(ctx, rng).filter(|_| left > 0.0) else { return };
            let portal = exit.left.midpoint(exit.right);
            let pace = mesh.polygon(exit.from).pace;
            let portal = portal.midpoint(exit.nearest(self.place.point));
            if self.place.point.distance(portal) * pace > left {
                return self.place.point = self.place.point.move_towards(portal, left / pace);
            }
            let link = exit.link.map(|link| mesh.link(link));
            left -= self.place.point.distance(portal) * pace + link.map_or(0.0, |link| link.seconds);
            self.place = NavPoint { polygon: exit.to, point: link.map_or(portal, |link| link.to) };
        }
    }
}

impl ParticleFilter {
    pub fn places(&self) -> impl Iterator<Item = NavPoint> + Clone {
        self.particles.iter().map(|particle| particle.place)
    }

    pub fn has_lost_ground(&self, overlay: &Overlay) -> bool {
        self.places().any(|place| overlay.has_lost(place.polygon))
    }

    /// The share of the particles that are within `reach` of a point.
    pub fn share_near(&self, point: Vec3, reach: f32) -> f32 {
        self.places().filter(|place| place.point.distance_squared(point) < reach * reach).count() as f32
            / PARTICLES as f32
    }

    /// Starts again from where a player was sensed. Goals that lie the way it was going are likelier.
    pub fn start(
        &mut self,
        ctx: &BotContext,
        (at, position, velocity): (Millis, Vec3, Vec3),
        watcher: NavPoint,
        rng: &mut Rng,
    ) {
        *self = Self { started_at: at, moved_at: at, ..Self::default() };
        let Some(place) = ctx.place_under(position) else { return };
        for _ in 0..PARTICLES {
            let goal = draw_goal(ctx, watcher, rng);
            let exit = ctx.navigation.known_exit(place.polygon, goal);
            let turns_back = exit.is_some_and(|exit| (exit.left.midpoint(exit.right) - position).dot(velocity) < 0.0);
            self.particles.push(Particle { place, goal: if turns_back { draw_goal(ctx, watcher, rng) } else { goal } });
        }
    }

    /// Starts again from the spawns, for a player that has died.
    pub fn start_at_spawns(&mut self, ctx: &BotContext, died_at: Millis, watcher: NavPoint, rng: &mut Rng) {
        *self =
            Self { started_at: died_at, moved_at: died_at + ctx.rules().vitals.respawn_delay_ms, ..Self::default() };
        let spawns = &ctx.world.level().entities().spawns;
        for _ in 0..PARTICLES.min(PARTICLES * spawns.len()) {
            let place = ctx.place_under(spawns[rng.below(spawns.len())].position);
            self.particles.extend(place.map(|place| Particle { place, goal: draw_goal(ctx, watcher, rng) }));
        }
    }

    /// Moves the particles on to now. Each that `is_ruled_out` is replaced by a copy of one that is not.
    pub fn advance(
        &mut self,
        ctx: &BotContext,
        watcher: NavPoint,
        rng: &mut Rng,
        mut is_ruled_out: impl FnMut(Vec3) -> bool,
    ) {
        if ctx.now <= self.moved_at {
            return;
        }
        let elapsed = seconds(ctx.now - std::mem::replace(&mut self.moved_at, ctx.now));
        self.particles.iter_mut().for_each(|particle| particle.walk(ctx, elapsed, watcher, rng));
        self.particles.retain(|particle| !is_ruled_out(particle.place.point));
        let survivors = self.particles.len();
        while survivors > 0 && !self.particles.is_full() {
            let place = self.particles[rng.below(survivors)].place;
            self.particles.push(Particle { place, goal: draw_goal(ctx, watcher, rng) });
        }
    }
}
