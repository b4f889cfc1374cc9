using System;
using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>An opaque obstacle also stops sight and shots, and so is cover.</summary>
        public void SetOpaque(ulong obstacle, bool opaque = true) {
            using (var call = Enter()) call.Check(ringer_obstacle_set_opaque(call.Pointer, obstacle, opaque ? 1u : 0u));
        }

        /// <summary>
        /// Up to `most` places within a walk of `seconds`, the nearest first, that are hidden from some points and in sight
        /// of others. Either list may be null. There are none if `from` is not on the ground.
        /// </summary>
        public RingerPlace[] FindPlaces(RingerVec3 from, float seconds, RingerVec3[] hiddenFrom, RingerVec3[] inSightOf = null, int most = 1, uint classNumber = 0) {
            var places = new RingerPlace[most];
            uint count = 0;
            using (var call = Enter())
            fixed (RingerVec3* hidden = hiddenFrom, seen = inSightOf)
            fixed (RingerPlace* found = places) {
                var request = new RingerPlaceRequest {
                    size = (uint)sizeof(RingerPlaceRequest), class_number = classNumber, from = from, seconds = seconds,
                    hidden_from = hidden, hidden_from_count = (uint)(hiddenFrom?.Length ?? 0),
                    in_sight_of = seen, in_sight_of_count = (uint)(inSightOf?.Length ?? 0),
                };
                call.Found(ringer_place_find(call.Pointer, &request, found, (uint)most, (uint)sizeof(RingerPlace), &count));
            }
            Array.Resize(ref places, (int)count);
            return places;
        }
    }
}
