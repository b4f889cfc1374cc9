//! What a host stamps on a tile's ground before it is made into polygons: obstacles are cut out, areas are marked, and
//! baked ground is trimmed to the sections that are loaded.

use std::collections::{BTreeMap, VecDeque};

use super::lattice::Lattice;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::borders::CellGrid;
use crate::nav::mesh::cell::{CellId, MAX_CLEARANCE};
use crate::nav::mesh::link::Link;
use crate::nav::mesh::prism::Prism;
use crate::nav::mesh::shape_index::{IndexedShape, ShapeIndex, at_any_height};
use crate::nav::mesh::tile::{TILE_SIZE, TileKey};

/// A cut lowers clearances this many cells into the next tile: as far as a walk over the ground trusts them to skip.
const CUT_REACH: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Stamp {
    Cut,
    /// Where marks overlap, the highest kind holds.
    Mark(u8),
}

/// The space that a section fills.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct SectionExtent {
    pub bounds: Bounds,
    pub is_baked: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Stamps {
    spacing: f32,
    pub shapes: ShapeIndex<Stamp>,
    pub sections: BTreeMap<u32, SectionExtent>,
    /// Of the level's own solids.
    pub level: Bounds,
}

/// The stamps that bear on one tile.
pub struct TileStamps<'a> {
    shapes: Vec<&'a IndexedShape<Stamp>>,
    /// If there are any, the ground outside all of them is dropped.
    loaded: Vec<Bounds>,
}

impl Stamps {
    pub fn new(spacing: f32) -> Self {
        Self { spacing, shapes: ShapeIndex::new(spacing), sections: BTreeMap::new(), level: Bounds::EMPTY }
    }

    /// The ground that a shape bears on.
    pub fn reach(&self, prism: &Prism, stamp: Stamp) -> Bounds {
        prism.bounds.grown(Vec3::splat(if stamp == Stamp::Cut { CUT_REACH * self.spacing } else { 0.0 }))
    }

    pub fn cuts(&self, point: Vec3) -> bool {
        self.shapes
            .near(Bounds::new(point, point))
            .any(|shape| shape.value == Stamp::Cut && shape.prism.contains(point))
    }

    pub fn cuts_link(&self, link: &Link) -> bool {
        let is_cut = |from: Vec3, to: Vec3| {
            self.shapes.along(from, to).any(|shape| shape.value == Stamp::Cut && shape.prism.is_crossed(from, to))
        };
        !self.shapes.is_empty() && link.any_piece(is_cut)
    }

    pub fn sections_over(&self, key: TileKey) -> impl Iterator<Item = &SectionExtent> {
        let tile = key.bounds(self.spacing);
        self.sections.values().filter(move |section| section.bounds.overlaps(tile))
    }

    pub fn for_tile(&self, key: TileKey) -> TileStamps<'_> {
        let tile = key.bounds(self.spacing);
        let near = self.shapes.near(tile.grown(Vec3::splat(CUT_REACH * self.spacing)));
        let mut shapes: Vec<_> = near.filter(|shape| self.reach(&shape.prism, shape.value).overlaps(tile)).collect();
        shapes.sort_unstable_by_key(|shape| shape.key);
        shapes.dedup_by_key(|shape| shape.key);
        let mut loaded = Vec::new();
        if self.sections_over(key).any(|section| section.is_baked) {
            let boxes = self.sections_over(key).map(|section| section.bounds).chain([self.level]);
            // Grown, so that sections which meet leave no column between them.
            loaded.extend(boxes.map(|bounds| at_any_height(bounds.grown(Vec3::splat(0.5 * self.spacing)))));
            if self.covers(&loaded, key) {
                loaded.clear();
            }
        }
        TileStamps { shapes, loaded }
    }

    fn covers(&self, boxes: &[Bounds], key: TileKey) -> bool {
        let tile = key.bounds(self.spacing);
        let (x, y) = key.first_column();
        let is_covered = |(x, y): (i32, i32)| {
            boxes.iter().any(|bounds| bounds.contains(Vec3::new(x as f32, y as f32, 0.0) * self.spacing))
        };
        boxes.iter().any(|bounds| bounds.contains(tile.min) && bounds.contains(tile.max))
            || (y..y + TILE_SIZE).all(|y| (x..x + TILE_SIZE).all(|x| is_covered((x, y))))
    }
}

