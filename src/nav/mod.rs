//! Navigation: a navmesh with off-mesh links, built from the level alone, and pathfinding over it.
//!
//! A level's [`Navigation`] is shared between sessions. Each session changes its own copy, through an [`Overlay`].
//! Each module uses only those listed before it here; `docs/navigation.md` explains the design.

mod profile;

mod mesh;

mod links;

mod routing;

mod navigation;

mod editing;

mod cache;

mod cache_file;

mod baked;

mod build;

mod obstacles;

mod overlay;

mod host_links;

mod sections;

mod saving;

mod query;

pub(crate) use baked::BakedSection;
pub use build::builder::NavBuilder;
pub use build::context::BLOCKING;
pub use build::error::{BuildError, MAX_NAVIGATION_BYTES};
pub use cache::CacheError;
pub(crate) use cache_file::CacheFile;
pub use host_links::CustomLink;
pub use links::follower::LinkFollower;
pub use links::movers::MoverRole;
pub(crate) use links::movers::swept_bounds;
pub use links::simulation::{HARMFUL, LinkOutcome, LinkSimulator, is_swimming};
pub use links::steering::{Steering, crossing_times};
pub use mesh::area::{AREA_KINDS, Area, AreaCosts};
pub use mesh::cell::{Cell, CellId, MAX_CLEARANCE};
pub use mesh::ground_walk::GroundWalk;
pub use mesh::heightfield::Heightfield;
pub use mesh::item_site::{Access, ItemSite, Obstruction};
pub use mesh::link::{Link, LinkId, LinkSwitch, SurfaceKind};
pub use mesh::navmesh::{Edge, NavMesh, Polygon};
pub(crate) use mesh::penalty::link_penalty;
pub use mesh::penalty::{PathPenalty, PenaltySubject};
pub use mesh::point::{NavPoint, PolygonId};
pub use mesh::travel::{Abilities, Travel};
pub(crate) use mesh::trick_jump::TrickJump;
pub use navigation::Navigation;
pub use overlay::Overlay;
pub use profile::{Blast, Profile};
pub use query::budget::PathBudget;
pub use query::path::{Path, PathQuery, PathRequest, PathState, Waypoint};
pub(crate) use query::places::{Concealment, NearPlace};
pub use query::position_pool::PositionPool;
pub use query::router::Router;
pub use query::spatial::GroundRaycast;
pub use routing::regions::Reachability;
pub(crate) use saving::SharedParts;

#[deprecated(since = "1.1.0", note = "renamed to `NavBuilder`")]
pub type Builder = NavBuilder;
#[deprecated(since = "1.1.0", note = "renamed to `LinkSwitch`")]
pub type Control = LinkSwitch;
#[deprecated(since = "1.1.0", note = "renamed to `Heightfield`")]
pub type Ground = Heightfield;
#[deprecated(since = "1.1.0", note = "renamed to `PathBudget`")]
pub type Lane = PathBudget;
#[deprecated(since = "1.1.0", note = "renamed to `NavMesh`")]
pub type Mesh = NavMesh;
#[deprecated(since = "1.1.0", note = "renamed to `LinkFollower`")]
pub type Pilot = LinkFollower;
#[deprecated(since = "1.1.0", note = "renamed to `NavPoint`")]
pub type Place = NavPoint;
#[deprecated(since = "1.1.0", note = "renamed to `GroundRaycast`")]
pub type Straight = GroundRaycast;
#[deprecated(since = "1.1.0", note = "renamed to `LinkSimulator`")]
pub type Trial<'a> = LinkSimulator<'a>;
#[deprecated(since = "1.1.0", note = "renamed to `PathQuery`")]
pub type Trip = PathQuery;
#[deprecated(since = "1.1.0", note = "renamed to `GroundWalk`")]
pub type Walk = GroundWalk;
#[deprecated(since = "1.1.0", note = "renamed to `MAX_CLEARANCE`")]
pub const MOST_ROOM: u8 = MAX_CLEARANCE;
// Not type aliases, through which variants cannot be imported.
#[deprecated(since = "1.1.0", note = "renamed to `LinkOutcome`")]
#[doc(hidden)]
pub use LinkOutcome as Ending;
#[deprecated(since = "1.1.0", note = "renamed to `MoverRole`")]
#[doc(hidden)]
pub use MoverRole as Role;
#[deprecated(since = "1.1.0", note = "renamed to `Reachability`")]
#[doc(hidden)]
pub use Reachability as Reach;
#[deprecated(since = "1.1.0", note = "renamed to `SurfaceKind`")]
#[doc(hidden)]
pub use SurfaceKind as Footing;
