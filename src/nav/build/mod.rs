//! Builds a level's navigation from its collision alone: a flood-filled heightfield, then convex polygons and their
//! portals, then off-mesh links validated by simulation, then items and flow fields. `builder` runs the stages.

mod approaches;
mod arc;
pub mod builder;
mod candidate;
mod clearance;
pub mod context;
mod edge_probe;
mod extent;
mod flood_fill;
mod floor_probe;
mod graph;
mod items;
mod launchers;
mod link_nodes;
mod placement;
mod platforms;
mod polygons;
mod portals;
mod starts;
mod switches;
mod validation;
