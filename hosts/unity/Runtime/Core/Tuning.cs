using System;
using System.Collections.Generic;

namespace Ringer {
    /// <summary>The numbers that shape a bot's behaviour. Give it to bots with <see cref="Session.SetTuning"/>.</summary>
    public sealed unsafe class Tuning : NativeObject {
        /// <summary>The defaults.</summary>
        public Tuning() {
            IntPtr made;
            RingerError error;
            var status = Native.ringer_tuning_create(&made, &error);
            Adopt(status, made, &error);
        }

        /// <summary>From the bytes of a TOML file. Show your user its <see cref="Warnings"/>.</summary>
        public Tuning(byte[] toml) {
            IntPtr made;
            RingerError error;
            fixed (byte* bytes = Utf8.Pinnable(toml)) {
                var status = Native.ringer_tuning_create_from_toml(bytes, (UIntPtr)toml.Length, &made, &error);
                Adopt(status, made, &error);
            }
        }

        /// <summary>By a key such as "dodging.shortest_ms".</summary>
        public float this[string key] {
            get {
                float it;
                using (var call = Enter())
                fixed (byte* name = Utf8.Encode(key)) call.Check(Native.ringer_tuning_get_value(call.Pointer, name, &it));
                return it;
            }
            set {
                using (var call = Enter())
                fixed (byte* name = Utf8.Encode(key)) call.Check(Native.ringer_tuning_set_value(call.Pointer, name, value));
            }
        }

        /// <summary>A line for each key of the file that is not known, and was passed over.</summary>
        public List<string> Warnings() {
            var lines = new List<string>();
            byte* text;
            using (var call = Enter())
                while (call.Found(Native.ringer_tuning_get_warning(call.Pointer, (uint)lines.Count, &text))) lines.Add(Utf8.Decode(text));
            return lines;
        }

        protected override uint Destroy() => Native.ringer_tuning_destroy(handle);
        protected override uint GetError(RingerError* error) => Native.ringer_tuning_get_error(handle, error);
    }
}
