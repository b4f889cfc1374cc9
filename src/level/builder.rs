//! Levels made in code. A call that fails changes nothing.

use std::ops::Range;

use super::convex::{Outline, has_area};
use super::validate::{
    check_bounds, check_entities, check_height_grid, check_indexed, check_mesh_contents, check_point,
};
use super::{
    Contents, Entities, HeightGrid, IndexedTriangles, Level, LevelError, MAX_COORDINATE, MAX_ENTITIES, MAX_LOCATIONS,
    MAX_MODELS, MAX_SIDES, MAX_SMOKE, MAX_SOLIDS, MeshGeometry, ModelId, NamedLocation, Partition, Plane, Shape, Side,
    Smoke, Solid, Surface, TriangleMesh, Visibility, Volume,
};
use crate::math::{Axes, Bounds, Vec2, Vec3};

/// Indices into [`Level::solids`].
pub type SolidRange = Range<u32>;

#[derive(Clone, Debug)]
pub struct LevelBuilder {
    level: Level,
    model: ModelId,
    surface: Surface,
}

impl Default for LevelBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Level> for LevelBuilder {
    /// Carries on from a finished level, such as one read from a file.
    fn from(mut level: Level) -> Self {
        level.expanded.take();
        Self { level, model: 0, surface: Surface::empty() }
    }
}

impl LevelBuilder {
    /// The most points that describe one convex solid.
    pub const MAX_CONVEX: usize = 256;

    pub fn new() -> Self {
        Level::empty().into()
    }

    /// Sets the surface flags of the solids that are added from now on.
    pub fn set_surface(&mut self, surface: Surface) {
        self.surface = surface;
    }

    pub fn set_gravity(&mut self, gravity: Option<f32>) {
        self.level.gravity = gravity;
    }

    pub fn entities_mut(&mut self) -> &mut Entities {
        &mut self.level.entities
    }

    /// Fails if one more entity would pass the limit, so that a caller need not wait for [`Self::build`] to say so.
    pub fn check_room_for_entity(&self) -> Result<(), LevelError> {
        within_limit(self.level.entities.count() + 1, MAX_ENTITIES, "entities")
    }

    /// Names what lies around a point.
    pub fn add_location(&mut self, name: &str, position: Vec3) -> Result<(), LevelError> {
        within_limit(self.level.locations.len() + 1, MAX_LOCATIONS, "locations")?;
        let location = NamedLocation { name: name.into(), position };
        location.check()?;
        self.level.locations.push(location);
        Ok(())
    }

    /// Adds smoke or fog that is always there. Its id is ignored.
    pub fn add_smoke(&mut self, smoke: Smoke) -> Result<(), LevelError> {
        let id = self.level.smoke.len();
        within_limit(id + 1, MAX_SMOKE, "volumes of smoke")?;
        check_smoke(&smoke)?;
        self.level.smoke.push(Smoke { id: id as u32, ..smoke });
        Ok(())
    }

    /// A compiled map's, which comes before any other smoke.
    pub(super) fn add_fog(&mut self, fog: Smoke, shader: String) -> Result<(), LevelError> {
        self.add_smoke(fog).map(|()| self.level.fog_shaders.push(shader))
    }

    pub fn add_box(&mut self, bounds: Bounds, contents: Contents) -> Result<SolidRange, LevelError> {
        check_bounds("a box", bounds)?;
        self.add_outlines(Shape::Convex, [Outline { planes: Plane::of_box(bounds).into(), bounds }], contents)
    }

    /// Adds the convex hull of `points`.
    pub fn add_convex(&mut self, points: &[Vec3], contents: Contents) -> Result<SolidRange, LevelError> {
        within_limit(points.len(), Self::MAX_CONVEX, "points in one convex solid")?;
        points.iter().try_for_each(|point| check_point("a convex solid's point", *point))?;
        let flat = || LevelError::Invalid("a convex solid needs four points that are not in one plane".into());
        self.add_outlines(Shape::Convex, [Outline::of_points(points).ok_or_else(flat)?], contents)
    }

    /// Adds triangles that block from both faces. Those without area are left out. A mesh has no inside, so it cannot
    /// be a liquid.
    pub fn add_mesh(
        &mut self,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        contents: Contents,
    ) -> Result<SolidRange, LevelError> {
        check_mesh_contents(contents)?;
        within_limit(self.solid_count() as usize + triangles.len(), MAX_SOLIDS, "solids")?;
        check_indexed(vertices, triangles)?;
        let mut kept = Vec::with_capacity(triangles.len());
        for &[a, b, c] in triangles {
            if has_area([vertices[a as usize], vertices[b as usize], vertices[c as usize]]) {
                kept.push([a, b, c]);
            }
        }
        self.add_geometry(MeshGeometry::Indexed(IndexedTriangles::new(vertices, kept)), contents)
    }

    /// Adds a height field: rows of `columns` heights each, at least two each way. The sample in column `c` of row `r`
    /// lies at `origin + (c * spacing.x, r * spacing.y, height)`. A spacing may be negative, and is at least a quarter
    /// of a unit long.
    ///
    /// Each square becomes two triangles as [`Self::add_mesh`] would add them, which share the diagonal from its first
    /// sample to its last. Their numbers count along each row of squares in turn.
    pub fn add_height_field(
        &mut self,
        origin: Vec3,
        spacing: Vec2,
        columns: u32,
        heights: &[f32],
        contents: Contents,
    ) -> Result<SolidRange, LevelError> {
        check_mesh_contents(contents)?;
        within_limit(heights.len(), HeightGrid::MAX_SAMPLES, "samples in one height field")?;
        let grid = HeightGrid { origin, spacing, columns, heights: heights.into() };
        check_height_grid(&grid)?;
        self.add_geometry(MeshGeometry::Heights(grid), contents)
    }

