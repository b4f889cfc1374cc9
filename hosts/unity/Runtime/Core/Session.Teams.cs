using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>How two teams stand from now on: one of RINGER_RELATION_*. `other` may be RINGER_NONE, for every other.</summary>
        public void SetRelation(uint team, uint other, uint relation) {
            using (var call = Enter()) call.Check(ringer_session_set_relation(call.Pointer, team, other, relation));
        }

        public uint GetRelation(uint team, uint other) {
            uint relation;
            using (var call = Enter()) call.Check(ringer_session_get_relation(call.Pointer, team, other, &relation));
            return relation;
        }

        /// <summary>What chat and replays call a player.</summary>
        public void SetName(uint player, string name) {
            using (var call = Enter())
            fixed (byte* text = Utf8.Encode(name)) call.Check(ringer_chat_set_name(call.Pointer, player, text));
        }

        /// <summary>Passes on what a player has said. `reach` is one of RINGER_CHAT_*; a private line has a `listener`.</summary>
        public void Tell(uint speaker, uint reach, string line, uint listener = 0) {
            using (var call = Enter())
            fixed (byte* text = Utf8.Encode(line)) call.Check(ringer_chat_tell(call.Pointer, speaker, reach, listener, text));
        }

        /// <summary>A language that is built in: "en" or "de". With `ascii`, the bots spell around other letters.</summary>
        public void SetLanguage(string language, bool ascii = false) {
            using (var call = Enter())
            fixed (byte* text = Utf8.Encode(language)) call.Check(ringer_chat_set_language(call.Pointer, text, ascii ? 1u : 0u));
        }

        /// <summary>What the bots understand and say, as a TOML file.</summary>
        public void SetPhrasebook(byte[] file, bool ascii = false) {
            using (var call = Enter())
            fixed (byte* bytes = Utf8.Pinnable(file))
                call.Check(ringer_chat_set_phrasebook(call.Pointer, bytes, (System.UIntPtr)file.Length, ascii ? 1u : 0u));
        }

        /// <summary>What the bots said in the last frame.</summary>
        public void GetRemarks(Batch<RingerRemark> remarks) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerRemark* first = remarks.Items)
                    status = ringer_chat_get_remarks(call.Pointer, first, remarks.Capacity, (uint)sizeof(RingerRemark), &count);
                while (remarks.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        /// <summary>`audience` is one of RINGER_AUDIENCE_*, and `who` a player or a team. Gives the first bot that got
        /// the order, or 0.</summary>
        public ulong GiveOrder(uint audience, uint who, RingerOrder order) {
            ulong bot;
            using (var call = Enter()) call.Check(ringer_order_give(call.Pointer, audience, who, &order, &bot));
            return bot;
        }

        /// <summary>Gives one of RINGER_PROGRESS_* for a bot's latest order.</summary>
        public uint PollOrder(ulong bot, out RingerOrder order) {
            uint progress;
            RingerOrder latest;
            using (var call = Enter()) call.Check(ringer_order_poll(call.Pointer, bot, &progress, &latest, (uint)sizeof(RingerOrder)));
            order = latest;
            return progress;
        }
    }
}
