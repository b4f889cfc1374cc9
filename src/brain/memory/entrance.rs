//! Where and when a lost enemy will come into view: at a doorway, off a pad, out of a teleporter or at an item.

use arrayvec::ArrayVec;

use super::beliefs::Beliefs;
use super::particle_filter::{Motives, PARTICLES, ParticleFilter};
use crate::brain::context::BotContext;
use crate::collision::OccluderCache;
use crate::math::{Millis, Rng, Vec3, millis};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Entrance {
    /// The enemy's origin as it appears.
    pub point: Vec3,
    pub at: Millis,
    pub chance: f32,
}

impl Entrance {
    /// Runs each particle ahead until it crosses into the bot's line of sight, and gives the place where most do.
    pub(super) fn foresee(
        ctx: &BotContext,
        beliefs: &Beliefs,
        particles: &ParticleFilter,
        motives: &Motives,
        rng: &mut Rng,
    ) -> Option<Self> {
        let tuning = &ctx.tuning.foresight;
        let scene = beliefs.scene(ctx);
        let eye = beliefs.eye(ctx);
        let stride = tuning.step_seconds * ctx.movement().run_speed;
        let mut occluders = OccluderCache::default();
        let mut shows = |point: Vec3| scene.sees_cached(eye, point, &mut occluders);
        let mut crossings = ArrayVec::<(Vec3, f32), PARTICLES>::new();
        for mut particle in particles.iter() {
            let mut hidden = particle.place.point;
            for step in 0..tuning.steps {
                let late = particle.walk(ctx, tuning.step_seconds, motives, rng);
                let point = particle.place.point;
                if point.distance_squared(eye) > tuning.range * tuning.range || !shows(point) {
                    hidden = point;
                    continue;
                }
                // One that is already in line, behind the bot's back, has no entrance to make.
                if step > 0 || !shows(hidden) {
                    let middle = hidden.midpoint(point);
                    let is_sooner = hidden.distance(point) <= stride && shows(middle);
                    let steps = step as f32 + if is_sooner { 0.5 } else { 1.0 };
                    crossings.push((if is_sooner { middle } else { point }, steps * tuning.step_seconds + late));
                }
                break;
            }
        }
        let radius = tuning.cluster_radius * ctx.width();
        let near = |point: Vec3| crossings.iter().filter(move |(other, _)| other.distance(point) < radius);
        let (point, _) = *crossings.iter().max_by_key(|(point, seconds)| (near(*point).count(), -millis(*seconds)))?;
        let count = near(point).count() as f32;
        let seconds = near(point).map(|(_, seconds)| seconds).sum::<f32>() / count;
        beliefs.has_line(ctx, eye, point).then_some(Self {
            point,
            at: ctx.now + millis(seconds),
            chance: count / PARTICLES as f32,
        })
    }
}
