//! Finds the portals where a tile's polygons meet, and merges sliver polygons along the walls into their neighbours.

use super::lattice::Lattice;
use super::polygons;
use crate::math::Vec3;
use crate::nav::mesh::borders::{self, BorderPair, CellGrid};
use crate::nav::mesh::cell::{CellId, NEIGHBOURS};
use crate::nav::mesh::navmesh::{Edge, Polygon};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::tile::{TILE_SIZE, TileKey};
use crate::nav::mesh::tile_mesh::TilePolygons;
use crate::nav::profile::Profile;

/// A sliver is merged away if it is on average no deeper than this many cells.
const SLIVER_DEPTH: f32 = 1.6;
/// A polygon of more cells than this is never a sliver.
const SLIVER_CELLS: u32 = 64;
/// A sliver may be merged though it meets another polygon, or the tile's border, over this many cells.
const SLIVER_CONTACT: usize = 3;

/// Makes a tile's polygons and portals, labels its cells, and returns the work done too.
pub fn polygonise(key: TileKey, tile: &mut Lattice, profile: &Profile) -> (TilePolygons, usize) {
    const CELLS_PER_UNIT: usize = 32;
    const POLYGON_WORK: usize = 4;
    let mut polygons = polygons::cover(tile, profile);
    let work = tile.cells.len() / CELLS_PER_UNIT + POLYGON_WORK * polygons.len();
    let mut pairs = Vec::new();
    for (id, it) in (0..).zip(&tile.cells) {
        for next in
            (0..2).filter_map(|side| tile.beside(id, side)).filter(|next| tile.get(*next).polygon != it.cell.polygon)
        {
            pairs.push(BorderPair::new(tile, (id, it.cell), (next, *tile.get(next))));
        }
    }
    let mut leaving = vec![Vec::new(); polygons.len()];
    borders::join_pairs(tile, &mut pairs, |portal| leaving[portal.from as usize].push(portal));
    let mut on_border = vec![Vec::new(); polygons.len()];
    for id in border_cells(key, tile) {
        on_border[tile.get(id).polygon as usize].push(tile.point_of(tile.get(id)));
    }
    let new_ids = merge_slivers(&mut polygons, &mut leaving, &mut on_border, tile.spacing);
    tile.cells.iter_mut().for_each(|it| it.cell.polygon = new_ids[it.cell.polygon as usize]);
    (TilePolygons { polygons, portals: leaving.into_iter().flatten().collect() }, work)
}

fn border_cells(key: TileKey, tile: &Lattice) -> impl Iterator<Item = CellId> {
    let (x, y) = key.first_column();
    let last = TILE_SIZE - 1;
    let corners = [(x, y), (x + last, y), (x + last, y + last), (x, y + last)];
    let sides = corners.into_iter().zip(NEIGHBOURS);
    sides.flat_map(move |((x, y), (dx, dy))| (0..last).flat_map(move |at| tile.column((x + dx * at, y + dy * at))))
}

/// Removes the slivers that no route needs. Returns each old polygon's new id, or that of the one it was merged into.
fn merge_slivers(
    polygons: &mut Vec<Polygon>,
    leaving: &mut Vec<Vec<Edge>>,
    on_border: &mut [Vec<Vec3>],
    spacing: f32,
) -> Vec<PolygonId> {
    let mut new_ids: Vec<PolygonId> = (0..polygons.len() as PolygonId).collect();
    let mut slivers = new_ids.clone();
    slivers.retain(|id| (1..=SLIVER_CELLS).contains(&polygons[*id as usize].cells));
    slivers.sort_by_key(|id| polygons[*id as usize].cells);
    for id in slivers {
        let Some(merge_target) = merge_target_of(id, polygons, leaving, on_border, spacing) else {
            continue;
        };
        let adopted = std::mem::take(&mut on_border[id as usize]);
        on_border[merge_target as usize].extend(adopted);
        for edge in std::mem::take(&mut leaving[id as usize]) {
            leaving[edge.to as usize].retain(|back| back.to != id);
        }
        polygons[merge_target as usize].cells += polygons[id as usize].cells;
        polygons[merge_target as usize].bounds =
            polygons[merge_target as usize].bounds.union(polygons[id as usize].bounds);
        new_ids[id as usize] = merge_target;
    }
    let kept = |id: usize| new_ids[id] as usize == id;
    let numbers: Vec<PolygonId> =
        (0..new_ids.len()).scan(0, |next, id| Some(std::mem::replace(next, *next + u32::from(kept(id))))).collect();
    let mut ids = 0..;
    polygons.retain(|_| ids.next().is_some_and(kept));
    ids = 0..;
    leaving.retain(|_| ids.next().is_some_and(kept));
    for edge in leaving.iter_mut().flatten() {
        edge.from = numbers[edge.from as usize];
        edge.to = numbers[edge.to as usize];
    }
    let final_id = |mut id: usize| {
        while !kept(id) {
            id = new_ids[id] as usize;
        }
        numbers[id]
    };
    (0..new_ids.len()).map(final_id).collect()
}

/// The neighbour that can take a sliver's cells, if its other neighbours meet each other without it.
fn merge_target_of(
    id: PolygonId,
    polygons: &[Polygon],
    leaving: &[Vec<Edge>],
    on_border: &[Vec<Vec3>],
    spacing: f32,
) -> Option<PolygonId> {
    let sliver = &polygons[id as usize];
    let portals = &leaving[id as usize];
    let width = |edge: &Edge| edge.left.distance(edge.right) / spacing + 1.0;
    let widest = portals.iter().max_by(|a, b| width(a).total_cmp(&width(b)))?;
    let merge_target = &polygons[widest.to as usize];
    let is_alike = |other: &Polygon| (other.area, other.kind) == (sliver.area, sliver.kind);
    let alike = portals.iter().all(|edge| is_alike(&polygons[edge.to as usize]));
    // The target gets the sliver's portals to the next tile, which must only lengthen one of its own.
    let contact = &on_border[id as usize];
    let adjoins = |point: &Vec3| {
        on_border[widest.to as usize].iter().any(|own| (*own - *point).truncate().length() < 1.2 * spacing)
    };
    let border_stays_straight = contact.is_empty() || (contact.len() <= SLIVER_CONTACT && contact.iter().any(adjoins));
    let shallow = sliver.cells as f32 <= SLIVER_DEPTH * width(widest) || sliver.cells <= 4;
    let in_the_open = portals.iter().all(|edge| edge.walled == [false; 2]);
    let meets_target = |edge: &Edge| {
        let meets = |back: &Edge| back.to == widest.to && width(back) > 2.0;
        edge.to == widest.to || (width(edge) <= SLIVER_CONTACT as f32 && leaving[edge.to as usize].iter().any(meets))
    };
    (alike
        && shallow
        && border_stays_straight
        && !in_the_open
        && merge_target.cells > sliver.cells
        && portals.iter().all(meets_target))
    .then_some(widest.to)
}
