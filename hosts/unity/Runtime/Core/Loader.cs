using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>Builds a level's navigation on threads of its own, while your frames go on. Disposing it stops the work.</summary>
    public sealed unsafe class Loader : NativeObject {
        /// <summary>With a `cacheFolder`, navigation is read from there if it can be, and otherwise written there.</summary>
        public Loader(Level level, Rules rules, uint workers = 1, string cacheFolder = null) {
            IntPtr made;
            RingerError error;
            var settings = RingerLoaderSettings.Create();
            settings.workers = workers;
            using (var place = level.Enter())
            using (var given = rules.Enter())
            fixed (byte* path = Utf8.Encode(cacheFolder)) {
                settings.cache_path = path;
                var status = ringer_loader_create(place.Pointer, given.Pointer, &settings, &made, &error);
                Adopt(status, made, &error);
            }
        }

        /// <summary>Once it is `ready`, a session on the level starts at once. It throws if no navigation can be built.</summary>
        public RingerLoaderStatus Poll() {
            RingerLoaderStatus it;
            using (var call = Enter()) call.Check(ringer_loader_poll(call.Pointer, &it, (uint)sizeof(RingerLoaderStatus)));
            return it;
        }

        /// <summary>Until it has finished. It throws as Poll does.</summary>
        public void Wait() {
            using (var call = Enter()) call.Check(ringer_loader_wait(call.Pointer));
        }

        protected override uint Destroy() => ringer_loader_destroy(handle);
        protected override uint GetError(RingerError* error) => ringer_loader_get_error(handle, error);
    }
}
