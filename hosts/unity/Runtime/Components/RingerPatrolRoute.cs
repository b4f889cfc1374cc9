using System;
using System.Collections.Generic;
using UnityEngine;
using static Ringer.Native;

namespace Ringer {
    /// <summary>A round for a bot to walk. A fight or an order breaks it off, and it goes on from the same stop.</summary>
    [DisallowMultipleComponent]
    public sealed class RingerPatrolRoute : RingerDirection {
        public enum Mode : uint { Loop = RINGER_PATROL_LOOP, BackAndForth = RINGER_PATROL_BACK_AND_FORTH, Once = RINGER_PATROL_ONCE }

        [Serializable]
        public struct Stop {
            [Tooltip("On the floor. A stop without one is left out.")]
            public Transform place;
            [Min(0)] public float waitSeconds;
            [Tooltip("Meanwhile it faces the way that the place does.")]
            public bool faces;
        }

        public Mode mode;
        [Tooltip("They are read when the patrol starts. After a change, call Restart.")]
        public Stop[] stops = new Stop[0];

        bool restarts;

        /// <summary>One of RINGER_PROGRESS_*, as of the last frame.</summary>
        public uint Progress { get; private set; } = RINGER_PROGRESS_NONE;

        /// <summary>From the first stop.</summary>
        public void Restart() => restarts = true;

        // Asking the session, and not remembering, keeps this right after a load or a rewind.
        internal override void Give(RingerWorld world, ulong bot) {
            Progress = world.Session.PollPatrol(bot, out _);
            if (!restarts && (Progress != RINGER_PROGRESS_NONE || stops.Length == 0)) return;
            restarts = false;
            var round = new List<RingerPatrolStop>();
            foreach (var stop in stops) {
                if (stop.place == null) continue;
                var made = RingerPatrolStop.Create();
                made.place = world.StandingOn(stop.place.position);
                made.wait_ms = (uint)(1000 * stop.waitSeconds);
                made.has_facing = stop.faces ? 1u : 0u;
                made.yaw = YawOf(stop.place);
                round.Add(made);
            }
            world.Session.SetPatrol(bot, round.ToArray(), (uint)mode);
            Progress = world.Session.PollPatrol(bot, out _);
        }

        internal override void Withdraw(Session session, ulong bot) {
            session.SetPatrol(bot, null);
            Progress = RINGER_PROGRESS_NONE;
        }

        void OnDrawGizmosSelected() {
            Gizmos.color = Color.green;
            for (var i = mode == Mode.Loop ? 0 : 1; i < stops.Length; i++) {
                Transform from = stops[(i + stops.Length - 1) % stops.Length].place, to = stops[i].place;
                if (from != null && to != null) Gizmos.DrawLine(from.position, to.position);
            }
        }
    }
}
