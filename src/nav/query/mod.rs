//! What a session asks at run time: paths (flow field, A* and funnel), raycasts, and nearest and random points.

mod approximate;
pub mod budget;
mod corridor;
mod detour;
mod flow_walker;
mod funnel;
pub mod path;
mod pit;
pub mod places;
pub mod position_pool;
mod review;
pub mod router;
mod search;
mod skirt;
pub mod spatial;
