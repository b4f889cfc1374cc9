//! The data that a build produces: the heightfield, the navmesh with its off-mesh links, and what can reach what.

pub mod area;
pub mod heightfield;
pub mod item_site;
pub mod link;
pub mod navmesh;
pub mod point;
pub mod regions;
pub mod travel;
