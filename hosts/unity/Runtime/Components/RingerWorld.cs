using System;
using UnityEngine;

namespace Ringer {
    /// <summary>Bakes the scene when it first runs, and then has every RingerAgent play in each fixed update.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class RingerWorld : MonoBehaviour {
        const uint CheckpointMs = 250;

        [Tooltip("A rules file, named *.txt so that Unity imports it. Without one, the weapons and items are Quake 3's.")]
        public TextAsset rulesFile;
        [Tooltip("Bots move as kinematic capsules, whatever model and shape the rules name. Off, they may move as in Quake 3.")]
        public bool kinematic;
        public LayerMask solidLayers = ~0;
        [Tooltip("The bytes of Level.SaveNavigation, named *.bytes. They spare the build, unless the scene has changed.")]
        public TextAsset savedNavigation;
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

        /// <summary>These are null until the first fixed update.</summary>
        public Session Session { get; private set; }
        public Level Level { get; private set; }
        public Rules Rules { get; private set; }

        /// <summary>The bots have moved, and each one's Command is new: the time to fire their weapons.</summary>
        public event Action Stepped;
        /// <summary>The characters and the Frame have been put back. It brings the blob of Session.KeepBlob.</summary>
        public event Action<byte[]> Rewound;

        readonly Batch<RingerCommand> commands = new Batch<RingerCommand>();
        readonly ulong[] bots = new ulong[64];
        RingerMovementRules movement;
        double timeMs;

        /// <summary>Unity calls this only for a world that is newly added in the editor, so saved scenes play as they did.</summary>
        void Reset() => kinematic = true;

        void MakeKinematic() {
            if (rulesFile == null) {
                // A person, whose origin is in the middle as a new CharacterController's is.
                using (var character = new Rules(Native.RINGER_PRESET_CHARACTER, RingerSpace.Unity)) movement = character.Movement;
                var middle = movement.hull_max.y / 2;
                movement.hull_min.y -= middle;
                movement.hull_max.y -= middle;
                movement.crouch_top -= middle;
                movement.eye_height -= middle;
                movement.crouch_eye_height -= middle;
            }
            movement.model = Native.RINGER_MODEL_KINEMATIC;
            movement.shape = Native.RINGER_HULL_CAPSULE;
            Rules.Movement = movement;
        }

        void Open() {
            var space = RingerSpace.Unity;
            Rules = rulesFile != null ? new Rules(rulesFile.bytes, space) : new Rules(Native.RINGER_PRESET_QUAKE3, space);
            movement = Rules.Movement;
            if (kinematic) MakeKinematic();
            Level = Baker.Bake(solidLayers);
            if (savedNavigation != null && !Level.LoadNavigation(Rules, savedNavigation.bytes))
                Debug.LogWarning("Ringer's saved navigation is of another scene or other rules, and is built afresh.", this);
            var settings = RingerSessionSettings.Create();
            settings.seed = (uint)seed;
            settings.workers = (uint)workers;
            settings.max_players = (uint)Characters.Length;
            Session = new Session(Level, Rules, settings);
            if (!string.IsNullOrEmpty(replayFile))
                Session.StartRecording(System.IO.Path.Combine(Application.persistentDataPath, replayFile), gameObject.scene.name);
        }

        /// <summary>Unity calls this on leaving Play and before a domain reload too. It finishes the replay.</summary>
        void OnDisable() {
            Session?.Dispose();
            Level?.Dispose();
            Rules?.Dispose();
            Session = null;
            Array.Clear(Characters, 0, Characters.Length);
            Array.Clear(bots, 0, bots.Length);
        }

        void Seat(int id, RingerAgent character) {
            if (bots[id] != 0) Session.RemoveBot(bots[id]);
            bots[id] = 0;
            Characters[id] = character;
            // A rewind cannot bring back who has left, or send away who has come.
            Session.SetRewindWindow(0, 0);
            Session.SetRewindWindow((uint)(rewindSeconds * 1000), CheckpointMs);
            if (character == null) return;
            character.State.id = (uint)id;
            character.Bot = bots[id] = character.isBot ? Session.AddBot((uint)id, character.skill) : 0;
            Session.SetName((uint)id, character.name);
        }

        void TakeRoll() {
            for (var id = 0; id < Characters.Length; id++)
                if (!ReferenceEquals(Characters[id], null) && !RingerAgent.Enabled.Contains(Characters[id])) Seat(id, null);
            foreach (var character in RingerAgent.Enabled) {
                if (ReferenceEquals(Characters[character.State.id], character)) continue;
                var free = Array.IndexOf(Characters, null);
                if (free >= 0) Seat(free, character);
            }
        }

        void FixedUpdate() {
            try {
                if (Session == null) Open();
            } catch (RingerException) {
                enabled = false;
                throw;
            }
            TakeRoll();
            var seconds = Time.fixedDeltaTime;
            Frame.TimeMs = (long)Math.Round(timeMs);
            Frame.Players.Clear();
            foreach (var character in Characters) {
                if (character == null) continue;
                character.Observe(Frame, seconds);
                Frame.Players.Add(character.State);
            }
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
                character.Drive(ref movement, solidLayers, seconds);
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
