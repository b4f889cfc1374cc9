using UnityEngine;
using static Ringer.Native;

namespace Ringer {
    /// <summary>Somewhere that you would like a bot to be, which it weighs against its own goals. A bot may have several.</summary>
    public sealed class RingerBotGoal : RingerDirection {
        [Tooltip("Each of a bot's goals needs its own.")]
        [Min(0)] public int id;
        [Tooltip("A place on the floor, or a RingerAgent, whom the bot seeks where it believes it to be.")]
        public Transform place;
        [Tooltip("A team role has 0.09, and an order 0.22.")]
        [Min(0)] public float score = 0.22f;
        [Tooltip("Within this it is there.")]
        [Min(0)] public float radius = 1;
        [Tooltip("It is completed once the bot has been there for this long; negative for never.")]
        public float staySeconds;

        bool restarts;

        /// <summary>One of RINGER_PROGRESS_*, as of the last frame.</summary>
        public uint Progress { get; private set; } = RINGER_PROGRESS_NONE;

        /// <summary>Starts it again, once it is completed or has failed.</summary>
        public void Restart() => restarts = true;

        /// <summary>Unity calls this for one that is newly added in the editor.</summary>
        void Reset() {
            foreach (var other in GetComponents<RingerBotGoal>())
                if (other != this) id = Mathf.Max(id, other.id + 1);
        }

        internal override void Give(RingerWorld world, ulong bot) {
            Progress = world.Session.PollGoal(bot, (uint)id);
            if (!restarts && (Progress == RINGER_PROGRESS_COMPLETED || Progress == RINGER_PROGRESS_FAILED)) return;
            restarts = false;
            RingerAgent sought = null;
            if (place == null || (place.TryGetComponent(out sought) && IdOf(world, sought) == RINGER_NONE)) {
                Withdraw(world.Session, bot);
                return;
            }
            var goal = RingerGoal.Create();
            goal.id = (uint)id;
            goal.place = world.StandingOn(place.position);
            goal.player = IdOf(world, sought);
            goal.score_per_second = score;
            goal.radius = radius;
            goal.stay_ms = staySeconds < 0 ? RINGER_NONE : (uint)(1000 * staySeconds);
            world.Session.SetGoal(bot, goal);
        }

        internal override void Withdraw(Session session, ulong bot) {
            session.RemoveGoal(bot, (uint)id);
            Progress = RINGER_PROGRESS_NONE;
        }
    }
}
