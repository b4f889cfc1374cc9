using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>From a command to a velocity, by the rules, for an engine that does the colliding. Y is up.</summary>
    public static class Motor {
        /// <summary>Sets the player's velocity, view and flags, and gives the offset to move it by.</summary>
        public static RingerVec3 Steer(ref RingerMovementRules rules, ref RingerPlayer player, ref RingerCommand command, float seconds) {
            var flagsAtStart = player.flags;
            var jumpSpeed = Jump(ref rules, ref player, ref command);
            var grounded = (player.flags & RINGER_BODY_GROUNDED) != 0;
            var level = new RingerVec3(player.velocity.x, 0, player.velocity.z);
            level = rules.model == RINGER_MODEL_KINEMATIC ? Kinematic(ref rules, flagsAtStart, ref command, level, seconds)
                                                          : Quake(ref rules, player.flags, ref command, level, seconds);
            var rise = jumpSpeed > 0 ? jumpSpeed : grounded ? 0 : player.velocity.y;
            var fallen = grounded ? 0 : rules.gravity * seconds;
            player.velocity = new RingerVec3(level.x, rise - fallen, level.z);
            player.pitch = command.pitch;
            player.yaw = command.yaw;
            return new RingerVec3(level.x, rise - fallen / 2, level.z) * seconds;
        }

        /// <summary>As Steer, for a command that climbs one of the scene's ladders. False, with nothing changed, for any other.</summary>
        public static bool Climb(CollisionScene scene, ref RingerMovementRules rules, ref RingerPlayer player, ref RingerCommand command,
                                 float seconds, out RingerVec3 offset) {
            // As in the library's own movement: a walker takes hold by looking up, from a quarter of its width away.
            const float HoldingPitch = -15, Reach = 0.25f;
            offset = default(RingerVec3);
            var walks = (player.flags & RINGER_BODY_GROUNDED) != 0 && command.pitch >= HoldingPitch;
            var facing = new RingerVec3(command.view.x, 0, command.view.z);
            if (rules.ladder_speed <= 0 || command.forward <= 0 || command.up > 0 || walks || facing.Length == 0) return false;
            var probe = RingerSweep.Create();
            probe.from = player.origin;
            probe.to = player.origin + facing * (Reach * (rules.hull_max.x - rules.hull_min.x) / facing.Length);
            probe.hull_min = rules.hull_min;
            probe.hull_max = rules.hull_max;
            probe.mask = RINGER_CONTENTS_LADDER;
            var hit = scene.Sweep(probe);
            if (hit.fraction == 1 && hit.start_solid == 0) return false;
            var start = player.origin;
            scene.Move(ref player, command, (uint)Math.Max(Math.Round(1000 * seconds), 1));
            offset = player.origin - start;
            player.origin = start;
            return true;
        }

        /// <summary>The upward speed of a jump that starts now, or 0.</summary>
        static float Jump(ref RingerMovementRules rules, ref RingerPlayer player, ref RingerCommand command) {
            var grounded = (player.flags & RINGER_BODY_GROUNDED) != 0;
            if (grounded) player.flags &= ~RINGER_BODY_AIR_JUMPED;
            if (command.up <= 0) player.flags &= ~RINGER_BODY_JUMP_HELD;
            var speed = grounded ? rules.jump_speed : rules.model == RINGER_MODEL_KINEMATIC ? rules.air_jump_speed : 0;
            if (command.up <= 0 || speed <= 0 || (player.flags & (RINGER_BODY_JUMP_HELD | RINGER_BODY_AIR_JUMPED)) != 0) return 0;
            player.flags = player.flags & ~RINGER_BODY_GROUNDED | RINGER_BODY_JUMP_HELD | (grounded ? 0 : RINGER_BODY_AIR_JUMPED);
            return speed;
        }

        static RingerVec3 Kinematic(ref RingerMovementRules rules, uint flags, ref RingerCommand command, RingerVec3 level, float seconds) {
            var scale = (flags & RINGER_BODY_CROUCHED) != 0 ? rules.crouch_scale
                      : (command.buttons & RINGER_BUTTON_SPRINT) != 0 ? rules.sprint_scale : 1;
            var ms = Math.Max(command.wish.Length > 0 ? rules.acceleration_ms : rules.braking_ms, 1);
            var push = rules.run_speed * 1000 / ms * seconds * ((flags & RINGER_BODY_GROUNDED) != 0 ? 1 : rules.air_grip);
            return level + AtMost(command.wish * (rules.run_speed * scale) - level, push);
        }

        static RingerVec3 Quake(ref RingerMovementRules rules, uint flags, ref RingerCommand command, RingerVec3 level, float seconds) {
            var grounded = (flags & RINGER_BODY_GROUNDED) != 0;
            var speed = level.Length;
            if (grounded && speed > 0) level *= Math.Max(1 - Math.Max(speed, rules.stop_speed) * rules.friction * seconds / speed, 0);
            var share = command.wish.Length;
            if (share > 0) {
                var direction = command.wish * (1 / share);
                var crouched = grounded && (flags & RINGER_BODY_CROUCHED) != 0;
                var wished = rules.run_speed * Math.Min(share, crouched ? rules.crouch_scale : 1);
                var push = (grounded ? rules.ground_acceleration : rules.air_acceleration) * wished * seconds;
                var lack = rules.strict_acceleration != 0 ? direction * wished - level
                                                          : direction * Math.Max(wished - level.Dot(direction), 0);
                level += AtMost(lack, push);
            }
            return level;
        }

        static RingerVec3 AtMost(RingerVec3 vector, float length) => vector.Length > length ? vector * (length / vector.Length) : vector;
    }
}
