//! The work on one tile's ground that any worker can do: it only reads the level and the navigation.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::context::BuildContext;
use super::error::BuildError;
use super::lattice::Lattice;
use super::portals::polygonise;
use super::sampling::TileSampler;
use super::stamps::Stamps;
use crate::math::{Bounds, Vec3};
use crate::nav::baked::BakedTile;
use crate::nav::mesh::cell::Cell;
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::Link;
use crate::nav::mesh::packed_tile::{PackedTile, PatchList};
use crate::nav::mesh::tile::{TILE_SIZE, TileKey};
use crate::nav::mesh::tile_mesh::TileMesh;
use crate::nav::navigation::Navigation;
use crate::nav::profile::Profile;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum TileTask {
    /// From the geometry. A flooded level keeps only the floors that join its ground or enter one of these boxes.
    Sample(Vec<Bounds>),
    /// From a baked tile's bytes.
    Load(Arc<[u8]>),
}

/// The ground of each tile that has been stamped, as it was before.
pub type UnstampedTiles = BTreeMap<TileKey, Arc<PackedTile>>;

#[derive(Clone, Copy)]
pub struct TileInputs<'a> {
    pub navigation: &'a Navigation,
    pub stamps: &'a Stamps,
    pub unstamped: &'a UnstampedTiles,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TileSource {
    Sampled,
    Baked,
    #[default]
    Restamped,
}

#[derive(Default)]
pub struct BuiltTile {
    /// `None` if it has no ground.
    pub mesh: Option<TileMesh>,
    pub unstamped: Option<Arc<PackedTile>>,
    /// Where the geometry no longer has the ground that it had.
    pub lost: Vec<Bounds>,
    /// In a flooded level, the places just outside the tile to which its ground goes on.
    pub beyond: Vec<Vec3>,
    pub links: Vec<Link>,
    pub source: TileSource,
    pub work: usize,
}

/// One worker's memory, which is all that a build needs besides its result.
#[derive(Clone, Default)]
pub struct TileScratch {
    sampler: TileSampler,
    tile: Lattice,
}

impl TileInputs<'_> {
    /// Whether there is a cell within a step of this one, stamps aside.
    pub fn has_unstamped(&self, column: (i32, i32), z: f32) -> bool {
        let ground = &self.navigation.ground;
        match self.unstamped.get(&TileKey::of_column(column)) {
            Some(tile) => tile.column(column, z - ground.step, z + ground.step).next().is_some(),
            None => ground.cell_near(column, z).is_some(),
        }
    }

    /// A tile's ground, stamps aside.
    pub fn unstamped_tile(&self, key: TileKey) -> Option<Arc<PackedTile>> {
        self.unstamped.get(&key).cloned().or_else(|| packed_copy(&self.navigation.ground, key).map(Arc::new))
    }
}

fn packed_copy(ground: &Heightfield, key: TileKey) -> Option<PackedTile> {
    let pack = || {
        let cells: Vec<Cell> = ground.tile_cells(key).map(|(_, cell)| cell).collect();
        PatchList::pack(key, cells.iter().copied(), ground.step)
    };
    let list = ground.packed_tile(key).map(|tile| tile.list().clone()).or_else(|| ground.has_tile(key).then(pack))?;
    Some(PackedTile::new(list, ground.step))
}

impl TileScratch {
    /// Every floor of a tile.
    pub fn build_whole(&mut self, context: &BuildContext, key: TileKey) -> Result<Option<TileMesh>, BuildError> {
        self.sampler.sample(context, key)?;
        self.sampler.finish(context, key, &mut self.tile);
        Ok(self.mesh(key, &context.profile).map(|(mesh, _)| mesh))
    }

    /// The polygons for a tile's ground as it is.
    pub fn remesh(&mut self, ground: &PackedTile, profile: &Profile) -> Option<TileMesh> {
        self.unpack(ground, profile);
        self.mesh(ground.list().key(), profile).map(|(mesh, _)| mesh)
    }

    pub fn build(
        &mut self,
        context: &BuildContext,
        inputs: TileInputs,
        key: TileKey,
        task: &TileTask,
    ) -> Result<BuiltTile, BuildError> {
        let profile = &context.profile;
        let mut built = BuiltTile { work: 5, source: TileSource::Sampled, ..BuiltTile::default() };
        match task {
            TileTask::Sample(seeds) => self.sample(context, inputs, key, seeds, &mut built)?,
            TileTask::Load(bytes) => {
                const BYTES_PER_UNIT: usize = 128;
                const CELLS_PER_UNIT: usize = 32;
                let tile = BakedTile::decode(key, bytes, profile.spacing()).ok_or(BuildError::DamagedTile)?;
                built.work += bytes.len() / BYTES_PER_UNIT;
                built.source = TileSource::Baked;
                if let Some(old) =
                    inputs.unstamped_tile(key).filter(|old| !old.list().has_same_cells(&tile.mesh.ground))
                {
                    self.unpack(&PackedTile::new(tile.mesh.ground.clone(), inputs.navigation.ground.step), profile);
                    built.lost = self.lost_from(&old, &inputs.navigation.ground);
                    built.work += self.tile.cells.len() / CELLS_PER_UNIT;
                }
                built.mesh = Some(tile.mesh);
                built.links = tile.links;
            }
        }
        Ok(self.stamp(inputs, key, built))
    }

