using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>Solids and entities. It never changes, and sessions on any threads can share it.</summary>
    public sealed unsafe class Level : NativeObject {
        public Level(Builder builder) {
            IntPtr made;
            RingerError error;
            using (var source = builder.Enter()) {
                var status = ringer_level_create(source.Pointer, &made, &error);
                Adopt(status, made, &error);
            }
        }

        /// <summary>The navigation for these rules, to be kept with the game. A session must have built it.</summary>
        public byte[] SaveNavigation(Rules rules) {
            uint length;
            RingerError error;
            using (var level = Enter())
            using (var given = rules.Enter()) {
                if (ringer_cache_save(level.Pointer, given.Pointer, null, 0, &length, &error) != RINGER_STATUS_OK)
                    throw new RingerException(&error);
                var saved = new byte[length];
                fixed (byte* bytes = saved)
                    if (ringer_cache_save(level.Pointer, given.Pointer, bytes, length, &length, &error) != RINGER_STATUS_OK)
                        throw new RingerException(&error);
                return saved;
            }
        }

        /// <summary>Spares the next session its build. False if the bytes are damaged, or for another level or rules.</summary>
        public bool LoadNavigation(Rules rules, byte[] saved) {
            RingerError error;
            using (var level = Enter())
            using (var given = rules.Enter())
            fixed (byte* bytes = Utf8.Pinnable(saved)) {
                var status = ringer_cache_load(level.Pointer, given.Pointer, bytes, (UIntPtr)saved.Length, &error);
                if (status != RINGER_STATUS_OK && status != RINGER_STATUS_BAD_CACHE) throw new RingerException(&error);
                return status == RINGER_STATUS_OK;
            }
        }

        protected override uint Destroy() => ringer_level_destroy(handle);

        /// <summary>A level keeps no message: its calls take a RingerError of their own.</summary>
        protected override uint GetError(RingerError* error) {
            *error = default(RingerError);
            return RINGER_STATUS_OK;
        }
    }
}
