//! Saves and loads built navigation, so that a level need not be built twice. Loaded bytes are untrusted and validated.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mesh::heightfield::{Cell, Heightfield, MAX_CLEARANCE};
use super::mesh::item_site::{Access, ItemSite};
use super::mesh::link::{Link, SurfaceKind};
use super::mesh::navmesh::{Edge, NavMesh, Polygon};
use super::mesh::point::PolygonId;
use super::navigation::Navigation;
use super::profile::Profile;
use super::routing::table::FlowFieldTable;
use crate::level::{Level, MAX_COORDINATE};
use crate::math::Vec3;

pub(super) const MAGIC: &[u8; 8] = b"RINGNAV\0";
/// Raise it whenever the layout changes, or the build would give another result.
const VERSION: u32 = 6;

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
    cells: Cow<'a, [Cell]>,
    polygons: Cow<'a, [Polygon]>,
    portals: Vec<Edge>,
    links: Cow<'a, [Link]>,
    items: Cow<'a, [ItemSite]>,
    starts: Cow<'a, [PolygonId]>,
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

impl Navigation {
    /// Equal for two builds exactly when one can stand in for the other. It suits a file name.
    ///
    /// It hashes the profile's `Debug` text, so renaming a type or a field there makes saved caches stale.
    pub fn cache_key(level: &Level, profile: &Profile) -> u64 {
        let recipe = format!("{VERSION} {} {profile:?}", env!("CARGO_PKG_VERSION"));
        crate::math::Rng::new(level.fingerprint(), crc32fast::hash(recipe.as_bytes()).into()).bits()
    }

    pub fn to_bytes(&self, level: &Level) -> Vec<u8> {
        let stored = CacheContents {
            cells: Cow::Borrowed(&self.ground.cells),
            polygons: Cow::Borrowed(&self.mesh.polygons),
            portals: self.mesh.portals().collect(),
            links: Cow::Borrowed(&self.mesh.links),
            items: Cow::Borrowed(&self.items),
            starts: Cow::Borrowed(&self.starts),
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
        let mesh = NavMesh::new(stored.polygons.into_owned(), stored.portals, stored.links.into_owned());
        if !stored.table.fits(&mesh) {
            return Err(CacheError::Damaged);
        }
        let navigation =
            Self::new(profile.clone(), Arc::new(ground), mesh, stored.items.into_owned(), stored.starts.into_owned());
        Ok(Self { table: stored.table.into_owned(), ..navigation })
    }
}

impl CacheContents<'_> {
    /// Whether every position is within the world, and every time, cost and count is plausible.
    fn has_sound_numbers(&self) -> bool {
        let place = |point: Vec3| point.abs().cmple(Vec3::splat(4.0 * MAX_COORDINATE)).all();
        let amount = |number: f32| (0.0..=1e9).contains(&number);
        let footing =
            |footing: SurfaceKind| if let SurfaceKind::Deck { origin, .. } = footing { place(origin) } else { true };
        let cell = |cell: &Cell| place(Vec3::Z * cell.z) && cell.room.max(cell.safety) <= MAX_CLEARANCE;
        let polygon = |it: &Polygon| {
            [it.center, it.bounds.min, it.bounds.max].iter().chain(&it.outline).all(|point| place(*point))
                && amount(it.pace)
                && footing(it.footing)
        };
        let link = |it: &Link| {
            let optional = it.catch.into_iter().chain(it.control.map(|control| control.target));
            [it.from, it.edge, it.apex, it.to].into_iter().chain(optional).all(place)
                && [it.seconds, it.damage, it.cost, it.coast_ms as f32].into_iter().all(amount)
                && [it.leaves, it.reaches].into_iter().all(footing)
        };
        let covered: u64 = self.polygons.iter().map(|polygon| u64::from(polygon.cells)).sum();
        self.cells.iter().all(cell)
            && covered <= self.cells.len() as u64
            && self.polygons.iter().all(polygon)
            && self.portals.iter().all(|portal| place(portal.left) && place(portal.right))
            && self.links.iter().all(link)
            && self.items.iter().all(|item| place(item.position))
            && self.items.iter().all(|item| !matches!(item.access, Access::Stand { point, .. } if !place(point)))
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
            && self.portals.iter().all(|portal| polygon(portal.from) && polygon(portal.to) && portal.link.is_none())
            && self.links.iter().all(|link| {
                polygon(link.from_polygon) && polygon(link.to_polygon) && footing(link.leaves) && footing(link.reaches)
            })
            && self.items.len() == entities.items.len()
            && self.items.iter().all(item)
            && self.starts.iter().all(|id| polygon(*id))
    }
}
