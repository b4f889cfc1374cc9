//! Baked navigation: the tiles of one section of a world, saved so that a host can stream them in without building them.
//! Loaded bytes are untrusted and validated.

use serde::{Deserialize, Serialize};

use super::cache::{self, CacheError, MAX_POSITION};
use super::mesh::link::{Link, SurfaceKind};
use super::mesh::navmesh::Polygon;
use super::mesh::tile::{TileKey, TileRange};
use super::mesh::tile_mesh::TileMesh;
use super::mesh::travel::Travel;
use super::profile::Profile;
use crate::math::Bounds;

/// In place of a level's fingerprint, so that neither kind of file is taken for the other.
const ANY_LEVEL: u64 = 0;

#[derive(Serialize, Deserialize)]
pub struct BakedTile {
    pub mesh: TileMesh,
    /// Those that take off in the tile, if [`can_bake`] them.
    pub links: Vec<Link>,
}

/// A section's navigation for one profile. Each tile stays encoded until its turn comes to be put in.
#[derive(Clone, Debug)]
pub struct BakedSection<'a> {
    pub bounds: Bounds,
    pub tiles: Vec<(TileKey, &'a [u8])>,
}

/// Links that involve a level's entities are found again after loading, since a section may go into any level.
pub fn can_bake(link: &Link) -> bool {
    [link.leaves, link.reaches] == [SurfaceKind::Floor; 2]
        && link.catch.is_none()
        && link.control.is_none()
        && (link.travel.is_leap() || matches!(link.travel, Travel::Walk | Travel::Swim | Travel::Drop | Travel::Climb))
}

fn key_of(profile: &Profile) -> u64 {
    cache::key_for(ANY_LEVEL, &Profile { absent: Vec::new(), ..profile.clone() })
}

fn append(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("a vector always has room")
}

/// Appends one profile's tiles to a baked section's bytes.
pub fn append_section(bytes: &mut Vec<u8>, profile: &Profile, bounds: Bounds, tiles: impl Iterator<Item = BakedTile>) {
    let tiles: Vec<(TileKey, Vec<u8>)> =
        tiles.map(|tile| (tile.mesh.ground.key(), append(&tile, Vec::new()))).collect();
    let world = Bounds::POINT.grown(glam::Vec3::splat(MAX_POSITION));
    let bounds = Bounds::new(world.nearest(bounds.min), world.nearest(bounds.max));
    let sealed = cache::seal(key_of(profile), |header| append(&(bounds, tiles), header));
    *bytes = append(&sealed, std::mem::take(bytes));
}

impl<'a> BakedSection<'a> {
    /// Finds this profile's part of the bytes.
    pub fn read(mut bytes: &'a [u8], profile: &Profile) -> Result<Self, CacheError> {
        let body = loop {
            let (sealed, rest) = postcard::take_from_bytes::<&[u8]>(bytes).map_err(|_| CacheError::Damaged)?;
            match cache::unseal(key_of(profile), sealed) {
                Err(CacheError::Stale) if !rest.is_empty() => bytes = rest,
                outcome => break outcome?,
            }
        };
        let (bounds, tiles): (Bounds, Vec<(TileKey, &[u8])>) =
            postcard::from_bytes(body).map_err(|_| CacheError::Damaged)?;
        let is_placed =
            [bounds.min, bounds.max].iter().all(|corner| corner.abs().cmple(glam::Vec3::splat(MAX_POSITION)).all());
        let range = TileRange::under(bounds, profile.spacing());
        let is_sound = is_placed && !bounds.is_empty() && tiles.iter().all(|(key, _)| range.contains(*key));
        if is_sound { Ok(Self { bounds, tiles }) } else { Err(CacheError::Damaged) }
    }
}

impl BakedTile {
    pub fn decode(key: TileKey, bytes: &[u8], spacing: f32) -> Option<Self> {
        let tile: Self = postcard::from_bytes(bytes).ok()?;
        let TileMesh { ground, polygons } = &tile.mesh;
        let count = polygons.polygons.len();
        let is_floor = |polygon: &Polygon| {
            cache::is_sound_polygon(polygon)
                && polygon.footing == SurfaceKind::Floor
                && polygon.cells > 0
                && TileKey::at(polygon.center, spacing) == key
        };
        let is_sound = ground.key() == key
            && ground.is_sound(count, MAX_POSITION)
            && polygons.polygons.iter().all(is_floor)
            && polygons.portals.iter().all(|portal| cache::is_sound_portal(portal, count))
            && tile.links.iter().all(|link| cache::is_sound_link(link) && can_bake(link));
        is_sound.then_some(tile)
    }
}
