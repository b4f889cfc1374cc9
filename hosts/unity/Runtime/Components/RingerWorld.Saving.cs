using System;
using System.IO;

namespace Ringer {
    public sealed partial class RingerWorld {
        /// <summary>A save has been loaded. It brings the blob that was given to Save.</summary>
        public event Action<byte[]> Loaded;

        /// <summary>The bots, the characters' places and States, the obstacles and the Frame, with bytes of your own.</summary>
        public byte[] Save(byte[] blob = null) {
            Open(waits: true);
            TakeRoll();
            var saved = new SavedWorld { Session = Session.Save(), Blob = blob ?? new byte[0] };
            saved.Frame.CopyFrom(Frame);
            saved.Frame.TimeMs = (long)Math.Round(timeMs);
            saved.Frame.Players.Clear();
            foreach (var character in RingerAgent.Enabled) {
                if (!Seats(character)) continue;
                character.State.origin = character.transform.position.ToRinger();
                saved.Frame.Players.Add(character.State);
                saved.Characters.Add(new SavedWorld.Entry { Name = character.name, Handle = character.Bot });
            }
            obstacles.Save(saved.Obstacles);
            return saved.ToBytes();
        }

        /// <summary>Goes on from a save of this scene. Characters and obstacles are found by name among the enabled ones, so make
        /// yours first: one that the save lacks joins as new, and one that only the save has leaves. `flags` is any of
        /// RINGER_SAVE_*. A save that is refused throws InvalidDataException or RingerException, and changes nothing.</summary>
        public RingerResumption Load(byte[] bytes, uint flags = 0) {
            var saved = SavedWorld.FromBytes(bytes);
            var players = saved.Frame.Players;
            for (var i = 0; i < players.Count; i++)
                if (players[i].id >= Characters.Length) throw new InvalidDataException("The saved world has too many players.");
            Open(waits: true);
            var resumption = Session.Load(saved.Session, flags);
            Frame.CopyFrom(saved.Frame);
            timeMs = Frame.TimeMs;
            Array.Clear(Characters, 0, Characters.Length);
            Array.Clear(bots, 0, bots.Length);
            foreach (var character in RingerAgent.Enabled) character.Bot = 0;
            var present = new ByName<RingerAgent>(RingerAgent.Enabled);
            for (var i = 0; i < players.Count; i++) {
                var id = (int)players[i].id;
                var character = present.Take(saved.Characters[i].Name);
                bots[id] = saved.Characters[i].Handle;
                if (character == null) {
                    Seat(id, null);
                    continue;
                }
                Characters[id] = character;
                character.World = this;
                character.Bot = bots[id];
                character.Command = default(RingerCommand);
                character.Restore(players[i]);
            }
            obstacles.Load(Session, saved.Obstacles);
            ForgetCheckpoints();
            Loaded?.Invoke(saved.Blob);
            return resumption;
        }
    }
}
