//! Turns leads into links: those that save time, and that the pilot flies every time despite small errors.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::lead::{Lead, surcharge};
use super::site::{Site, standing};
use super::stations;
use crate::collision::Scene;
use crate::frame::Body;
use crate::math::{Vec2, Vec3};
use crate::nav::flight::{Ending, Flight, Trial};
use crate::nav::ground::{Cell, CellId, Ground};
use crate::nav::link::{Abilities, Footing, Link, Travel};
use crate::nav::mesh::{Area, PolygonId};
use crate::nav::pilot::Pilot;

/// A lead is needless if the way round costs no more than its cost times the first number, plus the second.
const WORTH_IT: (f32, f32) = (1.1, 0.45);
/// The seconds of a route that a point of health is worth.
const SECONDS_PER_DAMAGE: f32 = 0.12;
/// Added for a move that starts or ends beside a deadly edge.
const PERIL_SECONDS: f32 = 0.5;
/// Added for each side of a pad from which its link fails.
const MISS_SECONDS: f32 = 2.5;
const MOST_DAMAGE: f32 = 70.0;
/// After this many failures between two polygons, the same kind of move is not tried there again.
const MOST_FAILURES: u8 = 6;
/// A rocket jump starts this many cells before a brink, so that the missile meets ground.
const BLAST_FOOTING: f32 = 4.5;
/// Added for a flight through the course of a fan, a pendulum or a crusher, which the proof leaves out.
const MENACE_SECONDS: f32 = 4.0;
/// Each try's error along and across the run-up in cells, its frame length in ms, and its share of a blast's kick.
const TRIES: [(f32, f32, i32, f32); 3] = [(0.0, 0.0, 50, 1.0), (0.6, 0.5, 50, 0.92), (-0.5, -0.5, 25, 1.08)];

#[derive(Clone, Default)]
pub struct Prover {
    failures: FxHashMap<(PolygonId, PolygonId, Travel), u8>,
    /// Spent since it was last taken.
    pub work: u32,
}

impl Prover {
    pub fn consider(&mut self, site: &Site, ground: &Ground, graph: &mut Graph, lead: &Lead) {
        self.work += 2;
        if matches!(lead.reaches, Footing::Deck { .. }) && !stations::can_board(site, lead.reaches) {
            return;
        }
        let Some(draft) = draft(site, ground, graph, lead, true) else { return };
        let key = (draft.from_polygon, draft.to_polygon, lead.travel);
        if key.0 == key.1 || self.failures.get(&key).is_some_and(|count| *count >= MOST_FAILURES) {
            return;
        }
        let least = match lead.leaves.launches() {
            true => stations::least_flight(site, lead),
            false => Lead { from: draft.from, to: draft.to, ..*lead }.least_cost(&site.profile),
        };
        if self.needless(graph, &draft, least) {
            return;
        }
        let on_the_brink = self::draft(site, ground, graph, lead, false).filter(|other| other.to != draft.to);
        let walked = (lead.travel == Travel::Jump && lead.from.distance(lead.to) < 2.0 * site.profile.width())
            .then_some(Link { travel: Travel::Walk, needs: Abilities::empty(), ..draft });
        let proved =
            walked.into_iter().chain([draft]).chain(on_the_brink).find_map(|link| self.prove(site, ground, link));
        match proved {
            Some(link) if !self.needless(graph, &link, link.cost) => drop(graph.add_link(link)),
            Some(_) => {}
            None if lead.leaves.launches() => {}
            None => *self.failures.entry(key).or_default() += 1,
        }
    }

    pub fn needless(&mut self, graph: &mut Graph, link: &Link, cost: f32) -> bool {
        let (from, to) = ((link.from_polygon, link.from), (link.to_polygon, link.to));
        let (found, work) = graph.cost(from, to, Abilities::USUAL | link.needs, cost * WORTH_IT.0 + WORTH_IT.1);
        self.work += work;
        found.is_some()
    }

