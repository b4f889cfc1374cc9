using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>A recording, open for playing. It needs neither its level nor a session.</summary>
    public sealed unsafe class Replay : NativeObject {
        public Replay(string path, RingerSpace space) {
            IntPtr made;
            RingerError error;
            fixed (byte* text = Utf8.Encode(path)) {
                var status = ringer_replay_create_from_file(text, &space, &made, &error);
                Adopt(status, made, &error);
            }
        }

        public RingerReplayInfo GetInfo() {
            RingerReplayInfo it;
            using (var call = Enter()) call.Check(ringer_replay_get_info(call.Pointer, &it, (uint)sizeof(RingerReplayInfo)));
            return it;
        }

        /// <summary>Fills `frame` with the world at any time, between frames too, in any order.</summary>
        public void Sample(double timeMs, Frame frame) {
            RingerSnapshot then;
            using (var call = Enter()) {
                call.Check(ringer_replay_sample(call.Pointer, timeMs, &then, (uint)sizeof(RingerSnapshot)));
                frame.CopyFrom(&then);
            }
        }

        /// <summary>Runs the bots again from the exact log, and compares each command.</summary>
        public RingerVerdict Verify() {
            RingerVerdict it;
            using (var call = Enter()) call.Check(ringer_replay_verify(call.Pointer, &it, (uint)sizeof(RingerVerdict)));
            return it;
        }

        protected override uint Destroy() => ringer_replay_destroy(handle);
        protected override uint GetError(RingerError* error) => ringer_replay_get_error(handle, error);
    }
}
