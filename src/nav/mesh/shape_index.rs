//! A set of prisms that can be searched by place: a spatial hash over tiles.

use rustc_hash::FxHashMap;

use super::prism::Prism;
use super::tile::{TILE_SIZE, TileKey, TileRange};
use crate::math::{Bounds, Vec3};

/// A shape over more tiles than this is kept out of the grid, and always looked at.
const MAX_TILES: usize = 36;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct IndexedShape<T> {
    pub key: u32,
    pub prism: Prism,
    pub value: T,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ShapeIndex<T> {
    spacing: f32,
    shapes: Vec<IndexedShape<T>>,
    position_of: FxHashMap<u32, u32>,
    /// Positions in `shapes`, with the bounds, so that most are ruled out without being fetched.
    grid: FxHashMap<TileKey, Vec<(Bounds, u32)>>,
    large: Vec<(Bounds, u32)>,
}

impl<T> ShapeIndex<T> {
    /// `spacing` is the heightfield's.
    pub fn new(spacing: f32) -> Self {
        Self {
            spacing,
            shapes: Vec::new(),
            position_of: FxHashMap::default(),
            grid: FxHashMap::default(),
            large: Vec::new(),
        }
    }

    pub fn all(&self) -> &[IndexedShape<T>] {
        &self.shapes
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub fn get(&self, key: u32) -> Option<&IndexedShape<T>> {
        self.position_of.get(&key).map(|position| &self.shapes[*position as usize])
    }

    fn change_lists(&mut self, bounds: Bounds, mut change: impl FnMut(&mut Vec<(Bounds, u32)>)) {
        let tiles = TileRange::under(bounds, self.spacing);
        if tiles.count() > MAX_TILES {
            return change(&mut self.large);
        }
        tiles.keys().for_each(|key| change(self.grid.entry(key).or_default()));
    }

    /// The key must not be in use.
    pub fn insert(&mut self, key: u32, prism: Prism, value: T) {
        let entry = (prism.bounds, self.shapes.len() as u32);
        self.change_lists(prism.bounds, |list| list.push(entry));
        self.position_of.insert(key, entry.1);
        self.shapes.push(IndexedShape { key, prism, value });
    }

    pub fn remove(&mut self, key: u32) -> Option<IndexedShape<T>> {
        let position = self.position_of.remove(&key)?;
        let removed = self.shapes.swap_remove(position as usize);
        self.change_lists(removed.prism.bounds, |list| list.retain(|(_, other)| *other != position));
        if let Some(moved) = self.shapes.get(position as usize) {
            let last = self.shapes.len() as u32;
            self.position_of.insert(moved.key, position);
            self.change_lists(moved.prism.bounds, |list| {
                list.iter_mut().filter(|(_, other)| *other == last).for_each(|(_, other)| *other = position)
            });
        }
        Some(removed)
    }

    /// The shapes whose bounds overlap these. One may come more than once.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = &IndexedShape<T>> {
        let tiles = (!self.is_empty()).then(|| TileRange::under(bounds, self.spacing));
        let listed = tiles.into_iter().flat_map(TileRange::keys).filter_map(|key| self.grid.get(&key)).flatten();
        let overlapping = self.large.iter().chain(listed).filter(move |(own, _)| own.overlaps(bounds));
        overlapping.map(|(_, position)| &self.shapes[*position as usize])
    }

    /// The shapes at any height whose bounds a segment may pass over, a tile's length of it at a time.
    pub fn along(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = &IndexedShape<T>> {
        let length = (to - from).truncate().length() / (self.spacing * TILE_SIZE as f32);
        let pieces = if self.is_empty() { 0 } else { length as u32 + 1 };
        let at = move |piece: u32| from.lerp(to, piece as f32 / pieces as f32);
        (0..pieces).flat_map(move |piece| self.near(at_any_height(Bounds::around([at(piece), at(piece + 1)]))))
    }
}

/// The box extended without limit up and down.
pub fn at_any_height(bounds: Bounds) -> Bounds {
    Bounds::new(bounds.min.with_z(f32::MIN), bounds.max.with_z(f32::MAX))
}
