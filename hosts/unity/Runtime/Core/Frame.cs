namespace Ringer {
    /// <summary>The whole game at one moment: a RingerSnapshot with lists of its own.</summary>
    public sealed unsafe class Frame {
        public long TimeMs;
        public readonly Batch<RingerPlayer> Players = new Batch<RingerPlayer>();
        public readonly Batch<RingerMissile> Missiles = new Batch<RingerMissile>();
        /// <summary>Those that can be picked up now.</summary>
        public readonly Batch<RingerItem> Items = new Batch<RingerItem>();
        public readonly Batch<RingerMover> Movers = new Batch<RingerMover>();
        /// <summary>Since the last frame.</summary>
        public readonly Batch<RingerEvent> Events = new Batch<RingerEvent>();
        /// <summary>What each side can do for points now. With none, bots roam and fight.</summary>
        public readonly Batch<RingerObjective> Objectives = new Batch<RingerObjective>();
        /// <summary>What hangs in the air now.</summary>
        public readonly Batch<RingerSmoke> Smoke = new Batch<RingerSmoke>();
        public int RedScore, BlueScore;

        /// <summary>Adds one of RINGER_EVENT_*, with whatever else its kind names.</summary>
        public void Announce(uint kind, uint player, RingerVec3 position, uint other = Native.RINGER_NONE, uint weapon = 0,
                             uint item = 0, int amount = 0) {
            var happened = RingerEvent.Create();
            happened.kind = kind;
            happened.player = player;
            happened.position = position;
            happened.other = other;
            happened.weapon = weapon;
            happened.item = item;
            happened.amount = amount;
            Events.Add(happened);
        }

        public void Clear() {
            Players.Clear();
            Missiles.Clear();
            Items.Clear();
            Movers.Clear();
            Events.Clear();
            Objectives.Clear();
            Smoke.Clear();
        }

        public void CopyFrom(Frame other) {
            TimeMs = other.TimeMs;
            RedScore = other.RedScore;
            BlueScore = other.BlueScore;
            Players.CopyFrom(other.Players);
            Missiles.CopyFrom(other.Missiles);
            Items.CopyFrom(other.Items);
            Movers.CopyFrom(other.Movers);
            Events.CopyFrom(other.Events);
            Objectives.CopyFrom(other.Objectives);
            Smoke.CopyFrom(other.Smoke);
        }

        /// <summary>The lists stay pinned for just as long as the session or the scene reads them.</summary>
        internal void GiveTo(NativeObject reader) {
            var snapshot = RingerSnapshot.Create();
            snapshot.time_ms = TimeMs;
            snapshot.red_score = RedScore;
            snapshot.blue_score = BlueScore;
            using (var call = reader.Enter())
            fixed (RingerPlayer* players = Players.Items)
            fixed (RingerMissile* missiles = Missiles.Items)
            fixed (RingerItem* items = Items.Items)
            fixed (RingerMover* movers = Movers.Items)
            fixed (RingerObjective* objectives = Objectives.Items)
            fixed (RingerSmoke* smoke = Smoke.Items)
            fixed (RingerEvent* events = Events.Items) {
                snapshot.players = players;
                snapshot.player_count = (uint)Players.Count;
                snapshot.missiles = missiles;
                snapshot.missile_count = (uint)Missiles.Count;
                snapshot.items = items;
                snapshot.item_count = (uint)Items.Count;
                snapshot.movers = movers;
                snapshot.mover_count = (uint)Movers.Count;
                snapshot.events = events;
                snapshot.event_count = (uint)Events.Count;
                snapshot.objectives = objectives;
                snapshot.objective_count = (uint)Objectives.Count;
                snapshot.smoke = smoke;
                snapshot.smoke_count = (uint)Smoke.Count;
                call.Check(reader is Session ? Native.ringer_session_submit(call.Pointer, &snapshot)
                                             : Native.ringer_scene_place(call.Pointer, &snapshot));
            }
        }

        /// <summary>A newer library's structs are longer, so each copy states its own size.</summary>
        internal void CopyFrom(RingerSnapshot* lent) {
            Clear();
            TimeMs = lent->time_ms;
            RedScore = lent->red_score;
            BlueScore = lent->blue_score;
            for (uint i = 0; i < lent->objective_count; i++) {
                Objectives.Add(*(RingerObjective*)((byte*)lent->objectives + i * lent->objective_stride));
                Objectives[(int)i].size = (uint)sizeof(RingerObjective);
            }
            for (uint i = 0; i < lent->smoke_count; i++) {
                Smoke.Add(*(RingerSmoke*)((byte*)lent->smoke + i * lent->smoke_stride));
                Smoke[(int)i].size = (uint)sizeof(RingerSmoke);
            }
            for (uint i = 0; i < lent->player_count; i++) {
                Players.Add(*(RingerPlayer*)((byte*)lent->players + i * lent->player_stride));
                Players[(int)i].size = (uint)sizeof(RingerPlayer);
            }
            for (uint i = 0; i < lent->missile_count; i++) {
                Missiles.Add(*(RingerMissile*)((byte*)lent->missiles + i * lent->missile_stride));
                Missiles[(int)i].size = (uint)sizeof(RingerMissile);
            }
            for (uint i = 0; i < lent->item_count; i++) {
                Items.Add(*(RingerItem*)((byte*)lent->items + i * lent->item_stride));
                Items[(int)i].size = (uint)sizeof(RingerItem);
            }
            for (uint i = 0; i < lent->mover_count; i++) {
                Movers.Add(*(RingerMover*)((byte*)lent->movers + i * lent->mover_stride));
                Movers[(int)i].size = (uint)sizeof(RingerMover);
            }
            for (uint i = 0; i < lent->event_count; i++) {
                Events.Add(*(RingerEvent*)((byte*)lent->events + i * lent->event_stride));
                Events[(int)i].size = (uint)sizeof(RingerEvent);
            }
        }
    }
}
