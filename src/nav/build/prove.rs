//! Turns leads into links: those that save time, and that the pilot flies every time despite small errors.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::draft::draft;
use super::graph::Graph;
use super::lead::{Lead, surcharge};
use super::site::{Site, standing};
use super::stations;
use crate::collision::Scene;
use crate::frame::Body;
use crate::jobs::{self, Jobs};
use crate::math::Vec3;
use crate::nav::flight::{Ending, Flight, Trial};
use crate::nav::ground::Ground;
use crate::nav::link::{Abilities, Footing, Link, Travel};
use crate::nav::mesh::PolygonId;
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
/// Added for a flight through the course of a fan, a pendulum or a crusher, which the proof leaves out.
const MENACE_SECONDS: f32 = 4.0;
/// Each try's error along and across the run-up in cells, its frame length in ms, and its share of a blast's kick.
const TRIES: [(f32, f32, i32, f32); 3] = [(0.0, 0.0, 50, 1.0), (0.6, 0.5, 50, 0.92), (-0.5, -0.5, 25, 1.08)];

/// What came of flying a lead, and the work that it took.
type Attempt = (Option<Link>, u32);

#[derive(Clone, Default)]
pub struct Prover {
    failures: FxHashMap<(PolygonId, PolygonId, Travel), u8>,
    /// What workers found before its turn, by the lead's index, and how far they have looked.
    attempted_ahead: VecDeque<(usize, Attempt)>,
    looked_ahead_to: usize,
    /// Spent since it was last taken.
    pub work: u32,
}

/// It depends on no link, so it comes out the same whenever it is made.
fn attempt(site: &Site, ground: &Ground, graph: &Graph, lead: &Lead, draft: Link) -> Attempt {
    let on_the_brink = self::draft(site, ground, graph, lead, false).filter(|other| other.to != draft.to);
    let walked = (lead.travel == Travel::Jump && lead.from.distance(lead.to) < 2.0 * site.profile.width())
        .then_some(Link { travel: Travel::Walk, needs: Abilities::empty(), ..draft });
    let (mut prover, mut links) = (Prover::default(), walked.into_iter().chain([draft]).chain(on_the_brink));
    (links.find_map(|link| prover.prove(site, ground, link)), prover.work)
}

impl Prover {
    /// Takes each lead of one list in turn. Workers change neither the links nor the work that is counted.
    pub fn consider(
        &mut self,
        site: &Site,
        ground: &Ground,
        graph: &mut Graph,
        (leads, at): (&[Lead], usize),
        jobs: &dyn Jobs,
    ) {
        let Some(draft) = self.screen(site, ground, graph, &leads[at]) else { return };
        if jobs.size() > 1 && at >= self.looked_ahead_to {
            self.attempt_ahead(site, ground, graph, (leads, at), jobs);
        }
        self.attempted_ahead.retain(|(index, _)| *index >= at);
        let early = self.attempted_ahead.front().filter(|(index, _)| *index == at).map(|(_, early)| *early);
        let outcome = early.unwrap_or_else(|| attempt(site, ground, graph, &leads[at], draft));
        self.accept(graph, &draft, outcome);
    }

    /// Flies the next leads that look worth it now. Links that are added before their turn make a few needless.
    fn attempt_ahead(
        &mut self,
        site: &Site,
        ground: &Ground,
        graph: &mut Graph,
        (leads, at): (&[Lead], usize),
        jobs: &dyn Jobs,
    ) {
        const ATTEMPTS_PER_WORKER: usize = 12;
        const MOST_SCREENED: usize = 1024;
        let (work, mut batch) = (self.work, Vec::new());
        for (index, lead) in leads.iter().enumerate().skip(at).take(MOST_SCREENED) {
            batch.extend(self.screen(site, ground, graph, lead).map(|draft| (index, draft, Attempt::default())));
            self.looked_ahead_to = index + 1;
            if batch.len() == ATTEMPTS_PER_WORKER * jobs.size() {
                break;
            }
        }
        self.work = work;
        jobs::share(jobs, &mut vec![(); jobs.size()], batch.iter_mut(), |(), (index, draft, outcome)| {
            *outcome = attempt(site, ground, graph, &leads[*index], *draft);
        });
        self.attempted_ahead = batch.into_iter().map(|(index, _, outcome)| (index, outcome)).collect();
    }

    /// The lead's draft, if it is worth flying.
    fn screen(&mut self, site: &Site, ground: &Ground, graph: &mut Graph, lead: &Lead) -> Option<Link> {
        self.work += 2;
        if matches!(lead.reaches, Footing::Deck { .. }) && !stations::can_board(site, lead.reaches) {
            return None;
        }
        let draft = draft(site, ground, graph, lead, true)?;
        let key = (draft.from_polygon, draft.to_polygon, draft.travel);
        if key.0 == key.1 || self.failures.get(&key).is_some_and(|count| *count >= MOST_FAILURES) {
            return None;
        }
        let least = match lead.leaves.launches() {
            true => stations::least_flight(site, lead),
            false => Lead { from: draft.from, to: draft.to, ..*lead }.least_cost(&site.profile),
        };
        (!self.needless(graph, &draft, least)).then_some(draft)
    }

    fn accept(&mut self, graph: &mut Graph, draft: &Link, (proved, work): Attempt) {
        self.work += work;
        match proved {
            Some(link) if !self.needless(graph, &link, link.cost) => drop(graph.add_link(link)),
            Some(_) => {}
            None if draft.leaves.launches() => {}
            None => *self.failures.entry((draft.from_polygon, draft.to_polygon, draft.travel)).or_default() += 1,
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
