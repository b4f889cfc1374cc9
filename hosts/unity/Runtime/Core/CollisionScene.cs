using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>Sweeps, and player movement just as the bots predict it, for a game that has none of its own.
    /// The header calls it RingerScene.</summary>
    public sealed unsafe class CollisionScene : NativeObject {
        public CollisionScene(Level level, Rules rules) {
            IntPtr made;
            RingerError error;
            using (var place = level.Enter())
            using (var given = rules.Enter()) {
                var status = ringer_scene_create(place.Pointer, given.Pointer, &made, &error);
                Adopt(status, made, &error);
            }
        }

        /// <summary>Puts a frame's living players and its movers in the scene.</summary>
        public void Place(Frame frame) => frame.GiveTo(this);

        /// <summary>Takes on the destroyed solids of a session on the same level, and the solids of its sections.</summary>
        public void CopyDestruction(Session session) {
            using (var call = Enter())
            using (var source = session.Enter()) call.Check(ringer_scene_copy_destruction(call.Pointer, source.Pointer));
        }

        public RingerHit Sweep(RingerSweep sweep) {
            RingerHit hit;
            using (var call = Enter()) call.Check(ringer_scene_sweep(call.Pointer, &sweep, &hit, (uint)sizeof(RingerHit)));
            return hit;
        }

        public RingerMoveReport Move(ref RingerPlayer player, RingerCommand command, uint durationMs) {
            RingerMoveReport report;
            using (var call = Enter())
            fixed (RingerPlayer* moved = &player)
                call.Check(ringer_scene_move(call.Pointer, moved, &command, durationMs, &report, (uint)sizeof(RingerMoveReport)));
            return report;
        }

        /// <summary>Lets the pads, teleporters and hazards that a player touches act; call it after each move.</summary>
        public RingerTouchReport Touch(ref RingerPlayer player) {
            RingerTouchReport report;
            using (var call = Enter())
            fixed (RingerPlayer* touching = &player)
                call.Check(ringer_scene_touch(call.Pointer, touching, &report, (uint)sizeof(RingerTouchReport)));
            return report;
        }

        protected override uint Destroy() => ringer_scene_destroy(handle);
        protected override uint GetError(RingerError* error) => ringer_scene_get_error(handle, error);
    }
}
