using System;
using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>Of the last save, so that the next one usually fits at the first try.</summary>
        uint saveLength;

        /// <summary>The session as bytes, for your own save file. `flags` is any of RINGER_SAVE_*.</summary>
        public byte[] Save(uint flags = 0) {
            uint status, length = saveLength + saveLength / 4 + 1;
            byte[] saved;
            using (var call = Enter()) {
                do fixed (byte* bytes = saved = new byte[length])
                    status = ringer_session_save(call.Pointer, flags, bytes, length, &length);
                while (status == RINGER_STATUS_TOO_SMALL);
                call.Check(status);
            }
            Array.Resize(ref saved, (int)(saveLength = length));
            return saved;
        }

        /// <summary>Replaces all that is in the session with a save of one that had the same level and rules. Handles are as
        /// they were then. A save that is refused throws, with RINGER_STATUS_BAD_SAVE, and changes nothing.</summary>
        public RingerResumption Load(byte[] saved, uint flags = 0) {
            RingerResumption it;
            using (var call = Enter())
            fixed (byte* bytes = Utf8.Pinnable(saved))
                call.Check(ringer_session_load(call.Pointer, bytes, (UIntPtr)saved.Length, flags, &it, (uint)sizeof(RingerResumption)));
            return it;
        }
    }
}
