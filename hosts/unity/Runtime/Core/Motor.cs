using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>From a command to a velocity, by the rules, for an engine that does the colliding. Y is up.</summary>
    public static class Motor {
        /// <summary>Sets the player's velocity, view and flags, and gives the offset to move it by.</summary>
        public static RingerVec3 Steer(ref RingerMovementRules rules, ref RingerPlayer player, ref RingerCommand command, float seconds) {
            var jumps = command.up > 0 && (player.flags & (RINGER_BODY_GROUNDED | RINGER_BODY_JUMP_HELD)) == RINGER_BODY_GROUNDED;
            if (jumps) player.flags = player.flags & ~RINGER_BODY_GROUNDED | RINGER_BODY_JUMP_HELD;
            if (command.up <= 0) player.flags &= ~RINGER_BODY_JUMP_HELD;
            var grounded = (player.flags & RINGER_BODY_GROUNDED) != 0;

            var level = new RingerVec3(player.velocity.x, 0, player.velocity.z);
            var speed = level.Length;
            if (grounded && speed > 0) level *= Math.Max(1 - Math.Max(speed, rules.stop_speed) * rules.friction * seconds / speed, 0);
            var share = command.wish.Length;
            if (share > 0) {
                var direction = command.wish * (1 / share);
                var crouched = grounded && (player.flags & RINGER_BODY_CROUCHED) != 0;
                var wished = rules.run_speed * Math.Min(share, crouched ? rules.crouch_scale : 1);
                var push = (grounded ? rules.ground_acceleration : rules.air_acceleration) * wished * seconds;
                var lack = rules.strict_acceleration != 0 ? direction * wished - level
                                                          : direction * Math.Max(wished - level.Dot(direction), 0);
                level += lack.Length > push ? lack * (push / lack.Length) : lack;
            }

            var rise = jumps ? rules.jump_speed : grounded ? 0 : player.velocity.y;
            var fallen = grounded ? 0 : rules.gravity * seconds;
            player.velocity = new RingerVec3(level.x, rise - fallen, level.z);
            player.pitch = command.pitch;
            player.yaw = command.yaw;
            return new RingerVec3(level.x, rise - fallen / 2, level.z) * seconds;
        }
    }
}
