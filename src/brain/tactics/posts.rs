//! Finds somewhere nearby to fight from, to hide at or to lie in wait.

use super::Situation;
use crate::math::{Rng, Vec3};
use crate::nav::{Place, Reach};

/// So many random walks over the mesh are tried, each of at most so many polygons and seconds.
const WALKS: usize = 4;
const LONGEST_WALK: (usize, f32) = (7, 1.6);
/// A post counts as higher from this many player widths up.
const HIGHER_WIDTHS: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Above the bot's present place, and still in sight of the enemy.
    Height,
    /// Out of the enemy's sight, and no nearer to it.
    Cover,
    /// In sight of where it will appear, at a good range and if possible above.
    Ambush { range: f32 },
}

/// The end of a walk that takes, of two ways on, the one that `leaning` likes better.
fn walk(situation: &Situation, from: Place, rng: &mut Rng, leaning: impl Fn(Vec3) -> f32) -> Place {
    let (mesh, mut at, mut before, mut spent) = (&situation.atlas.navigation.mesh, from, from.polygon, 0.0);
    for _ in 0..=rng.below(LONGEST_WALK.0) {
        let exits = mesh.leaving(at.polygon);
        let drawn = (0..2.min(exits.len())).map(|_| mesh.edge(exits.start + rng.below(exits.len()) as u32));
        let plain =
            drawn.filter(|exit| exit.link.is_none() && exit.to != before && mesh.polygon(exit.to).area.is_empty());
        let ends = plain.map(|exit| Place { polygon: exit.to, point: mesh.polygon(exit.to).center });
        let Some(next) = ends.max_by(|a, b| leaning(a.point).total_cmp(&leaning(b.point))) else { continue };
        spent += at.point.distance(next.point) * mesh.polygon(at.polygon).pace;
        if spent > LONGEST_WALK.1 {
            break;
        }
        (before, at) = (at.polygon, next);
    }
    at
}

/// `enemy` is where it is, or where it will appear.
pub fn find_post(situation: &Situation, here: Place, enemy: Vec3, purpose: Purpose, rng: &mut Rng) -> Option<Place> {
    let (atlas, scene) = (situation.atlas, situation.beliefs.scene(situation.atlas));
    let eye = Vec3::Z * atlas.movement().eye_height;
    let merit = |point: Vec3| match purpose {
        Purpose::Height => point.z - here.point.z - HIGHER_WIDTHS * atlas.width(),
        Purpose::Cover => point.distance(enemy) - 0.9 * here.point.distance(enemy),
        Purpose::Ambush { range } => 0.6 * range - (point.distance(enemy) - range).abs() + (point.z - enemy.z),
    };
    let ends = (0..WALKS).map(|_| walk(situation, here, rng, merit));
    let fit = ends.filter(|post| {
        merit(post.point) > 0.0
            && atlas.navigation.reach(post.polygon) == Reach::Usual
            && atlas.overlay.is_free(post.point)
            && scene.sees(post.point + eye, enemy + eye) != (purpose == Purpose::Cover)
    });
    fit.max_by(|a, b| merit(a.point).total_cmp(&merit(b.point)))
}
