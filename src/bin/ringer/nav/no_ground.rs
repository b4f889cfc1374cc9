//! Explains why a mesh gave no ground. Its axes or its scale are the usual causes.

use ringer::level::{Contents, Level};
use ringer::math::{Axes, UNITS_PER_METRE, Vec3};

/// A level that is shorter than this, in metres, is taken to be at the wrong scale.
const SMALLEST_LEVEL: f32 = 4.0;
/// The length that a suggested scale gives it at least.
const MODEST_LEVEL: f32 = 15.0;

pub fn explain(level: &Level, axes: Axes) -> String {
    let size = level.bounds().size() / UNITS_PER_METRE;
    let units = UNITS_PER_METRE / axes.scale;
    let (up, other_up) = if axes.direction_outward(Vec3::Z) == Vec3::Y { ("y", "z") } else { ("z", "y") };
    let triangles = level.triangles(Contents::SOLID | Contents::PLAYER_CLIP);
    // The area that is seen along each axis. The file's other choice of up is the library's Y.
    let seen: Vec3 = triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).abs()).sum();

    let mut options = Vec::new();
    if seen.y > 2.0 * seen.z {
        options.push(format!("--up {other_up}"));
    }
    if size.max_element() < SMALLEST_LEVEL {
        let fits = |candidate: &f32| size.max_element() * units / candidate >= MODEST_LEVEL;
        let scale = [100.0, 32.0, 1.0, 0.1, 0.01].into_iter().find(fits);
        options.push(format!("--units-per-metre {}", scale.unwrap_or(*Axes::UNITS_PER_METRE_RANGE.start())));
    }
    let entities = level.entities();
    let check = "check --up and --units-per-metre";
    let advice = match () {
        () if !options.is_empty() => format!("try {}", options.join(" ")),
        () if !entities.spawns.is_empty() || !entities.items.is_empty() => {
            format!("none of its spawns or items has room for a player above a floor; move them, or {check}")
        }
        () => check.into(),
    };
    format!(
        "the mesh has no ground to stand on. With --up {up} and --units-per-metre {units} it is {:.2} by {:.2} m, and \
         {:.2} m high: {advice}",
        size.x, size.y, size.z
    )
}
