using System;
using UnityEngine;

namespace Ringer {
    /// <summary>Bakes the scene when it first runs, and then has every RingerAgent play in each fixed update.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed partial class RingerWorld : MonoBehaviour {
        const uint CheckpointMs = 250;

        [Tooltip("A rules file, named *.txt so that Unity imports it. Without one, the weapons and items are Quake 3's.")]
        public TextAsset rulesFile;
        [Tooltip("Bots move as kinematic capsules, whatever model and shape the rules name. Off, they may move as in Quake 3.")]
        public bool kinematic;
        public LayerMask solidLayers = ~0;
        [Tooltip("In metres a second, for a scene that has a RingerLadder and rules that have no ladder_speed.")]
        [Min(0)] public float ladderSpeed = 2.5f;
        [Tooltip("What Bake Navigation made, or the bytes of Level.SaveNavigation. They spare the build, unless the scene has changed.")]
        public TextAsset savedNavigation;
        [Tooltip("Builds navigation while frames go on. The bots stand still, and Session is null, until it is ready.")]
        public bool buildInBackground;
        public int seed = 1;
        [Tooltip("The threads that share the bots and the building of navigation, the main one included.")]
        [Range(1, 64)] public int workers = 1;
        [Tooltip("How far Rewind can go back.")]
        [Range(0, 120)] public float rewindSeconds;
        [Tooltip("A replay to write, under Application.persistentDataPath. Empty for none.")]
        public string replayFile = "";

        /// <summary>The next frame. Announce events in it, and keep its items, missiles and movers up to date.</summary>
        public readonly Frame Frame = new Frame();
        /// <summary>By player id; null where an id is free.</summary>
        public readonly RingerAgent[] Characters = new RingerAgent[64];

        /// <summary>Null until Opened.</summary>
        public Session Session { get; private set; }
        /// <summary>These are null until the first fixed update.</summary>
        public Level Level { get; private set; }
        public Rules Rules { get; private set; }
        /// <summary>Of building navigation, from 0 to 1.</summary>
        public float Progress { get; private set; }

        /// <summary>There is a Session now, with no bots yet.</summary>
        public event Action Opened;
        /// <summary>The bots have moved, and each one's Command is new: the time to fire their weapons.</summary>
        public event Action Stepped;
        /// <summary>The characters and the Frame have been put back. It brings the blob of Session.KeepBlob.</summary>
        public event Action<byte[]> Rewound;

        readonly Batch<RingerCommand> commands = new Batch<RingerCommand>();
        readonly ulong[] bots = new ulong[64];
        readonly PlacedObstacles obstacles = new PlacedObstacles();
        Loader loader;
        /// <summary>Null unless the rules let players climb.</summary>
        CollisionScene ladders;
        RingerMovementRules movement;
        double timeMs;

        /// <summary>Unity calls this only for a world that is newly added in the editor, so saved scenes play as they did.</summary>
        void Reset() => kinematic = true;

        /// <summary>The rules as the fields and the scene give them. They are yours to dispose.</summary>
        public Rules ReadRules() {
            var space = RingerSpace.Unity;
            var rules = rulesFile != null ? new Rules(rulesFile.bytes, space) : new Rules(Native.RINGER_PRESET_QUAKE3, space);
            var given = rules.Movement;
            var lacksLadders = given.ladder_speed == 0 && Baker.Find<RingerLadder>().Length > 0;
            if (kinematic) MakeKinematic(ref given);
            if (lacksLadders) given.ladder_speed = ladderSpeed;
            // Setting them rounds them to metres, so rules that need no change are left as they are.
            if (kinematic || lacksLadders) rules.Movement = given;
            if (TryGetComponent(out RingerFactions factions)) factions.AddTo(rules);
            return rules;
        }

        void MakeKinematic(ref RingerMovementRules rules) {
            if (rulesFile == null) {
                // A person, whose origin is in the middle as a new CharacterController's is.
                using (var character = new Rules(Native.RINGER_PRESET_CHARACTER, RingerSpace.Unity)) rules = character.Movement;
                var middle = rules.hull_max.y / 2;
                rules.hull_min.y -= middle;
                rules.hull_max.y -= middle;
                rules.crouch_top -= middle;
                rules.eye_height -= middle;
                rules.crouch_eye_height -= middle;
            }
            rules.model = Native.RINGER_MODEL_KINEMATIC;
            rules.shape = Native.RINGER_HULL_CAPSULE;
        }

        void Bake() {
            Rules = ReadRules();
            movement = Rules.Movement;
            Level = Baker.Bake(solidLayers);
            if (savedNavigation != null && !Level.LoadNavigation(Rules, savedNavigation.bytes))
                Debug.LogWarning("Ringer's saved navigation is of another scene or other rules, and is built afresh.", this);
            if (buildInBackground) loader = new Loader(Level, Rules, (uint)workers);
        }

