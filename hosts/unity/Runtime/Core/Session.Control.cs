using static Ringer.Native;

namespace Ringer {
    // Control over one bot: settings and a patrol, goals of your own, and actions for a behaviour tree. Each poll gives one
    // of RINGER_PROGRESS_*.
    public sealed unsafe partial class Session {
        public RingerControl GetControl(ulong bot) {
            RingerControl it;
            using (var call = Enter()) call.Check(ringer_bot_get_control(call.Pointer, bot, &it, (uint)sizeof(RingerControl)));
            return it;
        }

        public void SetControl(ulong bot, RingerControl control) {
            using (var call = Enter()) call.Check(ringer_bot_set_control(call.Pointer, bot, &control));
        }

        /// <summary>`mode` is one of RINGER_PATROL_*. With null or no stops, the bot has no patrol.</summary>
        public void SetPatrol(ulong bot, RingerPatrolStop[] stops, uint mode = RINGER_PATROL_LOOP) {
            var count = stops == null ? 0 : (uint)stops.Length;
            using (var call = Enter())
            fixed (RingerPatrolStop* first = stops)
                call.Check(ringer_patrol_set(call.Pointer, bot, first, count, (uint)sizeof(RingerPatrolStop), mode));
        }

        /// <summary>`stop` is the one that it is at or is making for.</summary>
        public uint PollPatrol(ulong bot, out uint stop) {
            uint progress, index;
            using (var call = Enter()) call.Check(ringer_patrol_poll(call.Pointer, bot, &progress, &index));
            stop = index;
            return progress;
        }

        /// <summary>Changes the bot's live goal of that id, or else starts one.</summary>
        public void SetGoal(ulong bot, RingerGoal goal) {
            using (var call = Enter()) call.Check(ringer_goal_set(call.Pointer, bot, &goal));
        }

        public void RemoveGoal(ulong bot, uint id) {
            using (var call = Enter()) call.Check(ringer_goal_remove(call.Pointer, bot, id));
        }

        public uint PollGoal(ulong bot, uint id) {
            uint progress;
            using (var call = Enter()) call.Check(ringer_goal_poll(call.Pointer, bot, id, &progress));
            return progress;
        }

        /// <summary>This and the next four each start an action, unless that very one is running.</summary>
        public void WalkTo(ulong bot, RingerVec3 place, float radius = 0) => Act(bot, RINGER_ACTION_WALK, place, RINGER_NONE, radius);
        public void WalkToPlayer(ulong bot, uint player, float radius) => Act(bot, RINGER_ACTION_WALK, default(RingerVec3), player, radius);
        public void LookAt(ulong bot, RingerVec3 point) => Act(bot, RINGER_ACTION_LOOK, point, RINGER_NONE, 0);
        public void LookAtPlayer(ulong bot, uint player) => Act(bot, RINGER_ACTION_LOOK, default(RingerVec3), player, 0);
        public void Engage(ulong bot, uint player) => Act(bot, RINGER_ACTION_ENGAGE, default(RingerVec3), player, 0);

        /// <summary>`kind` is one of RINGER_ACTION_*.</summary>
        public void StopAction(ulong bot, uint kind) {
            using (var call = Enter()) call.Check(ringer_action_stop(call.Pointer, bot, kind));
        }

        public uint PollAction(ulong bot, uint kind) {
            uint progress;
            using (var call = Enter()) call.Check(ringer_action_poll(call.Pointer, bot, kind, &progress));
            return progress;
        }

        /// <summary>The players that a bot remembers.</summary>
        public void GetBeliefs(ulong bot, Batch<RingerBelief> beliefs) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerBelief* first = beliefs.Items)
                    status = ringer_bot_get_beliefs(call.Pointer, bot, first, beliefs.Capacity, (uint)sizeof(RingerBelief), &count);
                while (beliefs.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        /// <summary>Whether a point is in the bot's view, going by the doors and the smoke that it knows of.</summary>
        public bool CanSee(ulong bot, RingerVec3 point) {
            uint sees;
            using (var call = Enter()) call.Check(ringer_bot_can_see(call.Pointer, bot, &point, &sees));
            return sees != 0;
        }

        void Act(ulong bot, uint kind, RingerVec3 place, uint player, float radius) {
            var action = RingerAction.Create();
            action.kind = kind;
            action.place = place;
            action.player = player;
            action.radius = radius;
            using (var call = Enter()) call.Check(ringer_action_start(call.Pointer, bot, &action));
        }
    }
}
