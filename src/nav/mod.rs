//! Getting about a level: a mesh and links built from the level alone, and paths over them.
//!
//! A [`Navigation`] never changes and is shared between sessions. What does change lives in each session's
//! [`Overlay`]. `docs/navigation.md` explains the design.

mod build;
mod cache;
mod corridor;
mod flight;
mod ground;
mod guide;
mod item_site;
mod link;
mod mesh;
mod navigation;
mod overlay;
mod path;
mod pilot;
mod profile;
mod queries;
mod regions;
mod roles;
mod router;
mod routes;
mod search;
mod sketch;
mod solver;

pub use build::{BLOCKING, BuildError, Builder};
pub use cache::CacheError;
pub use flight::{Ending, HARMFUL, Trial, is_swimming};
pub use ground::{Cell, CellId, Ground, MOST_ROOM, Walk};
pub use item_site::{Access, ItemSite, Obstruction};
pub use link::{Abilities, Control, Footing, Link, LinkId, Travel};
pub use mesh::{Area, Edge, Mesh, Polygon, PolygonId};
pub use navigation::{Navigation, Place};
pub use overlay::{CustomLink, Overlay};
pub use path::{Path, PathRequest, PathState, Trip, Waypoint};
pub use pilot::{Pilot, Steering, crossing_times};
pub use profile::{Blast, Profile};
pub use queries::{PositionPool, Straight};
pub use regions::Reach;
pub use roles::Role;
pub use router::{Lane, Router};