    /// From the ground that the tile has, with the stamps as they now are.
    pub fn restamp(&mut self, inputs: TileInputs, key: TileKey) -> BuiltTile {
        self.stamp(inputs, key, BuiltTile { work: 5, unstamped: inputs.unstamped_tile(key), ..BuiltTile::default() })
    }

    fn stamp(&mut self, inputs: TileInputs, key: TileKey, mut built: BuiltTile) -> BuiltTile {
        let profile = &inputs.navigation.profile;
        let stamps = inputs.stamps.for_tile(key);
        if let Some(mesh) = built.mesh.take_if(|_| !stamps.is_empty()) {
            built.unstamped = Some(Arc::new(PackedTile::new(mesh.ground, inputs.navigation.ground.step)));
        }
        if let Some(unstamped) = &built.unstamped {
            self.unpack(unstamped, profile);
            built.work += stamps.apply(key, &mut self.tile);
            self.mesh_into(key, profile, &mut built);
        }
        built
    }

    fn sample(
        &mut self,
        context: &BuildContext,
        inputs: TileInputs,
        key: TileKey,
        seeds: &[Bounds],
        built: &mut BuiltTile,
    ) -> Result<(), BuildError> {
        let navigation = inputs.navigation;
        built.work += self.sampler.sample(context, key)?;
        if navigation.is_flooded {
            self.sampler.keep_connected(|point, cell| {
                seeds.iter().any(|seed| seed.contains(point)) || inputs.has_unstamped(cell.column(), cell.z)
            });
            built.beyond.extend(self.sampler.beyond(key).map(|cell| navigation.ground.place(cell.column(), cell.z)));
        }
        built.work += self.sampler.finish(context, key, &mut self.tile);
        if self.tile.cells.is_empty() {
            built.lost.extend(navigation.ground.has_tile(key).then(|| key.bounds(self.tile.spacing)));
        } else if let Some(old) = inputs.unstamped_tile(key) {
            built.lost = self.lost_from(&old, &navigation.ground);
        }
        self.mesh_into(key, &context.profile, built);
        Ok(())
    }

    /// Boxes round the cells of the old ground that the new lacks, each a run along a row or a stack of like runs.
    fn lost_from(&self, old: &PackedTile, ground: &Heightfield) -> Vec<Bounds> {
        let margin = Vec3::new(0.5 * ground.spacing, 0.5 * ground.spacing, ground.step);
        let mut lost: Vec<Bounds> = Vec::new();
        let merge = |boxes: &mut Vec<Bounds>, next: Bounds, across: usize| {
            let fits = |last: &&mut Bounds| {
                let is_in_line = (last.min[across], last.max[across]) == (next.min[across], next.max[across]);
                is_in_line && last.grown(margin * 0.1).overlaps(next)
            };
            match boxes.last_mut().filter(fits) {
                Some(last) => *last = last.union(next),
                None => boxes.push(next),
            }
        };
        let mut runs = Vec::new();
        old.visit_cells(|cell| {
            if self.tile.at(cell.column(), cell.z).is_none() {
                let point = ground.place(cell.column(), cell.z);
                merge(&mut runs, Bounds::new(point, point).grown(margin), 1);
            }
        });
        runs.into_iter().for_each(|run| merge(&mut lost, run, 0));
        lost
    }

    fn unpack(&mut self, ground: &PackedTile, profile: &Profile) {
        let scale = (profile.spacing(), Heightfield::step_for(profile));
        self.tile.reset(ground.list().key().first_column(), TILE_SIZE, scale);
        ground.visit_cells(|cell| self.tile.push(cell));
        self.tile.connect();
    }

    fn mesh_into(&mut self, key: TileKey, profile: &Profile, built: &mut BuiltTile) {
        if let Some((mesh, work)) = self.mesh(key, profile) {
            built.mesh = Some(mesh);
            built.work += work;
        }
    }

    fn mesh(&mut self, key: TileKey, profile: &Profile) -> Option<(TileMesh, usize)> {
        if self.tile.cells.is_empty() {
            return None;
        }
        let (polygons, work) = polygonise(key, &mut self.tile, profile);
        let ground = PatchList::pack(key, self.tile.cells.iter().map(|it| it.cell), self.tile.step);
        Some((TileMesh { ground, polygons }, work))
    }
}