    /// Adds the faces of a Wavefront OBJ file that measures in `axes`, as [`Self::add_mesh`] would.
    pub fn add_obj(&mut self, bytes: &[u8], axes: Axes, contents: Contents) -> Result<SolidRange, LevelError> {
        let mesh = super::obj::read(bytes, axes)?;
        self.add_mesh(&mesh.vertices, &mesh.triangles, contents)
    }

    /// Adds the trigger volume of a jump pad, teleporter or hazard.
    pub fn add_volume(&mut self, bounds: Bounds) -> Result<Volume, LevelError> {
        check_bounds("a volume", bounds)?;
        let resumed = self.model;
        let model = self.begin_model()?;
        let added = self.add_box(bounds, Contents::TRIGGER);
        self.model = resumed;
        added.map(|_| Volume { model, origin: Vec3::ZERO, bounds })
    }

    /// Starts a mover's model. Solids belong to it, and are placed about its own origin, until [`Self::end_model`].
    pub fn begin_model(&mut self) -> Result<ModelId, LevelError> {
        within_limit(self.level.models.len() + 1, MAX_MODELS, "models")?;
        self.model = self.level.models.len() as ModelId;
        self.level.models.push(Bounds::EMPTY);
        Ok(self.model)
    }

    /// The bounds of the model that solids are being added to.
    pub fn model_bounds(&self) -> Bounds {
        self.level.models[self.model as usize]
    }

    /// Goes back to adding fixed solids, and gives the bounds of the model just made.
    pub fn end_model(&mut self) -> Bounds {
        self.level.models[std::mem::take(&mut self.model) as usize]
    }

    /// Runs the checks of [`Self::build`] without consuming the builder.
    pub fn check(&self) -> Result<(), LevelError> {
        if self.level.bounds().is_empty() {
            return Err(LevelError::Invalid("the level has no fixed solids".into()));
        }
        if self.level.gravity.is_some_and(|gravity| !gravity.is_finite()) {
            return Err(LevelError::Invalid("the level's gravity is not finite".into()));
        }
        within_limit(self.level.smoke.len(), MAX_SMOKE, "volumes of smoke")?;
        self.level.smoke.iter().try_for_each(check_smoke)?;
        check_entities(&self.level.entities, self.level.models.len())
    }

    pub fn build(mut self) -> Result<Level, LevelError> {
        self.check()?;
        self.level.fingerprint = self.level.hash();
        Ok(self.level)
    }

    fn add_geometry(&mut self, geometry: MeshGeometry, contents: Contents) -> Result<SolidRange, LevelError> {
        let first = self.solid_count();
        let count = geometry.triangle_count();
        within_limit(first as usize + count as usize, MAX_SOLIDS, "solids")?;
        if self.model != 0 || count == 0 {
            return self.add_outlines(Shape::Triangle, geometry.triangles().filter_map(Outline::of_triangle), contents);
        }
        self.level.models[0] = self.level.models[0].union(geometry.bounds());
        let brushes_before = self.level.solids.len() as u32;
        self.level.meshes.push(TriangleMesh { first, brushes_before, contents, surface: self.surface, geometry });
        Ok(first..first + count)
    }

    fn add_outlines(
        &mut self,
        shape: Shape,
        outlines: impl IntoIterator<Item = Outline>,
        contents: Contents,
    ) -> Result<SolidRange, LevelError> {
        if contents.is_empty() {
            return Err(LevelError::Invalid("a solid needs some contents".into()));
        }
        let first = self.solid_count();
        let solids = self.level.solids.len();
        let sides = self.level.sides.len();
        let surface = self.surface;
        let bounds = self.level.models[self.model as usize];
        for outline in outlines {
            let outline_sides = outline.planes.into_iter().map(|plane| Side { plane, surface });
            if let Err(error) = self.add_solid(shape, outline_sides, outline.bounds, contents) {
                self.level.solids.truncate(solids);
                self.level.sides.truncate(sides);
                self.level.models[self.model as usize] = bounds;
                return Err(error);
            }
        }
        Ok(first..self.solid_count())
    }

    pub(super) fn set_partition(&mut self, partition: Partition, visibility: Visibility) {
        self.level.partition = partition;
        self.level.visibility = visibility;
    }

    pub(super) fn solid_count(&self) -> u32 {
        self.level.solid_count()
    }

    /// Adds a solid whose sides already include its bevel planes, as a map's brushes do.
    pub(super) fn add_solid(
        &mut self,
        shape: Shape,
        sides: impl ExactSizeIterator<Item = Side>,
        bounds: Bounds,
        contents: Contents,
    ) -> Result<(), LevelError> {
        within_limit(self.solid_count() as usize + 1, MAX_SOLIDS, "solids")?;
        let Level { solids, sides: all_sides, models, .. } = &mut self.level;
        within_limit(all_sides.len() + sides.len(), MAX_SIDES, "sides")?;
        let first = all_sides.len() as u32;
        all_sides.extend(sides);
        solids.push(Solid { model: self.model, shape, contents, bounds, sides: first..all_sides.len() as u32 });
        models[self.model as usize] = models[self.model as usize].union(bounds);
        Ok(())
    }
}

fn check_smoke(smoke: &Smoke) -> Result<(), LevelError> {
    smoke.check(MAX_COORDINATE).map_err(|fault| LevelError::Invalid(format!("a volume of smoke {fault}")))
}

pub(super) fn within_limit(count: usize, limit: usize, what: &'static str) -> Result<(), LevelError> {
    if count > limit { Err(LevelError::TooLarge { what, limit }) } else { Ok(()) }
}
