//! Finds somewhere nearby to fight from, to hide at or to lie in wait, by short random walks over the navmesh.

use super::situation::Situation;
use crate::math::{Rng, Vec3};
use crate::nav::{NavPoint, Reachability};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Purpose {
    /// Above the bot's present place, and still in sight of the enemy.
    Height,
    /// Out of the enemy's sight, no nearer to it, and if possible uphill, where a pursuer can be shot at the feet.
    Cover,
    /// In sight of where it will appear, at a good range and if possible above.
    Ambush { range: f32 },
}

/// The end of a walk that takes, of two ways on, the one that `merit` rates higher.
fn walk(situation: &Situation, from: NavPoint, rng: &mut Rng, merit: impl Fn(Vec3) -> f32) -> NavPoint {
    let tuning = &situation.ctx.tuning.positions;
    let mesh = &situation.ctx.navigation.mesh;
    let mut at = from;
    let mut before = from.polygon;
    let mut spent = 0.0;
    for _ in 0..=rng.below(tuning.walk_polygons) {
        let exits = mesh.leaving(at.polygon);
        let drawn = (0..2.min(exits.len())).map(|_| mesh.edge(exits.start + rng.below(exits.len()) as u32));
        let plain =
            drawn.filter(|exit| exit.link.is_none() && exit.to != before && mesh.polygon(exit.to).area.is_empty());
        let ends = plain.map(|exit| NavPoint { polygon: exit.to, point: mesh.polygon(exit.to).center });
        let Some(next) = ends.max_by(|a, b| merit(a.point).total_cmp(&merit(b.point))) else { continue };
        spent += at.point.distance(next.point) * mesh.polygon(at.polygon).pace;
        if spent > tuning.walk_seconds {
            break;
        }
        before = at.polygon;
        at = next;
    }
    at
}

/// `enemy` is where it is, or where it will appear.
pub fn find_position(
    situation: &Situation,
    here: NavPoint,
    enemy: Vec3,
    purpose: Purpose,
    rng: &mut Rng,
) -> Option<NavPoint> {
    let tuning = &situation.ctx.tuning.positions;
    let ctx = situation.ctx;
    let scene = situation.beliefs.scene(situation.ctx);
    let eye = Vec3::Z * ctx.movement().eye_height;
    let merit = |point: Vec3| match purpose {
        Purpose::Height => point.z - here.point.z - tuning.least_height_gain * ctx.width(),
        Purpose::Cover => {
            let rise = tuning.cover_height * (point.z - here.point.z).max(0.0);
            point.distance(enemy) - tuning.cover_distance * here.point.distance(enemy) + rise
        }
        Purpose::Ambush { range } => {
            tuning.range_tolerance * range - (point.distance(enemy) - range).abs() + (point.z - enemy.z)
        }
    };
    let ends = (0..tuning.walks).map(|_| walk(situation, here, rng, merit));
    let fit = ends.filter(|place| {
        merit(place.point) > 0.0
            && ctx.navigation.reach(place.polygon) == Reachability::Usual
            && ctx.overlay.is_free(place.point)
            && scene.sees(place.point + eye, enemy + eye) != (purpose == Purpose::Cover)
    });
    fit.max_by(|a, b| merit(a.point).total_cmp(&merit(b.point)))
}
