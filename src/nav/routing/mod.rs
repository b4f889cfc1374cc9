//! Routes over the navmesh: precomputed flow fields for a small level, and for any other a search that a hierarchy of
//! clusters guides.

pub mod astar;
mod cone;
pub mod flow_field;
pub mod graph;
pub mod guide;
pub mod hierarchy;
pub mod regions;
pub mod solver;
pub mod table;
mod tier;
