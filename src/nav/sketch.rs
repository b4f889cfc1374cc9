//! A quick stand-in for a row that the table lacks: true routes around the goal, and from farther off the table's routes
//! to a hub among them. A whole row costs as much as the level is large, which would stall a frame.

use super::link::Abilities;
use super::mesh::{Mesh, PolygonId};
use super::navigation::{Navigation, Place};
use super::regions::Reach;
use super::routes::{Hop, Row};
use super::solver::Solver;

/// After the first hub, others are looked for this many seconds farther out, since one may lie more on the way.
const MARGIN: f32 = 0.5;

/// Holds only room to work in.
pub struct Sketcher {
    solver: Solver,
    hops: Vec<Hop>,
}

#[derive(Clone, Copy)]
pub struct Ask {
    pub from: Place,
    pub goal: PolygonId,
    pub abilities: Abilities,
    /// A start that the usual abilities cannot leave is given up at once, whatever the abilities.
    pub impatient: bool,
}

impl Sketcher {
    pub fn new(mesh: &Mesh) -> Self {
        Self { solver: Solver::new(mesh), hops: vec![Hop::NO_ROUTE; mesh.polygons.len()] }
    }

    /// A row that has a route from the start if there is any, and the polygons that it took. The abilities must include
    /// the usual ones.
    pub fn sketch<'a>(&'a mut self, navigation: &'a Navigation, ask: Ask) -> (Row<'a>, usize) {
        let (mesh, Ask { from, goal, abilities, impatient }) = (&navigation.mesh, ask);
        self.solver.reached().iter().for_each(|id| self.hops[*id as usize] = Hop::NO_ROUTE);
        let (mut hub, mut least, mut until, mut arrived) = (None, f32::INFINITY, f32::INFINITY, false);
        self.solver.solve_until(mesh, goal, abilities, &mut self.hops, |polygon, seconds| {
            arrived |= polygon == from.polygon;
            if let Some(row) = navigation.table.row(polygon) {
                let center = Place { polygon, point: mesh.polygon(polygon).center };
                match row[from.polygon as usize].seconds(mesh, from, center) {
                    Some(way) if way + seconds < least => {
                        (hub, least, until) = (Some((row, seconds)), way + seconds, until.min(seconds + MARGIN));
                    }
                    Some(_) => {}
                    // Whoever could get to the goal could get from there to this hub.
                    None if row[goal as usize].has_route() && hub.is_none() => {
                        let is_proof = impatient && navigation.reach(polygon) == Reach::Usual;
                        return is_proof || abilities == Abilities::USUAL;
                    }
                    None => {}
                }
            }
            // A search round a barrier needs routes beyond the start too, so it waits for a hub.
            seconds >= until || (arrived && (impatient || hub.is_some()))
        });
        (Row { own: &self.hops, hub }, self.solver.reached().len())
    }
}
