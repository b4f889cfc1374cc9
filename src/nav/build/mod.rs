//! Builds a level's navigation from its collision alone. A small level's ground is found by one flood fill, and any
//! other's, or a changed part of either, a tile at a time. Then come convex polygons and their portals, off-mesh links
//! validated by simulation, items and flow fields. `builder` runs the stages.

mod approaches;
mod arc;
pub mod builder;
mod candidate;
mod candidate_finder;
mod clearance;
pub mod context;
mod edge_probe;
pub mod error;
pub mod extent;
mod finishing;
mod flood_build;
mod flood_fill;
mod floor_probe;
mod items;
mod ladders;
mod lattice;
mod launchers;
mod link_ends;
mod link_job;
mod link_nodes;
mod link_queue;
mod obstruction;
mod placement;
mod platforms;
mod polygons;
mod portals;
mod route_cost;
mod sampling;
pub mod stamps;
mod starts;
mod switch_teleporters;
mod switches;
pub mod tile_builder;
mod tile_requests;
mod tile_task;
mod validation;
mod voxels;
mod wide_gaps;
