//! Crowds
//!
//! The bots' local avoidance, for characters of your own. Give each a path, and in every frame ask for their
//! velocities: they follow their paths, keep clear of each other, queue at doors and give way. You do the moving.

use crate::ffi::boundary::marshal::{self, StructOut, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::path::{RingerPath, class_in};
use crate::ffi::session::RingerSession;
use crate::ffi::snapshot::RINGER_MAX_LIST;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::math::seconds;
use crate::session::{CrowdAgent, CrowdMove, Handle, WalkerState};

/// It has no path, or its path's goal cannot be reached.
pub const RINGER_CROWD_NO_PATH: u32 = 0;
/// It is on its way.
pub const RINGER_CROWD_MOVING: u32 = 1;
/// It is queueing or giving way, or its path is still computing.
pub const RINGER_CROWD_WAITING: u32 = 2;
/// An off-mesh link, such as a jump, starts at `waypoint`. Take the character over it yourself, and then call
/// `ringer_path_repath`.
pub const RINGER_CROWD_AT_LINK: u32 = 3;
/// It has come to its goal. It still steps aside for others, and goes back.
pub const RINGER_CROWD_ARRIVED: u32 = 4;

/// One character, as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerCrowdAgent {
    pub size: u32,
    /// The class that gives the size of one without a path. One with a path is of its path's class. Default: 0.
    pub class_number: u32,
    /// The path that it follows, which no other agent has. Default: 0, for someone who is only to be avoided, such as
    /// a player.
    pub path: RingerPath,
    /// As a player's origin.
    pub origin: RingerVec3,
    /// Units a second.
    pub velocity: RingerVec3,
    /// Its top speed, up to 5,000 Quake units a second. Default: 0, for its class's `run_speed`.
    pub speed: f32,
    /// Reserved for a later release.
    pub reserved: u32,
}

/// What one character should do in this frame.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerCrowdMove {
    pub size: u32,
    /// One of `RINGER_CROWD_*`.
    pub state: u32,
    /// The horizontal velocity to take, whatever the state.
    pub velocity: RingerVec3,
    /// The index, among its path's waypoints, of the one that it is making for.
    pub waypoint: u32,
}
growable!(RingerCrowdAgent, RingerCrowdMove);

impl RingerCrowdAgent {
    fn checked(&self, space: Space) -> CallResult<CrowdAgent> {
        let speed = space.length("speed", self.speed, 0.0..=5000.0)?;
        Ok(CrowdAgent {
            path: (self.path != 0).then_some(Handle::from_bits(self.path)),
            class: class_in(self.class_number)?,
            origin: space.vector("origin", self.origin)?,
            velocity: space.vector("velocity", self.velocity)?,
            speed: (speed > 0.0).then_some(speed.max(1.0)),
        })
    }
}

impl RingerCrowdMove {
    fn of(made: &CrowdMove, space: Space) -> Self {
        let state = match made.state {
            WalkerState::NoPath => RINGER_CROWD_NO_PATH,
            WalkerState::Moving => RINGER_CROWD_MOVING,
            WalkerState::Waiting => RINGER_CROWD_WAITING,
            WalkerState::AtLink => RINGER_CROWD_AT_LINK,
            WalkerState::Arrived => RINGER_CROWD_ARRIVED,
        };
        Self { size: 0, state, velocity: space.vector_out(made.velocity.extend(0.0)), waypoint: made.waypoint as u32 }
    }
}

/// Fills in someone of class 0 who has no path, and stands at the level's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_crowd_agent_init(agent: *mut RingerCrowdAgent, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(agent, size) }
}

/// Gives `count` moves, up to `RINGER_MAX_LIST`, in the agents' order, for a frame of 1 to 1,000 ms. That order makes no
/// other difference. Each path remembers how far its agent has come. It is asked for again if it needs repathing, or its
/// agent has been pushed off it, so step the session in every frame too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_crowd_steer(
    session: *mut RingerSession,
    agents: *const RingerCrowdAgent,
    count: u32,
    agent_stride: u32,
    duration_ms: u32,
    moves: *mut RingerCrowdMove,
    move_stride: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer, and `moves` has room for `count`.
    unsafe {
        guard::call(session, |host| {
            let duration_ms = check::within("duration_ms", duration_ms, 1..=1000)?;
            if check::within("count", count, 0..=RINGER_MAX_LIST)? > 0 {
                StructOut::new("moves", moves, move_stride)?;
            }
            let space = host.space;
            let batch = &mut host.crowd;
            batch.agents.clear();
            marshal::read_each("agents", (agents, count, agent_stride), |agent| {
                agent.checked(space).map(|agent| batch.agents.push(agent))
            })?;
            host.session.steer_crowd(batch, seconds(duration_ms.into()))?;
            let each = batch.moves.iter().map(|made| RingerCrowdMove::of(made, space));
            marshal::write_each("moves", (moves, count, move_stride), &mut 0, each)
        })
    }
}
