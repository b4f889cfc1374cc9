//! Angles, bounds and a seeded RNG, giving the same bits on every platform.

mod angles;
mod axes;
mod bounds;
mod prefetch;
mod rng;
mod spatial_grid;

pub use angles::{Angles, wrap_degrees};
pub use axes::{Axes, UNITS_PER_METRE};
pub use bounds::Bounds;
pub use glam::{Vec2, Vec3};
pub use prefetch::{prefetch_bytes, prefetch_one};
pub use rng::Rng;
pub use spatial_grid::{Near, SpatialGrid};

/// A moment on the host's clock, or a span of it, in milliseconds.
pub type Millis = i64;

pub fn seconds(span: Millis) -> f32 {
    span as f32 * 0.001
}

pub fn millis(seconds: f32) -> Millis {
    (seconds * 1000.0) as Millis
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The point of the segment `a`..`b` that is nearest to `point`, as a fraction of the way from `a`.
pub fn nearest_share(a: Vec2, b: Vec2, point: Vec2) -> f32 {
    let along = b - a;
    let length_squared = along.length_squared();
    if length_squared > 0.0 { ((point - a).dot(along) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

#[deprecated(since = "1.1.0", note = "renamed to `Rng`")]
pub type Dice = Rng;

#[deprecated(since = "1.1.0", note = "renamed to `SpatialGrid`")]
pub type Locator = SpatialGrid;
