//! Steers the host's own characters along its paths, and clear of each other, as bots are.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::rewind::JournalRecord;
use super::{Handle, Session, SessionError, validate};
use crate::brain::{AvoidanceInput, Pedestrian, Tuning, WalkerState};
use crate::math::{Bounds, Rng, SpatialGrid, Vec2, Vec3};
use crate::nav::PathState;

/// An agent heeds only so many others, the nearest.
const MOST_NEIGHBOURS: usize = 8;
/// Mixed into the seed, so that agents do not draw the bots' numbers.
const CROWD_STREAM: u64 = 0x6372_6f77_6400;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CrowdAgent {
    /// `None` for one who is only in the way.
    pub path: Option<Handle>,
    /// Of one without a path.
    pub class: u8,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// `None` for its class's running speed.
    pub speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CrowdMove {
    pub state: WalkerState,
    pub velocity: Vec2,
    pub waypoint: usize,
}

/// The lists of one call, kept for their memory.
#[derive(Default)]
pub(crate) struct CrowdBatch {
    pub agents: Vec<CrowdAgent>,
    pub moves: Vec<CrowdMove>,
    /// With their positions at their feet.
    bodies: Vec<Pedestrian>,
    /// The agents that have a path, in the order of their paths' slots, which the order of the list cannot change.
    steered: Vec<(Handle, usize)>,
    /// It holds positions that are clamped to the level, so that one agent parked far away does not coarsen it.
    grid: SpatialGrid,
    level_bounds: Bounds,
}

impl CrowdBatch {
    fn neighbours_of(&self, agent: usize, origin_height: f32) -> ArrayVec<Pedestrian, MOST_NEIGHBOURS> {
        let tuning = &Tuning::DEFAULT.crowd;
        let own = self.bodies[agent];
        let reach = tuning.sight_range * own.width;
        // All that is known of an agent settles a tie, so that the order of the list does not.
        let mut nearest: ArrayVec<([f32; 7], usize), MOST_NEIGHBOURS> = ArrayVec::new();
        let mut farthest = reach * reach;
        for other in self.grid.near(self.level_bounds.nearest(own.position), reach).filter(|other| *other != agent) {
            let Pedestrian { position, velocity, width } = self.bodies[other];
            let key = [
                position.distance_squared(own.position),
                position.x,
                position.y,
                position.z,
                velocity.x,
                velocity.y,
                width,
            ];
            if key[0] > farthest || (nearest.is_full() && key >= nearest[MOST_NEIGHBOURS - 1].0) {
                continue;
            }
            nearest.truncate(MOST_NEIGHBOURS - 1);
            nearest.insert(nearest.partition_point(|(earlier, _)| *earlier < key), (key, other));
            if nearest.is_full() {
                farthest = nearest[MOST_NEIGHBOURS - 1].0[0];
            }
        }
        let raised = |body: Pedestrian| Pedestrian { position: body.position + Vec3::Z * origin_height, ..body };
        nearest.iter().map(|(_, other)| raised(self.bodies[*other])).collect()
    }
}

impl Session {
    /// Fills the batch's `moves`, one for each of its `agents`.
    pub(crate) fn steer_crowd(&mut self, batch: &mut CrowdBatch, frame_seconds: f32) -> Result<(), SessionError> {
        self.take_in_crowd(batch)?;
        batch.moves.clear();
        batch.moves.resize(batch.agents.len(), CrowdMove::default());
        for &(handle, index) in &batch.steered {
            let agent = batch.agents[index];
            let class = self.path_class(handle)?;
            let movement = self.classes[usize::from(class)].knowledge.rules.movement;
            let neighbours = batch.neighbours_of(index, -movement.hull.min.z);
            let (overlay, held) = self.state.path_with_overlay(handle)?;
            let input = AvoidanceInput {
                tuning: &Tuning::DEFAULT.crowd,
                overlay,
                own: Pedestrian { position: agent.origin, ..batch.bodies[index] },
                top_speed: agent.speed.unwrap_or(movement.run_speed),
                way: if held.path.state == PathState::Valid { held.path.waypoints() } else { &[] },
                neighbours: &neighbours,
                frame_seconds,
            };
            let fresh_rng = || Rng::new(self.settings.seed ^ CROWD_STREAM, handle.index() as u64);
            let rng = held.rng.get_or_insert_with(fresh_rng);
            let (state, velocity) = held.walker.steer(input, held.path.state, rng);
            batch.moves[index] = CrowdMove { state, velocity, waypoint: held.walker.next_waypoint() };
            self.window.keep_change(&JournalRecord::WalkerMoved(
                handle,
                Cow::Borrowed(&held.walker),
                Cow::Borrowed(rng),
            ));
            // This is logged, and is all that a crowd does to the rest of the session.
            if held.walker.has_strayed(input.tuning) || held.path.state == PathState::NeedsRepathing {
                self.repath(handle, agent.origin)?;
            }
        }
        Ok(())
    }

    /// Checks the agents, and indexes them.
    fn take_in_crowd(&self, batch: &mut CrowdBatch) -> Result<(), SessionError> {
        batch.bodies.clear();
        batch.steered.clear();
        for (index, agent) in batch.agents.iter().enumerate() {
            validate::check_point(format_args!("agent {index}'s origin"), agent.origin)?;
            validate::check_point(format_args!("agent {index}'s velocity"), agent.velocity)?;
            let class = agent.path.map_or(Ok(agent.class), |path| self.path_class(path))?;
            let hull = self.classes[self.class_index(class)?].knowledge.rules.movement.hull;
            batch.bodies.push(Pedestrian {
                position: agent.origin + Vec3::Z * hull.min.z,
                velocity: agent.velocity.truncate(),
                width: hull.size().truncate().min_element(),
            });
            batch.steered.extend(agent.path.map(|path| (path, index)));
        }
        batch.steered.sort_unstable_by_key(|(path, agent)| (path.index(), *agent));
        if let Some(pair) = batch.steered.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(SessionError::Invalid(format!("agents {} and {} have the same path", pair[0].1, pair[1].1)));
        }
        batch.level_bounds = self.world.bounds();
        batch.grid.fill(batch.bodies.iter().map(|body| batch.level_bounds.nearest(body.position)));
        Ok(())
    }
}
