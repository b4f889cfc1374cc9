using System;
using System.IO;
using System.Linq;
using Ringer;
using static Program;
using static Ringer.Native;

static class Saves {
    public static void MatchesGoOnTheSame() {
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (var first = new Match(level, rules))
        using (var second = new Match(level, rules)) {
            first.PlayUntil(6000);
            var world = new SavedWorld { Session = first.Session.Save(), Blob = new byte[] { 7, 0 } };
            world.Frame.CopyFrom(first.Frame);
            for (var i = 0; i < world.Frame.Players.Count; i++) world.Characters.Add(new SavedWorld.Entry { Name = "é" + i, Handle = 9 });
            var read = SavedWorld.FromBytes(world.ToBytes());
            Check(read.Blob.SequenceEqual(world.Blob) && read.Characters.SequenceEqual(world.Characters), "the game's part was lost");
            Check(second.Session.Load(read.Session).kind == RINGER_RESUMED_EXACT, "the exact state was not used");
            second.Frame.CopyFrom(read.Frame);
            first.PlayUntil(16000);
            second.PlayUntil(16000);
            Check(Matches.Standing(first.Frame) == Matches.Standing(second.Frame), "the loaded match went another way");

            var small = first.Session.Save(RINGER_SAVE_DURABLE_ONLY);
            Check(second.Session.Load(small).kind == RINGER_RESUMED_DURABLE_ONLY, "the flag was not passed on");
            var refusal = Throws<RingerException>(() => second.Session.Load(small.Take(99).ToArray()));
            Check(refusal.Status == RINGER_STATUS_BAD_SAVE && refusal.Message.Contains("cut short"), refusal.Message);
        }
    }

    public static void DamagedWorldsAreRefused() {
        var world = new SavedWorld();
        world.Frame.Announce(RINGER_EVENT_JUMP, 1, new RingerVec3(1, 2, 3));
        var bytes = world.ToBytes();
        Check(SavedWorld.FromBytes(bytes).Frame.Events[0].position.z == 3, "the event was lost");
        for (var at = 0; at < bytes.Length; at++) {
            Throws<InvalidDataException>(() => SavedWorld.FromBytes(bytes.Take(at).ToArray()));
            bytes[at] ^= 16;
            Throws<InvalidDataException>(() => SavedWorld.FromBytes(bytes));
            bytes[at] ^= 16;
        }
    }

    public static void NavigationIsBuiltInTheBackground() {
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (var loader = new Loader(level, rules, workers: 2)) {
            var deadline = DateTime.UtcNow.AddMinutes(2);
            while (loader.Poll().ready == 0 && DateTime.UtcNow < deadline) System.Threading.Thread.Sleep(1);
            Check(loader.Poll().progress == 1, "it did not finish");
            using (var again = Match.ReadLevel()) Check(again.LoadNavigation(rules, level.SaveNavigation(rules)), "the level did not get it");
        }
    }
}
