//! Reachability: which parts of the navmesh a player can get to, and get back from.

use super::navmesh::NavMesh;
use super::point::PolygonId;
use super::travel::Abilities;

/// Whether a polygon can be reached from the main play area and left again, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reachability {
    None,
    /// There, but not back.
    OneWay,
    /// There and back, with a rocket jump somewhere.
    RocketJump,
    /// There and back, with the default abilities.
    Usual,
}

/// The navmesh's strongly connected components, called regions, and each polygon's reachability.
#[derive(Clone, Debug, Default)]
pub struct Regions {
    /// Each polygon's region. Polygons of one region all reach each other with the default abilities.
    region: Vec<u32>,
    reach: Vec<Reachability>,
}

impl Regions {
    /// The main play area is the largest region that each of `starts` leads to, or with no starts the largest of all.
    pub fn new(mesh: &NavMesh, starts: &[PolygonId]) -> Self {
        let region = strongly_connected(mesh);
        let mut cells = vec![0; mesh.polygons.len()];
        mesh.polygons.iter().zip(&region).for_each(|(polygon, region)| cells[*region as usize] += polygon.cells);
        let all = || 0..mesh.polygons.len() as PolygonId;
        let size = |id: &PolygonId| cells[region[*id as usize] as usize];
        let mut starts = starts.to_vec();
        starts.sort_by_key(|id| region[*id as usize]);
        starts.dedup_by_key(|id| region[*id as usize]);
        let main_region_of = |start: &PolygonId| {
            let reached = reachable_from(mesh, &[*start], Abilities::USUAL, true);
            all().filter(|id| reached[*id as usize]).max_by_key(size)
        };
        let mut main_regions: Vec<PolygonId> = starts.iter().filter_map(main_region_of).collect();
        main_regions.extend(all().max_by_key(size).filter(|_| starts.is_empty()));
        starts.extend(&main_regions);
        let [usual, any] = [Abilities::USUAL, Abilities::all()].map(|with| {
            (reachable_from(mesh, &main_regions, with, true), reachable_from(mesh, &main_regions, with, false))
        });
        let from_start = reachable_from(mesh, &starts, Abilities::all(), true);
        let reach = |id: usize| match () {
            () if usual.0[id] && usual.1[id] => Reachability::Usual,
            () if any.0[id] && any.1[id] => Reachability::RocketJump,
            () if from_start[id] => Reachability::OneWay,
            () => Reachability::None,
        };
        Self { reach: (0..mesh.polygons.len()).map(reach).collect(), region }
    }

    /// A polygon of the region with the greatest total weight.
    pub fn heaviest(mesh: &NavMesh, weights: impl Iterator<Item = (PolygonId, u32)>) -> Option<PolygonId> {
        let region = strongly_connected(mesh);
        let mut totals = vec![0; mesh.polygons.len()];
        weights.for_each(|(polygon, weight)| totals[region[polygon as usize] as usize] += weight);
        (0..totals.len() as PolygonId).max_by_key(|id| totals[*id as usize])
    }

    pub fn reach(&self, polygon: PolygonId) -> Reachability {
        self.reach[polygon as usize]
    }

    /// Whether two polygons are in one region, and so reach each other.
    pub fn together(&self, a: PolygonId, b: PolygonId) -> bool {
        self.region[a as usize] == self.region[b as usize]
    }
}

fn neighbours(mesh: &NavMesh, id: PolygonId, abilities: Abilities, forwards: bool) -> impl Iterator<Item = PolygonId> {
    let leaving = mesh.leaving(id).filter(move |_| forwards);
    let edges = leaving.chain(mesh.entering(id).iter().copied().filter(move |_| !forwards)).map(|edge| mesh.edge(edge));
    edges.filter(move |edge| abilities.contains(edge.needs)).map(move |edge| if forwards { edge.to } else { edge.from })
}

/// Which polygons can be reached from `starts`, or if not `forwards` can reach them.
fn reachable_from(mesh: &NavMesh, starts: &[PolygonId], abilities: Abilities, forwards: bool) -> Vec<bool> {
    let mut reached = vec![false; mesh.polygons.len()];
    let mut open = starts.to_vec();
    while let Some(id) = open.pop() {
        if !std::mem::replace(&mut reached[id as usize], true) {
            open.extend(neighbours(mesh, id, abilities, forwards));
        }
    }
    reached
}

/// Kosaraju's algorithm. Each component is identified by one of its polygons.
fn strongly_connected(mesh: &NavMesh) -> Vec<u32> {
    let count = mesh.polygons.len();
    let mut seen = vec![false; count];
    let mut finished = Vec::with_capacity(count);
    let mut stack: Vec<(PolygonId, bool)> = (0..count as PolygonId).map(|id| (id, false)).collect();
    while let Some((id, leaving)) = stack.pop() {
        if leaving {
            finished.push(id);
        } else if !std::mem::replace(&mut seen[id as usize], true) {
            stack.push((id, true));
            stack.extend(neighbours(mesh, id, Abilities::USUAL, true).map(|next| (next, false)));
        }
    }
    let mut region = vec![u32::MAX; count];
    let mut open = Vec::new();
    for root in finished.into_iter().rev() {
        open.push(root);
        while let Some(id) = open.pop() {
            if region[id as usize] == u32::MAX {
                region[id as usize] = root;
                open.extend(neighbours(mesh, id, Abilities::USUAL, false));
            }
        }
    }
    region
}
