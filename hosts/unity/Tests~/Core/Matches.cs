using System;
using System.IO;
using System.Linq;
using Ringer;
using static Program;

static class Matches {
    public static string Standing(Frame frame) =>
        string.Join(" ", Enumerable.Range(0, frame.Players.Count).Select(i => $"{frame.Players[i].origin}:{frame.Players[i].health}"));

    public static void RecordsAndRewinds() {
        var path = Path.Combine(Folder, "match é.replay");
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (var match = new Match(level, rules, path)) {
            match.Session.SetRewindWindow(100000, 10000);
            match.PlayUntil(40000);
            var then = Standing(match.Frame);
            match.PlayUntil(40000 + Match.FrameMs);
            Check(match.Session.KeepBlob(new byte[] { 7, 0, 9 }), "no checkpoint at 40 s");
            var killsThen = match.Kills;
            match.PlayUntil(120000);
            var end = Standing(match.Frame);
            var kills = match.Kills;
            Console.WriteLine($"C#: {kills} kills in two minutes");
            Check(kills >= 8 && kills > killsThen, "the bots did not fight");

            var blob = match.Session.RewindTo(40500, match.Frame);
            Check(match.Frame.TimeMs == 40000 && Standing(match.Frame) == then, "the world was not put back");
            Check(blob.SequenceEqual(new byte[] { 7, 0, 9 }), "the blob was lost");
            var undone = new Batch<RingerReplayEvent>();
            match.Session.GetUndone(undone);
            Check(Enumerable.Range(0, undone.Count).Any(i => undone[i].kind == Native.RINGER_EVENT_DEATH), "no death was undone");
            match.PlayUntil(120000);
            Check(Standing(match.Frame) == end && match.Kills == kills, "the same inputs gave another match");
            var last = match.Frame.Players[2].origin;
            match.PlayUntil(121000);
            match.Session.StopRecording();

            using (var replay = new Replay(path, RingerSpace.Unity)) {
                Check(replay.GetInfo().truncated == 0 && replay.GetInfo().last_ms == 121000 - Match.FrameMs, "the replay is not whole");
                var seen = new Frame();
                replay.Sample(120000, seen);
                Check(seen.Players.Count == 4 && (seen.Players[2].origin - last).Length < 0.05f, "the movie shows another place");
                Check(replay.Verify().identical == 1, "the log does not verify");
            }
        }
    }

    /// <summary>On a level of its own, so that the workers build its navigation.</summary>
    static string StandingWith(uint workers) {
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (var match = new Match(level, rules, workers: workers)) {
            match.PlayUntil(10000);
            return Standing(match.Frame);
        }
    }

    public static void AreTheSameWithWorkers() {
        Check(StandingWith(1) == StandingWith(3), "workers changed the match");
        Check(Throws<RingerException>(() => StandingWith(65)).Message.Contains("workers"), "the setting was not passed on");
    }

    public static void MakeNoGarbage() {
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (var match = new Match(level, rules, Path.Combine(Folder, "garbage.replay"))) {
            match.PlayUntil(15000);
            var before = GC.GetAllocatedBytesForCurrentThread();
            match.PlayUntil(45000);
            var made = GC.GetAllocatedBytesForCurrentThread() - before;
            Check(made == 0, $"{made} bytes of garbage");
            GC.KeepAlive(new byte[1]);
            Check(GC.GetAllocatedBytesForCurrentThread() > before, "this runtime does not count small allocations");
        }
    }
}
