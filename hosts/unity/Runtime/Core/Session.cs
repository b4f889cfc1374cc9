using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>One match: its bots, and what each believes. One caller at a time, from any thread.</summary>
    public sealed unsafe partial class Session : NativeObject {
        /// <summary>The first on a level builds its navigation, which is slow.</summary>
        public Session(Level level, Rules rules, RingerSessionSettings? settings = null) {
            IntPtr made;
            RingerError error;
            var chosen = settings ?? RingerSessionSettings.Create();
            using (var place = level.Enter())
            using (var given = rules.Enter()) {
                var status = ringer_session_create(place.Pointer, given.Pointer, &chosen, &made, &error);
                Adopt(status, made, &error);
            }
        }

        /// <summary>Gives the bot's handle.</summary>
        public ulong AddBot(RingerBotSettings settings) {
            ulong bot;
            using (var call = Enter()) call.Check(ringer_bot_add(call.Pointer, &settings, &bot));
            return bot;
        }

        public ulong AddBot(uint player, float skill) {
            var settings = RingerBotSettings.Create();
            settings.player = player;
            settings.skill = skill;
            return AddBot(settings);
        }

        /// <summary>Gives a bot the tuning as it is now. Null gives it the defaults.</summary>
        public void SetTuning(ulong bot, Tuning tuning) {
            using (var call = Enter()) {
                if (tuning == null) call.Check(ringer_bot_set_tuning(call.Pointer, bot, IntPtr.Zero));
                else using (var given = tuning.Enter()) call.Check(ringer_bot_set_tuning(call.Pointer, bot, given.Pointer));
            }
        }

        public void RemoveBot(ulong bot) {
            using (var call = Enter()) call.Check(ringer_bot_remove(call.Pointer, bot));
        }

        /// <summary>Sends a bot to a place, where it stays. Null lets it go its own way again.</summary>
        public void Send(ulong bot, RingerVec3? place) {
            var point = place.GetValueOrDefault();
            using (var call = Enter()) call.Check(ringer_bot_send(call.Pointer, bot, place.HasValue ? &point : null));
        }

        /// <summary>One frame: every bot thinks about it, and `commands` is filled with what they press.</summary>
        public void Think(Frame frame, Batch<RingerCommand> commands) {
            frame.GiveTo(this);
            uint status, count;
            using (var call = Enter()) {
                call.Check(ringer_session_step(call.Pointer));
                do fixed (RingerCommand* first = commands.Items)
                    status = ringer_session_get_commands(call.Pointer, first, commands.Capacity, (uint)sizeof(RingerCommand), &count);
                while (commands.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        public RingerExplanation Explain(ulong bot) {
            RingerExplanation it;
            using (var call = Enter()) call.Check(ringer_bot_explain(call.Pointer, bot, &it, (uint)sizeof(RingerExplanation)));
            return it;
        }

        /// <summary>The bots that became, or stopped being, stuck, waiting, without a path or trapped in the last step.</summary>
        public void GetTroubleEvents(Batch<RingerTroubleEvent> events) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerTroubleEvent* first = events.Items)
                    status = ringer_trouble_get_events(call.Pointer, first, events.Capacity, (uint)sizeof(RingerTroubleEvent), &count);
                while (events.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        /// <summary>A bot's path, aim and beliefs, to be drawn.</summary>
        public void GetLines(ulong bot, Batch<RingerLine> lines) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerLine* first = lines.Items)
                    status = ringer_bot_get_lines(call.Pointer, bot, first, lines.Capacity, (uint)sizeof(RingerLine), &count);
                while (lines.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        /// <summary>The navigation mesh, to be drawn. Each polygon names a run of the corners.</summary>
        public void GetMesh(Batch<RingerPolygon> polygons, Batch<RingerVec3> corners) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerPolygon* first = polygons.Items)
                    status = ringer_mesh_get_polygons(call.Pointer, first, polygons.Capacity, (uint)sizeof(RingerPolygon), &count);
                while (polygons.NeedsRetry(status, count));
                call.Check(status);
                do fixed (RingerVec3* first = corners.Items) status = ringer_mesh_get_corners(call.Pointer, first, corners.Capacity, &count);
                while (corners.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        protected override uint Destroy() => ringer_session_destroy(handle);
        protected override uint GetError(RingerError* error) => ringer_session_get_error(handle, error);
    }
}
