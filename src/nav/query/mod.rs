//! What a session asks at run time: paths (flow field, A* and funnel), raycasts, and nearest and random points.

mod approximate;
mod astar;
pub mod budget;
mod corridor;
mod flow_walker;
mod funnel;
pub mod path;
pub mod position_pool;
mod review;
pub mod router;
pub mod spatial;
