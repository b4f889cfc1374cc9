using System;
using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>Adds solids, baked navigation or both, and gives the section's handle. Navigation that is not baked is
        /// built over the next steps. The session keeps the solids, so the level may be disposed.</summary>
        public ulong LoadSection(Level solids, byte[] baked = null) {
            if (solids == null) return LoadSection(IntPtr.Zero, baked);
            using (var level = solids.Enter()) return LoadSection(level.Pointer, baked);
        }

        ulong LoadSection(IntPtr solids, byte[] baked) {
            ulong section;
            using (var call = Enter())
            fixed (byte* bytes = baked == null ? null : Utf8.Pinnable(baked))
                call.Check(ringer_section_load(call.Pointer, solids, bytes, (UIntPtr)(baked?.Length ?? 0), &section));
            return section;
        }

        public void RemoveSection(ulong section) {
            using (var call = Enter()) call.Check(ringer_section_remove(call.Pointer, section));
        }

        /// <summary>The navigation within a box seen from above, for LoadSection. No tile may be waiting.</summary>
        public byte[] BakeSection(RingerVec3 min, RingerVec3 max) {
            uint length;
            using (var call = Enter()) {
                call.Check(ringer_section_bake(call.Pointer, &min, &max, null, 0, &length));
                var baked = new byte[length];
                fixed (byte* bytes = baked) call.Check(ringer_section_bake(call.Pointer, &min, &max, bytes, length, &length));
                return baked;
            }
        }

        /// <summary>How far navigation has got. It throws if a tile could not be built since the last call.</summary>
        public RingerMeshStatus PollMesh() {
            RingerMeshStatus it;
            using (var call = Enter()) call.Check(ringer_mesh_poll(call.Pointer, &it, (uint)sizeof(RingerMeshStatus)));
            return it;
        }

        /// <summary>The most memory that the navigation of each class of player may grow to, in MiB.</summary>
        public void SetMeshLimit(uint megabytes) {
            using (var call = Enter()) call.Check(ringer_mesh_set_limit(call.Pointer, megabytes));
        }
    }
}
