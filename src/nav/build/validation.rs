//! Validates link candidates by simulation. A candidate becomes an off-mesh link if it saves time, and if it works
//! every time despite small errors of position and frame length.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::candidate::LinkCandidate;
use super::context::{BuildContext, standing};
use super::placement::draft_link;
use super::route_cost::RouteCoster;
use super::{launchers, platforms};
use crate::collision::Scene;
use crate::frame::Body;
use crate::jobs::{self, Jobs};
use crate::math::Vec3;
use crate::nav::links::follower::LinkFollower;
use crate::nav::links::simulation::{LinkOutcome, LinkSimulator, SimulationResult};
use crate::nav::mesh::heightfield::Heightfield;
use crate::nav::mesh::link::{Link, SECONDS_PER_DAMAGE, SurfaceKind};
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::travel::{Abilities, Travel};
use crate::nav::navigation::Navigation;

/// A candidate is redundant if an existing route costs at most this times as much, plus [`REDUNDANT_SECONDS`].
const REDUNDANT_RATIO: f32 = 1.1;
const REDUNDANT_SECONDS: f32 = 0.45;
/// A trick jump must save this many seconds more.
const ROCKET_JUMP_SAVING: f32 = 2.5;
const STRAFE_JUMP_SAVING: f32 = 1.0;
/// A strafe-jump must work with a jump that is weaker by this share, or by the second if a miss would kill.
const STRAFE_JUMP_RESERVES: [f32; 2] = [0.04, 0.12];
/// Added for a move that starts or ends beside a deadly edge.
const DEADLY_EDGE_SECONDS: f32 = 0.5;
/// Added for each side of a pad from which its link fails.
const MISS_SECONDS: f32 = 2.5;
const MAX_DAMAGE: f32 = 70.0;
/// After this many failures between two polygons, the same kind of move is not tried there again.
const MAX_FAILURES: u8 = 6;
/// Added for a flight through the swept volume of a fan, a pendulum or a crusher, which the simulation leaves out.
const DANGEROUS_MOVER_SECONDS: f32 = 4.0;
/// Each simulation's error along and across the run-up in cells, its frame length in ms, and its scale on a rocket
/// jump's knockback.
const PERTURBATIONS: [(f32, f32, i32, f32); 3] = [(0.0, 0.0, 50, 1.0), (0.6, 0.5, 50, 0.92), (-0.5, -0.5, 25, 1.08)];

/// The link, if the candidate passed, and the work that simulating it took.
type ValidationResult = (Option<Link>, u32);

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct LinkValidator {
    failures: FxHashMap<(PolygonId, PolygonId, Travel), u8>,
    /// Results that workers computed speculatively, by the candidate's index.
    attempted_ahead: VecDeque<(usize, ValidationResult)>,
    /// The index of the first candidate that workers have not looked at.
    looked_ahead_to: usize,
    /// It holds the links that have passed, until they are taken for the navmesh.
    pub routes: RouteCoster,
    /// The work done since the builder last collected it.
    pub work: u32,
}

/// Simulates a candidate and its variants. The result depends on no other link, so workers can compute it early.
fn attempt(
    context: &BuildContext,
    navigation: &Navigation,
    candidate: &LinkCandidate,
    draft: Link,
) -> ValidationResult {
    let without_inset = draft_link(context, navigation, candidate, false).filter(|other| other.to != draft.to);
    let walked = (candidate.travel == Travel::Jump
        && context.profile.overhang() == 0.0
        && candidate.from.distance(candidate.to) < 2.0 * context.profile.width())
    .then_some(Link { travel: Travel::Walk, needs: Abilities::empty(), ..draft });
    let mut validator = LinkValidator::default();
    let mut links = walked.into_iter().chain([draft]).chain(without_inset);
    (links.find_map(|link| validator.validate(context, &navigation.ground, link)), validator.work)
}

