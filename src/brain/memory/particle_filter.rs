//! A particle filter for where a lost player can be by now. Each particle walks the navmesh towards a goal of its own, and
//! is resampled when the bot would have seen or heard it.

use arrayvec::ArrayVec;

use super::item_timer::ItemTimer;
use crate::brain::context::BotContext;
use crate::brain::time::LONG_AGO;

use crate::math::{Millis, Rng, Vec3, seconds};
use crate::nav::{Abilities, Edge, NavPoint, Overlay, PolygonId};

pub const PARTICLES: usize = 8;
/// The most polygons that a particle crosses in one move.
const MAX_POLYGONS_PER_MOVE: usize = 10;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Particle {
    pub place: NavPoint,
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

/// What draws the player that is being followed.
pub struct Motives<'a> {
    /// Where the bot is.
    pub watcher: NavPoint,
    /// The chance that the player makes for there.
    pub pursuit: f32,
    /// By spot.
    pub items: &'a [ItemTimer],
}

impl Motives<'_> {
    /// Somewhere that the player might want to go: the bot, or the most tempting of a few random items.
    fn draw_goal(&self, ctx: &BotContext, rng: &mut Rng) -> PolygonId {
        let tuning = &ctx.tuning.tracking;
        let spots = &ctx.knowledge.spots;
        if rng.chance(self.pursuit) {
            return self.watcher.polygon;
        }
        let lure = |spot: &usize| {
            let timer = &self.items[*spot];
            let is_due = timer.due_at - ctx.now < tuning.lure_ms;
            u32::from(is_due) * (1 + u32::from(timer.enemy_takes)) * (1 + 2 * u32::from(spots[*spot].major))
        };
        let drawn = (0..tuning.lures.min(spots.len())).map(|_| rng.below(spots.len()));
        let item = drawn.max_by_key(lure).and_then(|spot| ctx.navigation.approach(ctx.site(spot)));
        item.map_or_else(|| rng.below(ctx.navigation.mesh.polygons.len()) as PolygonId, |(place, _)| place.polygon)
    }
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

    /// Moves for `left` seconds. Returns how much longer it took, to finish a link.
    pub fn walk(&mut self, ctx: &BotContext, mut left: f32, motives: &Motives, rng: &mut Rng) -> f32 {
        let mesh = &ctx.navigation.mesh;
        for _ in 0..MAX_POLYGONS_PER_MOVE {
            if self.place.polygon == self.goal {
                self.goal = motives.draw_goal(ctx, rng);
            }
            let Some(exit) = self.exit(ctx, rng).filter(|_| left > 0.0) else { break };
            let portal = exit.left.midpoint(exit.right);
            let pace = mesh.polygon(exit.from).pace;
            let portal = portal.midpoint(exit.nearest(self.place.point));
            if self.place.point.distance(portal) * pace > left {
                self.place.point = self.place.point.move_towards(portal, left / pace);
                break;
            }
            let link = exit.link.map(|link| mesh.link(link));
            left -= self.place.point.distance(portal) * pace + link.map_or(0.0, |link| link.seconds);
            self.place = NavPoint { polygon: exit.to, point: link.map_or(portal, |link| link.to) };
        }
        (-left).max(0.0)
    }
}

impl ParticleFilter {
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.particles.iter().copied()
    }

    pub fn places(&self) -> impl Iterator<Item = NavPoint> + Clone {
        self.particles.iter().map(|particle| particle.place)
    }

    pub fn has_lost_ground(&self, overlay: &Overlay) -> bool {
        self.iter().any(|it| overlay.has_lost(it.place.polygon))
    }

    /// The share of the particles that are within `reach` of a point.
    pub fn share_near(&self, point: Vec3, reach: f32) -> f32 {
        self.places().filter(|place| place.point.distance_squared(point) < reach * reach).count() as f32
            / PARTICLES as f32
    }

    /// Starts again from where a player was sensed. Goals that lie the way it was going are likelier; and for a sound, which
    /// tells no direction, the goals of the particles that had got nearest to it.
    pub fn start(
        &mut self,
        ctx: &BotContext,
        (at, position, velocity): (Millis, Vec3, Vec3),
        motives: &Motives,
        rng: &mut Rng,
    ) {
        let old = std::mem::replace(self, Self { started_at: at, moved_at: at, ..Self::default() });
        let is_fresh = velocity == Vec3::ZERO && at - old.moved_at < ctx.tuning.tracking.same_trip_ms;
        let old = if is_fresh { &old.particles[..] } else { &[] };
        let Some(place) = ctx.place_under(position) else { return };
        for _ in 0..PARTICLES {
            let is_new = old.is_empty() || rng.chance(ctx.tuning.tracking.change_of_mind);
            let drawn = (0..if is_new { 0 } else { 2 }).map(|_| old[rng.below(old.len())]);
            let nearest = drawn.min_by_key(|old| old.place.point.distance_squared(position) as u32);
            let goal = nearest.map_or_else(|| motives.draw_goal(ctx, rng), |old| old.goal);
            let exit = ctx.navigation.known_exit(place.polygon, goal);
            let turns_back = exit.is_some_and(|exit| (exit.left.midpoint(exit.right) - position).dot(velocity) < 0.0);
            self.particles.push(Particle { place, goal: if turns_back { motives.draw_goal(ctx, rng) } else { goal } });
        }
    }

    /// Starts again from the spawns, for a player that has died.
    pub fn start_at_spawns(&mut self, ctx: &BotContext, died_at: Millis, motives: &Motives, rng: &mut Rng) {
        *self =
            Self { started_at: died_at, moved_at: died_at + ctx.rules().vitals.respawn_delay_ms, ..Self::default() };
        let spawns = &ctx.world.level().entities().spawns;
        for _ in 0..PARTICLES.min(PARTICLES * spawns.len()) {
            let place = ctx.place_under(spawns[rng.below(spawns.len())].position);
            self.particles.extend(place.map(|place| Particle { place, goal: motives.draw_goal(ctx, rng) }));
        }
    }

    /// Moves the particles on to now. Each that `is_ruled_out` is replaced by a copy of one that is not.
    pub fn advance(
        &mut self,
        ctx: &BotContext,
        motives: &Motives,
        rng: &mut Rng,
        mut is_ruled_out: impl FnMut(Vec3) -> bool,
    ) {
        if ctx.now <= self.moved_at {
            return;
        }
        let elapsed = seconds(ctx.now - std::mem::replace(&mut self.moved_at, ctx.now));
        for particle in &mut self.particles {
            particle.walk(ctx, elapsed, motives, rng);
        }
        self.particles.retain(|particle| !is_ruled_out(particle.place.point));
        let survivors = self.particles.len();
        while survivors > 0 && !self.particles.is_full() {
            let place = self.particles[rng.below(survivors)].place;
            self.particles.push(Particle { place, goal: motives.draw_goal(ctx, rng) });
        }
    }
}
