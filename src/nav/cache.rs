//! Saves and loads built navigation, so that a level need not be built twice. Loaded bytes are untrusted and validated.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mesh::area::AREA_KINDS;
use super::mesh::cell::{Cell, MAX_CLEARANCE, NONE};
use super::mesh::heightfield::Heightfield;
use super::mesh::item_site::{Access, ItemSite};
use super::mesh::link::{Link, SurfaceKind};
use super::mesh::navmesh::{Edge, LinkState, NavMesh, Polygon};
use super::mesh::packed_tile::PatchList;
use super::mesh::point::{NavPoint, PolygonId};
use super::navigation::Navigation;
use super::profile::Profile;
use super::routing::table::FlowFieldTable;
use crate::level::{Level, MAX_COORDINATE};
use crate::math::Vec3;

pub(super) const MAGIC: &[u8; 8] = b"RINGNAV\0";
/// Raise it whenever the layout changes, or the build would give another result.
const VERSION: u32 = 12;
/// No position in a sound cache is farther from the origin along any axis.
pub(super) const MAX_POSITION: f32 = 4.0 * MAX_COORDINATE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CacheError {
    #[error("these bytes are not a navigation cache")]
    Foreign,
    #[error("the navigation cache was made for another level, other rules or another version of Ringer")]
    Stale,
    #[error("the navigation cache is cut or damaged")]
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct CacheContents<'a> {
    is_flooded: bool,
    cells: Vec<Cell>,
    tiles: Vec<Cow<'a, PatchList>>,
    polygons: Cow<'a, [Polygon]>,
    portals: Vec<Edge>,
    links: Cow<'a, [Link]>,
    link_states: Cow<'a, [LinkState]>,
    items: Cow<'a, [ItemSite]>,
    starts: Vec<(PolygonId, Vec3)>,
    table: Cow<'a, FlowFieldTable>,
}

/// The magic number and the key, then the body that `append` adds to those, then a checksum.
pub(super) fn seal(key: u64, append: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = append([*MAGIC, key.to_le_bytes()].concat());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The body of what [`seal`] made with this key.
pub(super) fn unseal(key: u64, bytes: &[u8]) -> Result<&[u8], CacheError> {
    if !bytes.starts_with(MAGIC) {
        return Err(if MAGIC.starts_with(bytes) { CacheError::Damaged } else { CacheError::Foreign });
    }
    let (body, sum) = bytes.split_last_chunk().ok_or(CacheError::Damaged)?;
    let intact = crc32fast::hash(body) == u32::from_le_bytes(*sum);
    let (sealed_key, body) =
        body.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).filter(|_| intact).ok_or(CacheError::Damaged)?;
    if u64::from_le_bytes(*sealed_key) == key { Ok(body) } else { Err(CacheError::Stale) }
}

pub(super) fn key_for(fingerprint: u64, profile: &Profile) -> u64 {
    let recipe = format!("{VERSION} {} {profile:?}", env!("CARGO_PKG_VERSION"));
    crate::math::Rng::new(fingerprint, crc32fast::hash(recipe.as_bytes()).into()).bits()
}

impl Navigation {
    /// Equal for two builds exactly when one can stand in for the other. It suits a file name.
    ///
    /// It hashes the profile's `Debug` text, so renaming a type or a field there makes saved caches stale.
    pub fn cache_key(level: &Level, profile: &Profile) -> u64 {
        key_for(level.fingerprint(), profile)
    }

    pub fn to_bytes(&self, level: &Level) -> Vec<u8> {
        let stored = CacheContents {
            is_flooded: self.is_flooded,
            cells: self.ground.listed_cells().copied().collect(),
            tiles: self.ground.packed_tiles().map(|tile| Cow::Borrowed(tile.list())).collect(),
            polygons: Cow::Borrowed(&self.mesh.polygons),
            portals: self.mesh.portals().collect(),
            links: Cow::Borrowed(&self.mesh.links),
            link_states: Cow::Borrowed(&self.mesh.link_states),
            items: Cow::Borrowed(&self.items),
            starts: self.starts.iter().map(|start| (start.polygon, start.point)).collect(),
            table: Cow::Borrowed(&self.table),
        };
        seal(Self::cache_key(level, &self.profile), |header| {
            postcard::to_extend(&stored, header).expect("a vector always has room")
        })
    }

