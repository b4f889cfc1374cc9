//! One tile's navigation, as it is built or baked: it refers to nothing outside itself.

use serde::{Deserialize, Serialize};

use super::navmesh::{Edge, Polygon};
use super::packed_tile::PatchList;

/// Polygons are numbered from 0 in the tile.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TilePolygons {
    pub polygons: Vec<Polygon>,
    /// Those between its own polygons.
    pub portals: Vec<Edge>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TileMesh {
    pub ground: PatchList,
    pub polygons: TilePolygons,
}

impl TileMesh {
    /// About what it takes in a navigation.
    pub fn bytes(&self) -> usize {
        /// With its outline, and its share of the portals to other tiles.
        const POLYGON_BYTES: usize = 384;
        self.ground.bytes() + POLYGON_BYTES * self.polygons.polygons.len() + size_of_val(&self.polygons.portals[..])
    }
}
