using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>From now on each frame goes to a replay file. An exact log must start before any bot is added.</summary>
        public void StartRecording(string path, string map = null, bool exactLog = false) {
            if (path == null) throw new System.ArgumentNullException(nameof(path));
            var settings = RingerRecorderSettings.Create();
            using (var call = Enter())
            fixed (byte* pathText = Utf8.Encode(path), mapText = Utf8.Encode(map)) {
                settings.path = pathText;
                settings.map = mapText;
                settings.exact_log = exactLog ? 1u : 0u;
                call.Check(ringer_recorder_start(call.Pointer, &settings));
            }
        }

        /// <summary>If the recording has failed, as on a full disk, this throws the reason.</summary>
        public void StopRecording() {
            using (var call = Enter()) call.Check(ringer_recorder_stop(call.Pointer));
        }

        /// <summary>Keeps checkpoints of the last `windowMs`, at least `intervalMs` apart. A window of 0 drops them.</summary>
        public void SetRewindWindow(uint windowMs, uint intervalMs) {
            using (var call = Enter()) call.Check(ringer_rewind_set_window(call.Pointer, windowMs, intervalMs));
        }

        /// <summary>The oldest checkpoints are dropped to keep within this many bytes. It is 256 MiB at first.</summary>
        public void SetRewindLimit(ulong bytes) {
            using (var call = Enter()) call.Check(ringer_rewind_set_limit(call.Pointer, bytes));
        }

        /// <summary>The earliest time that can be gone back to; null if there is no checkpoint.</summary>
        public long? OldestCheckpointMs {
            get {
                long oldest, newest;
                using (var call = Enter())
                    if (!call.Found(ringer_rewind_get_span(call.Pointer, &oldest, &newest))) return null;
                return oldest;
            }
        }

        /// <summary>Keeps bytes of your own with the checkpoint that the last frame made. False if it made none.</summary>
        public bool KeepBlob(byte[] blob) {
            using (var call = Enter())
            fixed (byte* bytes = Utf8.Pinnable(blob)) return call.Found(ringer_rewind_keep_blob(call.Pointer, bytes, (uint)blob.Length));
        }

        /// <summary>Goes back to the newest checkpoint at or before that time, fills `frame` with the world as it was,
        /// and gives the blob that was kept with it. Put your game back, and think about that frame again.</summary>
        public byte[] RewindTo(long timeMs, Frame frame) {
            RingerSnapshot then;
            uint length;
            using (var call = Enter()) {
                call.Check(ringer_rewind_to(call.Pointer, timeMs, &then, (uint)sizeof(RingerSnapshot)));
                frame.CopyFrom(&then);
                call.Check(ringer_rewind_get_blob(call.Pointer, null, 0, &length));
                var blob = new byte[length];
                fixed (byte* bytes = blob) call.Check(ringer_rewind_get_blob(call.Pointer, bytes, length, &length));
                return blob;
            }
        }

        /// <summary>What the last rewind took back, the newest first.</summary>
        public void GetUndone(Batch<RingerReplayEvent> events) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerReplayEvent* first = events.Items)
                    status = ringer_rewind_get_undone(call.Pointer, first, events.Capacity, (uint)sizeof(RingerReplayEvent), &count);
                while (events.NeedsRetry(status, count));
                call.Check(status);
            }
        }
    }
}
