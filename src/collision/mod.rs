//! Box sweeps, raycasts and contents queries, which give the same answers as Quake 3's traces.
//!
//! A sweep stops [`SKIN`] short of what it meets. One that starts inside a solid is not stopped by that solid.

mod bvh;
mod bvh_build;
mod clip;
mod composite;
mod mesh_query;
mod morton;
mod parts;
mod resolve;
mod round;
mod scene;
#[cfg(test)]
mod tests;
mod triangle;
mod triangle_tree;
mod triggers;
mod visit;
mod world;

pub use crate::level::SKIN;
pub(crate) use round::RoundShape;
pub use scene::{Blocker, MoverPose, Scene, Sweep};
pub use triggers::Trigger;
pub use world::{OccluderCache, World};

use crate::level::{Contents, ModelId, Surface};
use crate::math::Vec3;

/// Whether a solid's bit is clear in a scene's `removed`.
#[inline(always)]
fn is_intact(removed: &[u64], solid: u32) -> bool {
    removed.get(solid as usize / 64).is_none_or(|word| word >> (solid % 64) & 1 == 0)
}

/// What a sweep hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    #[default]
    Nothing,
    Level,
    Mover(ModelId),
    Body(u32),
}

/// Where a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The fraction of the sweep that was covered; 1 if nothing was hit.
    pub fraction: f32,
    pub end: Vec3,
    /// Zero if nothing was met, or if `all_solid`.
    pub normal: Vec3,
    pub start_solid: bool,
    /// The whole sweep lies inside one solid, so it goes nowhere.
    pub all_solid: bool,
    pub surface: Surface,
    pub contents: Contents,
    pub target: Target,
}

impl Hit {
    /// A sweep that never got out of a solid. Its `end` is left to the caller.
    fn all_solid(contents: Contents, target: Target) -> Self {
        Self { fraction: 0.0, start_solid: true, all_solid: true, contents, target, ..Self::clear(Vec3::ZERO) }
    }

    /// A sweep that reached `end`.
    pub const fn clear(end: Vec3) -> Self {
        Self {
            fraction: 1.0,
            end,
            normal: Vec3::ZERO,
            start_solid: false,
            all_solid: false,
            surface: Surface::empty(),
            contents: Contents::empty(),
            target: Target::Nothing,
        }
    }
}

#[deprecated(since = "1.1.0", note = "renamed to `OccluderCache`")]
pub type Screens = OccluderCache;
