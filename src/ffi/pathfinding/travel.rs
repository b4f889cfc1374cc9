//! Kinds of move

use crate::nav::Travel;

/// Jumping up and across, with a sprint or a second jump if the rules have them; and mantling.
pub const RINGER_ABILITY_JUMP: u32 = 1;
/// Walking off edges.
pub const RINGER_ABILITY_DROP: u32 = 2;
/// Going where there is no room to stand.
pub const RINGER_ABILITY_CROUCH: u32 = 4;
/// Going through deep water.
pub const RINGER_ABILITY_SWIM: u32 = 8;
/// Doors, and the switches that open them.
pub const RINGER_ABILITY_DOORS: u32 = 16;
/// Being thrown by pads.
pub const RINGER_ABILITY_PADS: u32 = 32;
/// Going through teleporters.
pub const RINGER_ABILITY_TELEPORTERS: u32 = 64;
/// Lifts, platforms, trains and ladders.
pub const RINGER_ABILITY_RIDES: u32 = 128;
/// Being thrown by one's own splash.
pub const RINGER_ABILITY_ROCKET_JUMP: u32 = 256;
/// Links that the host added.
pub const RINGER_ABILITY_CUSTOM: u32 = 512;
/// Gaps that take a strafe-jump. It is off by default, and needs `RINGER_ABILITY_JUMP` too.
pub const RINGER_ABILITY_STRAFE_JUMP: u32 = 1024;

/// On foot, steps and slopes included.
pub const RINGER_TRAVEL_WALK: u32 = 0;
/// Crouched.
pub const RINGER_TRAVEL_CROUCH: u32 = 1;
/// Diving, rising and climbing out too.
pub const RINGER_TRAVEL_SWIM: u32 = 2;
/// Through a door.
pub const RINGER_TRAVEL_DOOR: u32 = 3;
/// Off an edge.
pub const RINGER_TRAVEL_DROP: u32 = 4;
/// With a jump from here.
pub const RINGER_TRAVEL_JUMP: u32 = 5;
/// Thrown by a pad.
pub const RINGER_TRAVEL_PAD: u32 = 6;
/// Through a teleporter.
pub const RINGER_TRAVEL_TELEPORT: u32 = 7;
/// Standing on a lift, a platform or a train.
pub const RINGER_TRAVEL_RIDE: u32 = 8;
/// Pushing a button, or stepping into a trigger.
pub const RINGER_TRAVEL_PRESS: u32 = 9;
/// Shooting a switch.
pub const RINGER_TRAVEL_SHOOT: u32 = 10;
/// With a rocket jump from here.
pub const RINGER_TRAVEL_ROCKET_JUMP: u32 = 11;
/// By a link that the host added.
pub const RINGER_TRAVEL_CUSTOM: u32 = 12;
/// The path ends here.
pub const RINGER_TRAVEL_ARRIVE: u32 = 13;
/// With a jump from here that needs a sprint's speed.
pub const RINGER_TRAVEL_SPRINT_JUMP: u32 = 14;
/// With a jump from here, and a second one at its top.
pub const RINGER_TRAVEL_DOUBLE_JUMP: u32 = 15;
/// Climbing on to the ledge ahead, with a jump first if it is higher than the rules' `mantle_height`.
pub const RINGER_TRAVEL_MANTLE: u32 = 16;
/// Up or down a ladder, at the waypoint's `edge`.
pub const RINGER_TRAVEL_CLIMB: u32 = 17;
/// With a circle jump from here, and strafing in the air. Only a request with `RINGER_ABILITY_STRAFE_JUMP` gets one, and
/// `ringer_mesh_get_links` leaves them out.
pub const RINGER_TRAVEL_STRAFE_JUMP: u32 = 18;

pub(crate) fn travel_out(travel: Travel) -> u32 {
    match travel {
        Travel::Walk => RINGER_TRAVEL_WALK,
        Travel::Crouch => RINGER_TRAVEL_CROUCH,
        Travel::Swim => RINGER_TRAVEL_SWIM,
        Travel::Door => RINGER_TRAVEL_DOOR,
        Travel::Drop => RINGER_TRAVEL_DROP,
        Travel::Jump => RINGER_TRAVEL_JUMP,
        Travel::Pad => RINGER_TRAVEL_PAD,
        Travel::Teleport => RINGER_TRAVEL_TELEPORT,
        Travel::Ride => RINGER_TRAVEL_RIDE,
        Travel::Press => RINGER_TRAVEL_PRESS,
        Travel::Shoot => RINGER_TRAVEL_SHOOT,
        Travel::RocketJump => RINGER_TRAVEL_ROCKET_JUMP,
        Travel::Custom => RINGER_TRAVEL_CUSTOM,
        Travel::Arrive => RINGER_TRAVEL_ARRIVE,
        Travel::SprintJump => RINGER_TRAVEL_SPRINT_JUMP,
        Travel::DoubleJump => RINGER_TRAVEL_DOUBLE_JUMP,
        Travel::Mantle => RINGER_TRAVEL_MANTLE,
        Travel::Climb => RINGER_TRAVEL_CLIMB,
        Travel::StrafeJump => RINGER_TRAVEL_STRAFE_JUMP,
    }
}