impl LinkValidator {
    /// Validates candidate `at`, and keeps its link if it passes. Call it for each candidate in order. Workers change
    /// neither the links nor the work that is counted.
    pub fn consider(
        &mut self,
        context: &BuildContext,
        navigation: &Navigation,
        (candidates, at): (&[LinkCandidate], usize),
        jobs: &dyn Jobs,
    ) {
        let Some(draft) = self.screen(context, navigation, &candidates[at]) else { return };
        if jobs.size() > 1 && at >= self.looked_ahead_to {
            self.attempt_ahead(context, navigation, (candidates, at), jobs);
        }
        self.attempted_ahead.retain(|(index, _)| *index >= at);
        let early = self.attempted_ahead.front().filter(|(index, _)| *index == at).map(|(_, early)| *early);
        let outcome = early.unwrap_or_else(|| attempt(context, navigation, &candidates[at], draft));
        self.accept(navigation, &draft, outcome);
    }

    /// Simulates the next promising candidates in parallel. Links added before their turn will make a few redundant.
    fn attempt_ahead(
        &mut self,
        context: &BuildContext,
        navigation: &Navigation,
        (candidates, at): (&[LinkCandidate], usize),
        jobs: &dyn Jobs,
    ) {
        const ATTEMPTS_PER_WORKER: usize = 12;
        const MAX_SCREENED: usize = 1024;
        let work = self.work;
        let mut batch = Vec::new();
        for (index, candidate) in candidates.iter().enumerate().skip(at).take(MAX_SCREENED) {
            batch.extend(
                self.screen(context, navigation, candidate).map(|draft| (index, draft, ValidationResult::default())),
            );
            self.looked_ahead_to = index + 1;
            if batch.len() == ATTEMPTS_PER_WORKER * jobs.size() {
                break;
            }
        }
        self.work = work;
        jobs::share(jobs, &mut vec![(); jobs.size()], batch.iter_mut(), |(), (index, draft, outcome)| {
            *outcome = attempt(context, navigation, &candidates[*index], *draft);
        });
        self.attempted_ahead = batch.into_iter().map(|(index, _, outcome)| (index, outcome)).collect();
    }

    /// The candidate placed on the navmesh, if it is worth simulating.
    fn screen(&mut self, context: &BuildContext, navigation: &Navigation, candidate: &LinkCandidate) -> Option<Link> {
        self.work += 2;
        if matches!(candidate.reaches, SurfaceKind::Deck { .. }) && !platforms::can_board(context, candidate.reaches) {
            return None;
        }
        if platforms::is_carried_back(context, candidate.from, candidate.reaches, candidate.to) {
            return None;
        }
        let mut draft = draft_link(context, navigation, candidate, true)?;
        draft.needs.set(Abilities::AFTER_SWITCH, platforms::must_be_called(context, draft.reaches));
        let key = (draft.from_polygon, draft.to_polygon, draft.travel);
        if key.0 == key.1 || self.failures.get(&key).is_some_and(|count| *count >= MAX_FAILURES) {
            return None;
        }
        let least = match candidate.leaves.launches() {
            true => launchers::min_flight_seconds(context, candidate),
            false if draft.travel.is_trick() => {
                context.profile.flight(draft.travel).landing_time(draft.to.z - draft.from.z)
            }
            false => LinkCandidate { from: draft.from, to: draft.to, ..*candidate }.min_cost(&context.profile),
        };
        (!self.is_redundant(navigation, &draft, least)).then_some(draft)
    }

    fn accept(&mut self, navigation: &Navigation, draft: &Link, (validated, work): ValidationResult) {
        self.work += work;
        match validated {
            Some(link) if !self.is_redundant(navigation, &link, link.rival_cost()) => self.routes.add(link),
            Some(_) => {}
            None if draft.leaves.launches() => {}
            None => *self.failures.entry((draft.from_polygon, draft.to_polygon, draft.travel)).or_default() += 1,
        }
    }

