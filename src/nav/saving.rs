//! Keeps what an overlay shares with its level's navigation out of a saved game.

use std::sync::Arc;

use super::mesh::cell::CellId;
use super::mesh::heightfield::Heightfield;
use super::mesh::navmesh::NavMesh;
use super::navigation::Navigation;
use super::overlay::Overlay;
use crate::math::Bounds;

/// What was taken out of an overlay.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) enum SharedParts {
    WholeNavigation,
    /// These pages of the heightfield, and perhaps its lattice and the flow fields.
    Some {
        pages: Vec<(usize, CellId)>,
        lattice: bool,
        table: bool,
    },
}

impl Navigation {
    /// Equal for two navigations that number their polygons, links and clusters alike.
    pub(crate) fn numbering_hash(&self) -> u64 {
        let numbered = postcard::to_allocvec(&(&self.mesh, &self.hierarchy)).expect("a vector always has room");
        xxhash_rust::xxh3::xxh3_64(&numbered)
    }
}

impl Overlay {
    /// Leaves it fit only to be serialised. `original` is the navigation that it began with, unless it built its own.
    pub(crate) fn take_out_shared(&mut self, original: Option<&Arc<Navigation>>) -> SharedParts {
        if let Some(original) = original.filter(|original| Arc::ptr_eq(original, &self.navigation)) {
            let ground = Arc::new(Heightfield::new(Bounds::POINT, original.ground.spacing, original.ground.step));
            let empty =
                Navigation::new(original.profile.clone(), ground, NavMesh::default(), Default::default(), false);
            self.navigation = Arc::new(empty);
            return SharedParts::WholeNavigation;
        }
        let navigation = Arc::make_mut(&mut self.navigation);
        let table = original.is_some_and(|original| Arc::ptr_eq(&original.table, &navigation.table));
        if table {
            navigation.table = Arc::default();
        }
        let pages = Arc::make_mut(&mut navigation.ground).take_out_shared(original.map(|original| &*original.ground));
        SharedParts::Some { pages, lattice: !navigation.ground.cells.is_empty(), table }
    }

    /// Undoes [`Self::take_out_shared`]. `None` if `original` lacks a part.
    pub(crate) fn put_back_shared(&mut self, original: Option<&Arc<Navigation>>, parts: &SharedParts) -> Option<()> {
        let SharedParts::Some { pages, lattice, table } = parts else {
            self.navigation = original?.clone();
            return Some(());
        };
        let navigation = Arc::make_mut(&mut self.navigation);
        if *table {
            navigation.table = original?.table.clone();
        }
        let ground = Arc::make_mut(&mut navigation.ground);
        if *lattice {
            ground.copy_lattice(&original?.ground);
        }
        ground.put_back_shared(original.map(|original| &*original.ground), pages)
    }
}
