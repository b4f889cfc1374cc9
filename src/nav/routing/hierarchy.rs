//! The tiers of clusters above the navmesh. The top one is small in any world, and knows what can reach what.

use super::graph::{NodeId, RouteGraph};
use super::regions::{Reachability, Regions};
use super::tier::ClusterTier;
use crate::nav::mesh::navmesh::NavMesh;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::tile::TileKey;
use crate::nav::mesh::travel::Abilities;

/// Their blocks are 4, 16 and 64 tiles wide.
pub const TIERS: usize = 3;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Hierarchy {
    /// From the lowest up.
    pub tiers: [ClusterTier; TIERS],
    regions: Regions,
    /// By the cluster of the lowest tier, since bots ask in every frame.
    reach: Vec<Reachability>,
}

impl Hierarchy {
    /// Catches up with the polygons that are new, gone, or have other edges, and returns the work done. `tile_of` gives
    /// the tile of one that is in use. [`Self::set_starts`] must follow.
    pub fn update(
        &mut self,
        mesh: &NavMesh,
        tile_of: impl Fn(PolygonId) -> Option<TileKey>,
        touched: &[PolygonId],
    ) -> usize {
        let mut work = 0;
        let mut touched = self.tiers[0].update(mesh, tile_of, touched, &mut work);
        for index in 1..TIERS {
            let (lower, upper) = self.tiers.split_at_mut(index);
            let below = &lower[index - 1];
            touched = upper[0].update(below, |cluster| below.block_of(cluster), &touched, &mut work);
        }
        work + self.top().node_count()
    }

    /// Works out reachability from where players start. A region of `main_cells` or more counts as main without one.
    pub fn set_starts(&mut self, starts: impl Iterator<Item = PolygonId>, main_cells: u32) {
        let starts: Vec<NodeId> = starts.map(|polygon| self.top_cluster(polygon)).collect();
        self.regions = Regions::new(self.top(), &starts, main_cells);
        let top_of = |cluster: NodeId| self.tiers[1..].iter().fold(cluster, |node, tier| tier.cluster_of(node));
        self.reach = (0..self.tiers[0].node_count() as NodeId).map(|id| self.regions.reach(top_of(id))).collect();
    }

    fn top(&self) -> &ClusterTier {
        &self.tiers[TIERS - 1]
    }

    /// A polygon's cluster in each tier.
    pub fn ancestors(&self, polygon: PolygonId) -> [NodeId; TIERS] {
        let mut node = polygon;
        self.tiers.each_ref().map(|tier| {
            node = tier.cluster_of(node);
            node
        })
    }

    fn top_cluster(&self, polygon: PolygonId) -> NodeId {
        self.ancestors(polygon)[TIERS - 1]
    }

    #[inline]
    pub fn reach(&self, polygon: PolygonId) -> Reachability {
        self.reach.get(self.tiers[0].cluster_of(polygon) as usize).copied().unwrap_or(Reachability::None)
    }

    /// Polygons of one region all reach each other with the default abilities.
    pub fn region(&self, polygon: PolygonId) -> u32 {
        self.regions.region(self.top_cluster(polygon))
    }

    pub fn region_cells(&self, polygon: PolygonId) -> u32 {
        self.regions.cells(self.top_cluster(polygon))
    }

    pub fn largest_main_cells(&self) -> u32 {
        self.regions.largest_main_cells
    }

    /// False only if there is no route. With the default abilities or more, true only if there is one.
    pub fn may_lead(&self, from: PolygonId, to: PolygonId, abilities: Abilities) -> bool {
        self.region(from) == self.region(to)
            || Regions::leads(self.top(), self.top_cluster(from), self.top_cluster(to), abilities)
    }
}
