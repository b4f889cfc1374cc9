//! A level's solids and entities, its builder, and the BSP, pk3, OBJ and glTF readers.

mod bsp;
mod builder;
mod convex;
mod entities;
mod error;
mod faces;
mod gltf;
mod kind;
mod location;
mod mesh;
mod numbering;
mod obj;
mod partition;
mod pk3;
mod smoke;
mod solid;
mod solids_only;
mod validate;
mod version_1;
mod visibility;
mod winding;

pub use bsp::Rounding;
pub use builder::{LevelBuilder, SolidRange};
pub(crate) use convex::{SAME_NORMAL, area_normal};
pub use entities::*;
pub use error::LevelError;
pub use kind::{is_gltf, is_text};
pub use location::{MAX_LOCATION_NAME, MAX_LOCATIONS, NamedLocation};
pub(crate) use mesh::{HeightGrid, IndexedTriangles, MeshGeometry, TriangleMesh};
pub(crate) use partition::Partition;
pub use pk3::maps_in_pk3;
pub use smoke::{MAX_SMOKE, Smoke, SmokeShape};
pub use solid::{Contents, Plane, Shape, Side, Solid, Surface};
pub(crate) use solids_only::LevelSolids;
pub(crate) use version_1::LevelV1;
pub use visibility::{Cluster, PvsRow, Visibility};

use std::sync::OnceLock;

use crate::math::{Axes, Bounds};
use crate::rules::ModeRules;
use numbering::ExpandedSolids;

/// The gap that a sweep leaves to every solid, so that rounding never puts the next one inside. In units.
pub const SKIN: f32 = 0.125;
/// No part of a level lies further from the origin along any axis. Beyond it a float is too coarse to collide in.
pub const MAX_COORDINATE: f32 = 262_144.0;
/// The most solids in a level: brushes, facets of patches and mesh triangles together.
pub const MAX_SOLIDS: usize = 1 << 22;
/// The most sides in a level, counting bevel planes. A mover's triangle has up to 20, and a fixed one none.
pub const MAX_SIDES: usize = 1 << 27;
pub const MAX_MODELS: usize = 1 << 16;
/// The most entities in a level, of all kinds together.
pub const MAX_ENTITIES: usize = 1 << 16;
/// The largest compiled map (packed or not), OBJ or glTF file, in bytes.
pub const MAX_FILE: usize = 512 << 20;

/// Solids and entities. It never changes once built.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Level {
    /// The brushes: here, every solid that is stored with its planes. That is all but the triangles of `meshes`.
    solids: Vec<Solid>,
    sides: Vec<Side>,
    /// The bounds of each model about its own origin.
    models: Vec<Bounds>,
    /// The BSP tree of model 0; empty unless the level is a compiled map.
    partition: Partition,
    visibility: Visibility,
    entities: Entities,
    gravity: Option<f32>,
    fingerprint: u64,
    /// The fixed meshes and height fields, by rising number.
    #[serde(default)]
    meshes: Vec<TriangleMesh>,
    #[serde(default)]
    smoke: Vec<Smoke>,
    /// The shader of each of the first volumes of `smoke`, which came from a compiled map.
    #[serde(skip)]
    fog_shaders: Vec<String>,
    #[serde(skip)]
    expanded: OnceLock<ExpandedSolids>,
    /// An exact log stores them apart.
    #[serde(skip)]
    locations: Vec<NamedLocation>,
}

impl Level {
    fn empty() -> Self {
        Self {
            solids: Vec::new(),
            sides: Vec::new(),
            models: vec![Bounds::EMPTY],
            partition: Partition::default(),
            visibility: Visibility::default(),
            entities: Entities::default(),
            gravity: None,
            fingerprint: 0,
            meshes: Vec::new(),
            smoke: Vec::new(),
            fog_shaders: Vec::new(),
            expanded: OnceLock::new(),
            locations: Vec::new(),
        }
    }

    /// Reads a compiled Quake 3 map: IBSP 46 or 47, RBSP 1 or FBSP 1.
    pub fn from_bsp(bytes: &[u8]) -> Result<Self, LevelError> {
        Self::from_bsp_rounded(bytes, Rounding::Portable)
    }

    pub fn from_bsp_rounded(bytes: &[u8], rounding: Rounding) -> Result<Self, LevelError> {
        Self::from_bsp_cancellable(bytes, rounding, &|| false)
    }

