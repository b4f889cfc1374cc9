//! What crosses the boundary each frame: a snapshot in, commands out.

mod body;
mod command;
mod control;
mod event;
mod explanation;
mod objective;
mod order;
mod snapshot;
mod trouble;
mod version_1;

pub use body::{Body, BodyFlags};
pub use command::{Buttons, Command};
pub use control::{
    Action, ActionKind, BotControl, Directions, FirePolicy, Focus, HostGoal, Leash, MAX_HOST_GOALS, MAX_PATROL_STOPS,
    Patrol, PatrolMode, PatrolStop, Progress,
};
pub use event::{Cause, Event, EventKind};
pub use explanation::{Accuracy, Activity, Belief, Choice, DebugLine, Explanation, LineKind, Slope};
pub use objective::{Objective, ObjectiveKind};
pub use order::{Audience, Order, OrderKind, OrderState, OrderStatus, Remark};
pub use snapshot::{Item, Life, Missile, MoverState, Player, PlayerId, Snapshot};
pub use trouble::{Trouble, TroubleCause, TroubleKind};
pub(crate) use version_1::SnapshotV1;
