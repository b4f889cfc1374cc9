//! Which parts of the mesh a player can get to, and get back from.

use super::link::Abilities;
use super::mesh::{Mesh, PolygonId};

/// How a polygon stands to the places where players live, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    None,
    /// There, but not back.
    OneWay,
    /// There and back, with a rocket jump somewhere.
    RocketJump,
    Usual,
}

#[derive(Clone, Debug, Default)]
pub struct Regions {
    /// Polygons of one region all reach each other with the usual abilities.
    region: Vec<u32>,
    reach: Vec<Reach>,
}

impl Regions {
    /// Players live in the largest region that each of `starts` leads to, or with no starts in the largest of all.
    pub fn new(mesh: &Mesh, starts: &[PolygonId]) -> Self {
        let region = strongly_connected(mesh);
        let mut cells = vec![0; mesh.polygons.len()];
        mesh.polygons.iter().zip(&region).for_each(|(polygon, region)| cells[*region as usize] += polygon.cells);
        let all = || 0..mesh.polygons.len() as PolygonId;
        let size = |id: &PolygonId| cells[region[*id as usize] as usize];
        let mut starts = starts.to_vec();
        starts.sort_by_key(|id| region[*id as usize]);
        starts.dedup_by_key(|id| region[*id as usize]);
        let home_of = |start: &PolygonId| {
            let reached = spread(mesh, &[*start], Abilities::USUAL, true);
            all().filter(|id| reached[*id as usize]).max_by_key(size)
        };
        let mut homes: Vec<PolygonId> = starts.iter().filter_map(home_of).collect();
        homes.extend(all().max_by_key(size).filter(|_| starts.is_empty()));
        starts.extend(&homes);
        let [usual, any] = [Abilities::USUAL, Abilities::all()]
            .map(|with| (spread(mesh, &homes, with, true), spread(mesh, &homes, with, false)));
        let from_start = spread(mesh, &starts, Abilities::all(), true);
        let reach = |id: usize| match () {
            () if usual.0[id] && usual.1[id] => Reach::Usual,
            () if any.0[id] && any.1[id] => Reach::RocketJump,
            () if from_start[id] => Reach::OneWay,
            () => Reach::None,
        };
        Self { reach: (0..mesh.polygons.len()).map(reach).collect(), region }
    }

    /// A polygon of the region whose polygons' weights add up to most.
    pub fn heaviest(mesh: &Mesh, weights: impl Iterator<Item = (PolygonId, u32)>) -> Option<PolygonId> {
        let (region, mut totals) = (strongly_connected(mesh), vec![0; mesh.polygons.len()]);
        weights.for_each(|(polygon, weight)| totals[region[polygon as usize] as usize] += weight);
        (0..totals.len() as PolygonId).max_by_key(|id| totals[*id as usize])
    }

    pub fn reach(&self, polygon: PolygonId) -> Reach {
        self.reach[polygon as usize]
    }

    pub fn together(&self, a: PolygonId, b: PolygonId) -> bool {
        self.region[a as usize] == self.region[b as usize]
    }
}

fn neighbours(mesh: &Mesh, id: PolygonId, abilities: Abilities, forwards: bool) -> impl Iterator<Item = PolygonId> {
    let leaving = mesh.leaving(id).filter(move |_| forwards);
    let edges = leaving.chain(mesh.entering(id).iter().copied().filter(move |_| !forwards)).map(|edge| mesh.edge(edge));
    edges.filter(move |edge| abilities.contains(edge.needs)).map(move |edge| if forwards { edge.to } else { edge.from })
}

fn spread(mesh: &Mesh, starts: &[PolygonId], abilities: Abilities, forwards: bool) -> Vec<bool> {
    let (mut reached, mut open) = (vec![false; mesh.polygons.len()], starts.to_vec());
    while let Some(id) = open.pop() {
        if !std::mem::replace(&mut reached[id as usize], true) {
            open.extend(neighbours(mesh, id, abilities, forwards));
        }
    }
    reached
}

/// Kosaraju's method. A region is named after one of its polygons.
fn strongly_connected(mesh: &Mesh) -> Vec<u32> {
    let count = mesh.polygons.len();
    let (mut seen, mut finished) = (vec![false; count], Vec::with_capacity(count));
    let mut stack: Vec<(PolygonId, bool)> = (0..count as PolygonId).map(|id| (id, false)).collect();
    while let Some((id, leaving)) = stack.pop() {
        if leaving {
            finished.push(id);
        } else if !std::mem::replace(&mut seen[id as usize], true) {
            stack.push((id, true));
            stack.extend(neighbours(mesh, id, Abilities::USUAL, true).map(|next| (next, false)));
        }
    }
    let (mut region, mut open) = (vec![u32::MAX; count], Vec::new());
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