        /// <summary>False while navigation is being built in the background, unless it waits for that.</summary>
        bool Open(bool waits) {
            if (Session != null) return true;
            try {
                if (Level == null || Level.IsClosed) Bake();
                if (waits) loader?.Wait();
                var status = loader?.Poll();
                Progress = status?.progress ?? 1;
                if (status?.ready == 0) return false;
                loader?.Dispose();
                loader = null;
                StartSession();
            } catch (RingerException) {
                enabled = false;
                throw;
            }
            Opened?.Invoke();
            return true;
        }

        void StartSession() {
            var settings = RingerSessionSettings.Create();
            settings.seed = (uint)seed;
            settings.workers = (uint)workers;
            settings.max_players = (uint)Characters.Length;
            Session = new Session(Level, Rules, settings);
            if (movement.ladder_speed > 0) ladders = new CollisionScene(Level, Rules);
            if (!string.IsNullOrEmpty(replayFile))
                Session.StartRecording(System.IO.Path.Combine(Application.persistentDataPath, replayFile), gameObject.scene.name);
        }

        /// <summary>Unity calls this on leaving Play and before a domain reload too. It finishes the replay.</summary>
        void OnDisable() {
            loader?.Dispose();
            ladders?.Dispose();
            Session?.Dispose();
            Level?.Dispose();
            Rules?.Dispose();
            loader = null;
            ladders = null;
            Session = null;
            obstacles.Clear();
            Array.Clear(Characters, 0, Characters.Length);
            Array.Clear(bots, 0, bots.Length);
        }

        /// <summary>A rewind cannot bring back what has left, or send away what has come.</summary>
        void ForgetCheckpoints() {
            Session.SetRewindWindow(0, 0);
            Session.SetRewindWindow((uint)(rewindSeconds * 1000), CheckpointMs);
        }

        void Seat(int id, RingerAgent character) {
            if (bots[id] != 0) Session.RemoveBot(bots[id]);
            bots[id] = 0;
            Characters[id] = character;
            ForgetCheckpoints();
            if (character == null) return;
            if (character.World == null && character.TryGetComponent(out RingerLoadout loadout)) loadout.Refill(Rules);
            character.World = this;
            character.State.id = (uint)id;
            character.Bot = bots[id] = character.isBot ? Session.AddBot((uint)id, character.skill) : 0;
            Session.SetName((uint)id, character.name);
        }

        internal bool Seats(RingerAgent character) => ReferenceEquals(Characters[character.State.id], character);

        /// <summary>Where a player's origin is when its feet are at that point.</summary>
        internal RingerVec3 StandingOn(Vector3 floor) => new RingerVec3(floor.x, floor.y - movement.hull_min.y, floor.z);

        void TakeRoll() {
            for (var id = 0; id < Characters.Length; id++)
                if (!ReferenceEquals(Characters[id], null) && !RingerAgent.Enabled.Contains(Characters[id])) Seat(id, null);
            foreach (var character in RingerAgent.Enabled) {
                if (Seats(character)) continue;
                var free = Array.IndexOf(Characters, null);
                if (free >= 0) Seat(free, character);
            }
            if (obstacles.Update(Session)) ForgetCheckpoints();
        }

        void FixedUpdate() {
            if (!Open(waits: false)) return;
            TakeRoll();
            RingerDirection.GiveAll(this);
            var seconds = Time.fixedDeltaTime;
            Frame.TimeMs = (long)Math.Round(timeMs);
            Frame.Players.Clear();
            foreach (var character in Characters) {
                if (character == null) continue;
                character.Observe(Frame, seconds);
                Frame.Players.Add(character.State);
            }
            RingerSmokeVolume.AddAllTo(Frame.Smoke);
            try {
                Session.Think(Frame, commands);
            } finally {
                // One that was refused would be refused in every frame.
                Frame.Events.Clear();
            }
            // Otherwise a controller would move on from where it was before a script set its position.
            Physics.SyncTransforms();
            timeMs += 1000.0 * seconds;
            for (var i = 0; i < commands.Count; i++) {
                var character = Characters[commands[i].player];
                character.Command = commands[i];
                character.Drive(ref movement, solidLayers, ladders, seconds);
            }
            Stepped?.Invoke();
        }

        /// <summary>Takes the match back by this much, or as far as it can. False if that is not at all.</summary>
        public bool Rewind(float seconds) {
            var oldest = Session?.OldestCheckpointMs;
            if (oldest == null) return false;
            var blob = Session.RewindTo(Math.Max(Frame.TimeMs - (long)(1000 * seconds), oldest.Value), Frame);
            timeMs = Frame.TimeMs;
            for (var i = 0; i < Frame.Players.Count; i++) {
                var character = Characters[Frame.Players[i].id];
                if (character != null) character.Restore(Frame.Players[i]);
            }
            Rewound?.Invoke(blob);
            return true;
        }
    }
}