impl TileStamps<'_> {
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.loaded.is_empty()
    }

    /// Changes a tile's cells, and returns the work done.
    pub fn apply(&self, key: TileKey, tile: &mut Lattice) -> usize {
        const CELLS_PER_UNIT: usize = 64;
        let mut dropped = Vec::new();
        let mut front = VecDeque::new();
        let mut visited = 0;
        for shape in &self.shapes {
            visited += stamp_shape(key, tile, shape, &mut dropped, &mut front);
        }
        // An edge of the loaded ground is as deadly as the edge of the world.
        let mut unloaded = Vec::new();
        for (id, it) in (0..).zip(if self.loaded.is_empty() { &[][..] } else { &tile.cells }) {
            unloaded.extend((!self.loaded.iter().any(|bounds| bounds.contains(tile.point_of(&it.cell)))).then_some(id));
        }
        let mut is_gone = vec![false; tile.cells.len()];
        dropped.iter().chain(&unloaded).for_each(|id| is_gone[*id as usize] = true);
        for (gone, safety) in [(dropped, MAX_CLEARANCE), (unloaded, 0)] {
            for id in gone {
                for next in tile.cells[id as usize]
                    .neighbours
                    .into_iter()
                    .filter(|next| is_gone.get(*next as usize) == Some(&false))
                {
                    let cell = &mut tile.cells[next as usize].cell;
                    cell.safety = cell.safety.min(safety);
                    cell.room = 0;
                    front.push_back(next);
                }
            }
        }
        tile.spread_clearance(front);
        let mut is_gone = is_gone.into_iter();
        tile.cells.retain(|_| is_gone.next() == Some(false));
        tile.connect();
        (visited + tile.cells.len()) / CELLS_PER_UNIT
    }
}

/// Marks cells or lists them as dropped. A cut beyond the border lowers the clearance of the cells along it, which go in
/// `front`. Returns how many columns it looked at.
fn stamp_shape(
    key: TileKey,
    tile: &mut Lattice,
    shape: &IndexedShape<Stamp>,
    dropped: &mut Vec<CellId>,
    front: &mut VecDeque<CellId>,
) -> usize {
    let (first_x, first_y) = key.first_column();
    let reach = shape.prism.bounds.grown(Vec3::splat(CUT_REACH * tile.spacing));
    let range = |axis: usize, first: i32| {
        let column = |at: f32| libm::floorf(at / tile.spacing) as i32;
        column(reach.min[axis]).max(first)..(column(reach.max[axis]).saturating_add(1)).min(first + TILE_SIZE)
    };
    let [across, along] = [range(0, first_x), range(1, first_y)];
    for (x, y) in along.clone().flat_map(|y| across.clone().map(move |x| (x, y))) {
        let is_at_border = [x - first_x, y - first_y].iter().any(|at| *at == 0 || *at == TILE_SIZE - 1);
        for id in tile.column((x, y)) {
            let point = tile.point_of(tile.get(id));
            let spacing = tile.spacing;
            let it = &mut tile.cells[id as usize];
            match (shape.value, shape.prism.contains(point)) {
                (Stamp::Mark(kind), true) => it.kind = it.kind.max(kind),
                (Stamp::Cut, true) => dropped.push(id),
                (Stamp::Cut, false) if is_at_border && shape.prism.spans(point.z) => {
                    it.cell.room = it.cell.room.min((shape.prism.distance(point) / spacing) as u8);
                    front.push_back(id);
                }
                _ => {}
            }
        }
    }
    across.len() * along.len()
}