    pub fn from_bytes(level: &Level, profile: &Profile, bytes: &[u8]) -> Result<Self, CacheError> {
        let body = unseal(Self::cache_key(level, profile), bytes)?;
        let stored: CacheContents = postcard::from_bytes(body)
            .ok()
            .filter(|stored: &CacheContents| stored.fits(level) && stored.has_sound_numbers())
            .ok_or(CacheError::Damaged)?;
        let mut ground = Heightfield::for_level(level, profile);
        if !stored.cells.iter().all(|cell| ground.insert(*cell).is_some() && !ground.is_too_large()) {
            return Err(CacheError::Damaged);
        }
        for tile in stored.tiles {
            if ground.has_tile(tile.key()) || !ground.has_room_for(&tile) {
                return Err(CacheError::Damaged);
            }
            ground.set_tile(tile.into_owned());
        }
        let links = stored.links.into_owned();
        let states = stored.link_states.into_owned();
        let mesh = NavMesh::with_link_states(stored.polygons.into_owned(), stored.portals, links, states);
        if !stored.table.fits(&mesh) {
            return Err(CacheError::Damaged);
        }
        let starts = stored.starts.into_iter().map(|(polygon, point)| NavPoint { polygon, point }).collect();
        let sites = (stored.items.into_owned(), starts);
        let navigation = Self::new(profile.clone(), Arc::new(ground), mesh, sites, stored.is_flooded);
        Ok(Self { table: Arc::new(stored.table.into_owned()), ..navigation })
    }
}

fn is_sound_point(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_POSITION)).all()
}

fn is_sound_amount(number: f32) -> bool {
    (0.0..=1e9).contains(&number)
}

fn is_sound_footing(footing: SurfaceKind) -> bool {
    if let SurfaceKind::Deck { origin, .. } = footing { is_sound_point(origin) } else { true }
}

pub(super) fn is_sound_polygon(it: &Polygon) -> bool {
    [it.center, it.bounds.min, it.bounds.max].iter().chain(&it.outline).copied().all(is_sound_point)
        && is_sound_amount(it.pace)
        && is_sound_footing(it.footing)
        && usize::from(it.kind) < AREA_KINDS
}

/// `polygons` is how many there are.
pub(super) fn is_sound_portal(it: &Edge, polygons: usize) -> bool {
    is_sound_point(it.left) && is_sound_point(it.right) && (it.from.max(it.to) as usize) < polygons && it.link.is_none()
}

pub(super) fn is_sound_link(it: &Link) -> bool {
    let optional = it.catch.into_iter().chain(it.control.map(|control| control.target));
    [it.from, it.edge, it.apex, it.to].into_iter().chain(optional).all(is_sound_point)
        && [it.seconds, it.damage, it.cost, it.coast_ms as f32].into_iter().all(is_sound_amount)
        && [it.leaves, it.reaches].into_iter().all(is_sound_footing)
        && (0.0..1.0).contains(&it.jump_reserve)
        && it.facing.length_squared() < 1.1
}

impl CacheContents<'_> {
    /// Whether every position is within the world, and every time, cost and count is plausible.
    fn has_sound_numbers(&self) -> bool {
        let cell = |cell: &Cell| is_sound_point(Vec3::Z * cell.z) && cell.room.max(cell.safety) <= MAX_CLEARANCE;
        let covered: u64 = self.polygons.iter().map(|polygon| u64::from(polygon.cells)).sum();
        let packed: u64 = self.tiles.iter().map(|tile| tile.index_count() as u64).sum();
        let stands_soundly =
            |item: &ItemSite| !matches!(item.access, Access::Stand { point, .. } if !is_sound_point(point));
        self.cells.iter().all(cell)
            && self.tiles.iter().all(|tile| tile.is_sound(self.polygons.len(), MAX_POSITION))
            && covered <= self.cells.len() as u64 + packed
            && self.polygons.iter().all(is_sound_polygon)
            && self.portals.iter().all(|portal| is_sound_portal(portal, self.polygons.len()))
            && self.links.iter().all(is_sound_link)
            && self.items.iter().all(|item| is_sound_point(item.position) && stands_soundly(item))
            && self.starts.iter().all(|(_, point)| is_sound_point(*point))
    }

    /// Whether every index is in range.
    fn fits(&self, level: &Level) -> bool {
        let entities = level.entities();
        let polygon = |id: PolygonId| (id as usize) < self.polygons.len();
        let footing = |footing: SurfaceKind| match footing {
            SurfaceKind::Pad(index) => index < entities.pads.len(),
            SurfaceKind::Teleporter(index) => index < entities.teleporters.len(),
            SurfaceKind::Deck { model, .. } => entities.movers.iter().any(|mover| mover.model == model),
            SurfaceKind::Floor => true,
        };
        let item = |item: &ItemSite| match item.access {
            Access::Stand { polygon: id, .. } => polygon(id),
            Access::Catch(link) => (link as usize) < self.links.len(),
            Access::Blocked(_) => true,
        };
        self.cells.iter().all(|cell| polygon(cell.polygon))
            && self.polygons.iter().all(|polygon| footing(polygon.footing))
            && self.link_states.len() == self.links.len()
            && self.links.iter().all(|link| {
                polygon(link.from_polygon) && polygon(link.to_polygon) && footing(link.leaves) && footing(link.reaches)
            })
            && self.items.len() == entities.items.len()
            && self.items.iter().all(item)
            && self.starts.iter().all(|(id, _)| *id == NONE || polygon(*id))
    }
}
