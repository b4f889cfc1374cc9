//! Tells whether a place is a pit: ground from which a player cannot get back to where the game is played.

use arrayvec::ArrayVec;

use crate::math::Bounds;
use crate::nav::mesh::cell::NONE;
use crate::nav::mesh::navmesh::Edge;
use crate::nav::mesh::penalty::PenaltySubject;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::Abilities;
use crate::nav::navigation::Navigation;
use crate::nav::routing::regions::Reachability;

/// Ground of more polygons than this is no pit.
const MAX_POLYGONS: usize = 256;
/// A spawn makes its own ground a main play area, unless that is less than this share of the largest.
const CRAMPED_SHARE: f32 = 0.1;
/// The same for ground that players come into from another such area, and that has fewer than half of the spawns.
const SUNKEN_SHARE: f32 = 0.75;

pub(crate) struct Pit {
    /// Of a player's origin on its ground.
    pub bounds: Bounds,
    /// Players can get in from outside, so it is no cage or sealed room.
    pub is_open: bool,
}

impl Navigation {
    /// `broken` are the doors and links that have turned out not to work.
    pub(crate) fn pit_around(
        &self,
        polygon: PolygonId,
        broken: impl Iterator<Item = PenaltySubject> + Clone,
    ) -> Option<Pit> {
        let mesh = &self.mesh;
        let is_open = |edge: &Edge| {
            let shuts = |subject: PenaltySubject| match (edge.link, subject) {
                (Some(id), _) => subject.covers_link(mesh.link(id)),
                (None, PenaltySubject::Ground(zone)) => zone.contains(mesh.polygon(edge.to).center),
                (None, _) => false,
            };
            Abilities::USUAL.contains(edge.needs) && !broken.clone().any(shuts)
        };
        let mut open = ArrayVec::<PolygonId, MAX_POLYGONS>::from_iter([polygon]);
        let mut inside = open.clone();
        while let Some(id) = open.pop() {
            for edge in mesh.exits(id) {
                let Err(at) = inside.binary_search(&edge.to) else { continue };
                if is_open(edge) {
                    inside.try_insert(at, edge.to).ok()?;
                    open.push(edge.to);
                }
            }
        }
        let is_inside = |id: PolygonId| inside.binary_search(&id).is_ok();
        let is_main = |id: PolygonId| self.reach(id) == Reachability::Usual;
        let cells: f32 = inside.iter().map(|id| mesh.polygon(*id).cells as f32).sum();
        let share = cells / self.hierarchy.largest_main_cells().max(1) as f32;
        let starts = self.starts.iter().filter(|start| start.polygon != NONE);
        let starts_inside = starts.clone().filter(|start| is_inside(start.polygon)).count();
        let mut ways_in = inside.iter().flat_map(|id| mesh.entering(*id)).map(|edge| mesh.edge(*edge));
        let is_fallen_into = ways_in.any(|edge| {
            !is_inside(edge.from) && is_main(edge.from) && mesh.polygon(edge.from).cells > 0 && is_open(edge)
        });
        let is_pit = !inside.iter().copied().any(is_main)
            || share < CRAMPED_SHARE
            || (share < SUNKEN_SHARE && is_fallen_into && 2 * starts_inside < starts.count());
        let ground = inside.iter().map(|id| mesh.polygon(*id)).filter(|polygon| polygon.cells > 0);
        let bounds = ground.map(|polygon| polygon.bounds).fold(Bounds::EMPTY, Bounds::union);
        is_pit.then_some(Pit { bounds, is_open: is_fallen_into && !bounds.is_empty() })
    }
}
