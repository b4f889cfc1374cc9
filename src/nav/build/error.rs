//! Why navigation could not be built, and the limits behind that.

/// 49 km² for a player 0.8 m wide, and 67 km² for Quake's.
pub const MAX_GROUND_CELLS: usize = 1 << 30;
/// The most memory that one navigation may take, unless a session sets less.
pub const MAX_NAVIGATION_BYTES: usize = 1 << 30;
/// The most layers of solid in one tile, summed over its columns: about 1,200 storeys.
pub const MAX_TILE_SPANS: usize = 1 << 23;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum BuildError {
    #[error(
        "the level has too much ground for a player of this size: over {MAX_GROUND_CELLS} places to stand; are its units right?"
    )]
    TooMuchGround,
    #[error(
        "navigation would take {needed} MiB or more, and its limit is {limit} MiB: the ground is too wide or too broken"
    )]
    TooMuchMemory { needed: usize, limit: usize },
    #[error(
        "one tile of the level has too many floors above each other: over {MAX_TILE_SPANS} in its columns together"
    )]
    TooManyFloors,
    #[error("a tile of a section's baked navigation is damaged")]
    DamagedTile,
}

impl BuildError {
    pub(crate) fn too_much_memory(needed_bytes: usize, limit_bytes: usize) -> Self {
        Self::TooMuchMemory { needed: needed_bytes.div_ceil(1 << 20), limit: limit_bytes >> 20 }
    }
}