    /// Gives up soon after `is_cancelled` has become true.
    pub(crate) fn from_bsp_cancellable(
        bytes: &[u8],
        rounding: Rounding,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, LevelError> {
        bsp::read(bytes, rounding, is_cancelled)
    }

    /// Reads the map called `name`, or the only one, out of a pk3 archive.
    pub fn from_pk3(bytes: &[u8], name: Option<&str>) -> Result<Self, LevelError> {
        Self::from_pk3_rounded(bytes, name, Rounding::Portable)
    }

    pub fn from_pk3_rounded(bytes: &[u8], name: Option<&str>, rounding: Rounding) -> Result<Self, LevelError> {
        let mut level = Self::from_bsp_rounded(&pk3::unpack(bytes, name)?, rounding)?;
        if !level.fog_shaders.is_empty() {
            level.read_shader_scripts(&pk3::shader_scripts(bytes));
        }
        Ok(level)
    }

    /// Reads a Wavefront OBJ file as solid triangles, with no entities.
    pub fn from_obj(bytes: &[u8], axes: Axes) -> Result<Self, LevelError> {
        let mut builder = LevelBuilder::new();
        builder.add_obj(bytes, axes, Contents::SOLID)?;
        builder.build()
    }

    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    /// The names of its places, for chat. They are neither serialised with it nor part of its fingerprint.
    pub fn locations(&self) -> &[NamedLocation] {
        &self.locations
    }

    /// The smoke and fog that are always there. They are no part of its fingerprint.
    pub fn smoke(&self) -> &[Smoke] {
        &self.smoke
    }

    /// The bounds of the static solids and liquids.
    pub fn bounds(&self) -> Bounds {
        self.models[0]
    }

    /// A hash of all content, for naming caches.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The gravity that the level asks for, if it asks.
    pub fn gravity(&self) -> Option<f32> {
        self.gravity
    }

    /// The solids of every model. In a level with meshes, the first call works out the planes of every triangle and
    /// keeps them, at about 400 bytes each. [`Self::solid_count`] and [`Self::triangles`] do not.
    pub fn solids(&self) -> &[Solid] {
        self.expanded().map_or(&self.solids, |all| &all.solids)
    }

    pub fn sides(&self, solid: &Solid) -> &[Side] {
        &self.expanded().map_or(&self.sides, |all| &all.sides)[solid.sides.start as usize..solid.sides.end as usize]
    }

    fn expanded(&self) -> Option<&ExpandedSolids> {
        (!self.meshes.is_empty()).then(|| self.expanded.get_or_init(|| ExpandedSolids::of(self)))
    }

    /// The solids that are stored with their planes: all but the triangles of [`Self::meshes`].
    pub(crate) fn brushes(&self) -> &[Solid] {
        &self.solids
    }

    /// The sides of one of [`Self::brushes`].
    pub(crate) fn brush_sides(&self, brush: &Solid) -> &[Side] {
        &self.sides[brush.sides.start as usize..brush.sides.end as usize]
    }

    pub(crate) fn meshes(&self) -> &[TriangleMesh] {
        &self.meshes
    }

    pub fn model_count(&self) -> usize {
        self.models.len()
    }

    /// A model's bounds, relative to its own origin; empty for a model without solids.
    pub fn model_bounds(&self, model: ModelId) -> Option<Bounds> {
        self.models.get(model as usize).copied()
    }

    /// Validates a deserialised level: refuses what no reader or builder could have made.
    pub fn checked(self) -> Result<Self, LevelError> {
        validate::check_solids(&self)?;
        LevelBuilder::from(self).build()
    }

    pub fn is_compiled_map(&self) -> bool {
        !self.partition.splits.is_empty()
    }

    /// The modes that the level's format has names for.
    pub(crate) fn known_modes(&self) -> impl Iterator<Item = ModeRules> {
        let modes = if self.is_compiled_map() { &bsp::MAP_MODES[..] } else { &[] };
        modes.iter().map(|(name, teams)| ModeRules { name: (*name).into(), teams: *teams, ..ModeRules::default() })
    }

    pub fn visibility(&self) -> &Visibility {
        &self.visibility
    }

    pub(crate) fn partition(&self) -> &Partition {
        &self.partition
    }

    fn hash(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        let mut add = |words: &[u32]| words.iter().for_each(|word| hash.update(&word.to_le_bytes()));
        for solid in &self.solids {
            add(&[solid.model, solid.shape as u32, solid.contents.bits(), solid.sides.end]);
            add(&solid.bounds.min.to_array().map(f32::to_bits));
            add(&solid.bounds.max.to_array().map(f32::to_bits));
        }
        for Side { plane, surface } in &self.sides {
            let [x, y, z] = plane.normal.to_array().map(f32::to_bits);
            add(&[x, y, z, plane.distance.to_bits(), surface.bits()]);
        }
        for split in &self.partition.splits {
            add(&split.plane.normal.extend(split.plane.distance).to_array().map(f32::to_bits));
            add(&split.children.map(i32::cast_unsigned));
        }
        self.partition.cells.iter().flatten().for_each(|span| add(&[span.start as u32, span.end as u32]));
        self.partition.members.iter().for_each(|solids| add(&[solids.start, solids.end]));
        self.meshes.iter().for_each(|mesh| mesh.hash(&mut hash));
        self.visibility.hash(|bytes| hash.update(bytes));
        // The debug form holds every field, those added later included, and every float exactly.
        hash.update(format!("{:?}", (&self.entities, self.gravity, self.models.len())).as_bytes());
        hash.digest()
    }
}

#[deprecated(since = "1.1.0", note = "renamed to `PvsRow`")]
pub type Outlook<'a> = PvsRow<'a>;
// Not a type alias, through which variants cannot be imported.
#[deprecated(since = "1.1.0", note = "renamed to `MoverMotion`")]
#[doc(hidden)]
pub use MoverMotion as Motion;