    pub fn is_redundant(&mut self, navigation: &Navigation, link: &Link, cost: f32) -> bool {
        let saving = match link.travel {
            Travel::RocketJump => ROCKET_JUMP_SAVING,
            Travel::StrafeJump => STRAFE_JUMP_SAVING,
            _ => 0.0,
        };
        let limit = cost * REDUNDANT_RATIO + REDUNDANT_SECONDS + saving;
        let (found, work) =
            self.routes.cost(navigation, (link.start(), link.end()), Abilities::USUAL | link.needs, limit);
        self.work += work;
        found.is_some()
    }

    /// Simulates the link from several starts. If it passes, returns it with its time, damage, cost and apex filled in.
    pub fn validate(&mut self, context: &BuildContext, ground: &Heightfield, mut link: Link) -> Option<Link> {
        let poses = context.poses([link.leaves, link.reaches]);
        let scene = Scene { movers: &poses, ..context.scene() };
        let heading = LinkFollower::heading(&link);
        if link.travel == Travel::StrafeJump {
            // A jump that falls short slides down the far wall.
            let falls = [0.5, 0.8].map(|share| link.edge.lerp(link.to, share).with_z(link.edge.z.max(link.to.z)));
            let is_deadly = falls.into_iter().any(|point| context.arc(&scene, point, Vec3::ZERO).is_none());
            link.jump_reserve = STRAFE_JUMP_RESERVES[usize::from(is_deadly)];
        }
        let nudged = |along: f32, across: f32| {
            let error = (heading * along + heading.perp() * across) * ground.spacing;
            standing(context.sweep(&scene, link.from, link.from + error.extend(0.0)).end)
        };
        let starts: Vec<Body> = match link.leaves.launches() {
            true => launchers::launches(context, ground, link.leaves, link.from),
            false => PERTURBATIONS.iter().map(|(along, across, ..)| nudged(*along, *across)).collect(),
        };
        // Nobody can choose where a pad catches them, so a link from one may fail harmlessly from part of its rim.
        let tries = starts.len();
        let mut misses = 0;
        let mut first: Option<SimulationResult> = None;
        for (start, (.., step_ms, kick_share)) in starts.into_iter().zip(PERTURBATIONS.into_iter().cycle()) {
            let simulator = LinkSimulator { scene, profile: &context.profile, step_ms, kick_share };
            let result = simulator.simulate(&link, LinkFollower::default(), start);
            self.work += 4 * (result.elapsed_ms / step_ms) as u32;
            if result.ending == LinkOutcome::Arrived
                && result.damage <= MAX_DAMAGE
                && simulator.can_stop(&link, result.body)
                && simulator.has_reserve(&link, start)
            {
                link.damage = link.damage.max(result.damage);
                first.get_or_insert(result);
                continue;
            }
            misses += 1;
            if !link.leaves.launches() || 2 * misses > tries || result.ending == LinkOutcome::Killed {
                return None;
            }
        }
        let result = first.filter(|_| launchers::has_margin(context, &scene, &link))?;
        let near_deadly_edge = |point: Vec3| ground.beneath(point).is_some_and(|cell| ground.get(cell).safety < 3);
        let edge_penalty = if link.travel != Travel::Walk && (near_deadly_edge(link.edge) || near_deadly_edge(link.to))
        {
            DEADLY_EDGE_SECONDS
        } else {
            0.0
        };
        link.seconds = result.elapsed_ms as f32 * 0.001;
        link.cost = link.seconds
            + link.travel.risk_penalty()
            + link.damage * SECONDS_PER_DAMAGE
            + edge_penalty
            + misses as f32 * MISS_SECONDS
            + platforms::boarding_wait(context, link.reaches);
        link.apex = if link.travel == Travel::Climb {
            link.edge.with_z(link.to.z)
        } else if result.apex.z > link.edge.z + 1.0 {
            result.apex
        } else {
            link.to.with_z(link.edge.z).midpoint(link.edge)
        };
        link.cost += if context.crosses_dangerous_mover(&link) { DANGEROUS_MOVER_SECONDS } else { 0.0 };
        link.needs.set(Abilities::AFTER_SWITCH, platforms::must_be_called(context, link.reaches));
        (!context.is_barred_by_mover(&link)).then_some(link)
    }
}
