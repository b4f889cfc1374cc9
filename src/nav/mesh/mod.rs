//! The data that a build produces: the heightfield, and the navmesh with its off-mesh links.

pub mod area;
pub mod borders;
pub mod cell;
pub mod ground_walk;
pub mod heightfield;
pub mod item_site;
pub mod link;
pub mod navmesh;
pub mod packed_tile;
pub mod penalty;
pub mod point;
pub mod prism;
mod range_pool;
pub mod shape_index;
pub mod tile;
pub mod tile_mesh;
pub mod travel;
pub mod trick_jump;