    /// Flies the link several ways, and fills in what was learned if all of them arrive.
    pub fn prove(&mut self, site: &Site, ground: &Ground, mut link: Link) -> Option<Link> {
        let poses = site.poses([link.leaves, link.reaches]);
        let scene = Scene { movers: &poses, ..site.scene() };
        let heading = Pilot::heading(&link);
        let nudged = |along: f32, across: f32| {
            let error = (heading * along + heading.perp() * across) * ground.spacing;
            standing(site.sweep(&scene, link.from, link.from + error.extend(0.0)).end)
        };
        let starts: Vec<Body> = match link.leaves.launches() {
            true => stations::launches(site, ground, link.leaves, link.from),
            false => TRIES.iter().map(|(along, across, ..)| nudged(*along, *across)).collect(),
        };
        // Nobody can choose where a pad catches them, so a link from one may fail harmlessly from part of its rim.
        let (tries, mut misses) = (starts.len(), 0);
        let mut first: Option<Flight> = None;
        for (start, (.., step_ms, kick_share)) in starts.into_iter().zip(TRIES.into_iter().cycle()) {
            let trial = Trial { scene, profile: &site.profile, step_ms, kick_share };
            let flight = trial.fly(&link, Pilot::default(), start);
            self.work += 4 * (flight.elapsed_ms / step_ms) as u32;
            if flight.ending == Ending::Arrived && flight.damage <= MOST_DAMAGE && trial.can_stop(&link, flight.body) {
                link.damage = link.damage.max(flight.damage);
                first.get_or_insert(flight);
                continue;
            }
            misses += 1;
            if !link.leaves.launches() || 2 * misses > tries || flight.ending == Ending::Killed {
                return None;
            }
        }
        let flight = first?;
        let perilous = |point: Vec3| ground.beneath(point).is_some_and(|cell| ground.cell(cell).safety < 3);
        let peril =
            if link.travel != Travel::Walk && (perilous(link.edge) || perilous(link.to)) { PERIL_SECONDS } else { 0.0 };
        link.seconds = flight.elapsed_ms as f32 * 0.001;
        link.cost = link.seconds
            + surcharge(link.travel)
            + link.damage * SECONDS_PER_DAMAGE
            + peril
            + misses as f32 * MISS_SECONDS
            + stations::wait(site, link.reaches);
        link.apex = if flight.apex.z > link.edge.z + 1.0 {
            flight.apex
        } else {
            link.to.with_z(link.edge.z).midpoint(link.edge)
        };
        link.cost += if site.is_menaced(&link) { MENACE_SECONDS } else { 0.0 };
        Some(link)
    }
}

/// Lays out a lead's run-up, edge and landing on the ground. With `inset`, the landing keeps away from edges.
pub fn draft(site: &Site, ground: &Ground, graph: &Graph, lead: &Lead, inset: bool) -> Option<Link> {
    let cell_at = |point: Vec3| {
        let (x, y) = ground.column_at(point.truncate());
        ground.at(x, y, point.z)
    };
    let to = match lead.reaches {
        Footing::Floor => ground.position(ground.inset(cell_at(lead.to)?, if inset { 3 } else { 0 }, 3)),
        Footing::Deck { .. } => lead.to,
        launcher => stations::aim_into(site, launcher, lead.to),
    };
    let (mut from, mut edge) = (lead.from, lead.from);
    match lead.leaves {
        // A swimmer rises first, since the bank may overhang.
        Footing::Floor if lead.travel == Travel::Swim && to.z > from.z => edge = site.surface_above(from, to.z),
        Footing::Floor => (from, edge) = run_up(ground, cell_at(lead.from)?, lead, to, false),
        Footing::Deck { .. } => from = graph.polygons[graph.polygon_at(ground, from, lead.leaves)? as usize].center,
        Footing::Pad(_) | Footing::Teleporter(_) => {}
    }
    let (from_polygon, to_polygon) =
        (graph.polygon_at(ground, from, lead.leaves)?, graph.polygon_at(ground, to, lead.reaches)?);
    let (leaves, reaches, area) = (lead.leaves, lead.reaches, graph.polygons[to_polygon as usize].area);
    let rides = [leaves, reaches].iter().any(|footing| matches!(footing, Footing::Deck { .. }));
    let needs = lead.travel.needs() | area.needs() | if rides { Abilities::RIDES } else { Abilities::empty() };
    let link = Link {
        travel: lead.travel,
        from,
        edge,
        to,
        from_polygon,
        to_polygon,
        leaves,
        reaches,
        needs,
        ..Link::default()
    };
    (!area.contains(Area::LOCKED)).then_some(Link { coast_ms: lead.coast_ms, ..link })
}

/// Where the run-up starts, and where the feet leave the ground, for a landing or an item `in_the_air`.
pub fn run_up(ground: &Ground, start: CellId, lead: &Lead, to: Vec3, in_the_air: bool) -> (Vec3, Vec3) {
    let upright = |cell: &Cell| !cell.area.intersects(Area::LOW | Area::LOCKED);
    let heading = (to - lead.from).truncate().normalize_or(Vec2::X);
    let back = |cell: CellId, cells: f32| {
        ground.walk(cell, ground.position(cell).truncate() - heading * (cells * ground.spacing), upright).last
    };
    let brink = ground.walk(start, to.truncate(), upright).last;
    let rise = to.z - ground.cell(brink).z;
    let gap = (to - ground.position(brink)).truncate().length() / ground.spacing;
    let (edge, run) = match lead.travel {
        Travel::Jump | Travel::RocketJump if in_the_air && gap < 2.0 => (back(brink, 2.0), 2.0),
        // A jump onto something near and high starts early, or the wall takes all its speed.
        Travel::RocketJump => (back(brink, (rise / (3.0 * ground.spacing) - gap).max(BLAST_FOOTING)), 6.0),
        Travel::Jump if rise > ground.step && gap < 6.0 => (back(brink, 4.0), 4.0),
        Travel::Jump => (back(brink, 1.0), 6.0),
        Travel::Drop => (brink, (0.3 * gap).clamp(2.0, 5.0)),
        _ => (brink, 2.0),
    };
    (ground.position(back(edge, run)), ground.position(edge))
}
