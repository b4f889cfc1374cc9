using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Ringer;
using static Program;

static class Lifetimes {
    [StructLayout(LayoutKind.Sequential)]
    struct Heap {
        public long Arena, FreeChunks, FastChunks, Maps, Mapped, Unused, FastFree, InUse, Free, Releasable;
    }

    [DllImport("libc.so.6")]
    static extern Heap mallinfo2();

    static long NativeBytes() {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        var heap = mallinfo2();
        return heap.InUse + heap.Mapped;
    }

    static int Threads() => Directory.GetDirectories("/proc/self/task").Length;

    public static void FailuresAreExceptions() {
        var text = Encoding.UTF8.GetBytes("preset = 'quake3'\n[mode]\n'équipes' = true");
        var fault = Throws<RingerException>(() => new Rules(text, RingerSpace.Unity));
        Check(fault.Status == Native.RINGER_STATUS_INVALID && fault.Message.StartsWith("line 3: mode.équipes"), fault.Message);

        var builder = new Builder(RingerSpace.Unity);
        Check(Throws<RingerException>(() => builder.AddObj(new byte[0], RingerSpace.Unity)).Message.Contains("empty"), "empty file");
        Check(Throws<RingerException>(() => builder.AddGltf(new byte[0])).Message.Contains("not a glTF"), "empty glTF file");
        builder.AddBox(new RingerVec3(-4, -1, -4), new RingerVec3(4, 0, 4));
        var session = new Session(new Level(builder), Match.ReadRules());
        Check(Throws<RingerException>(() => session.RemoveBot(5)).Status == Native.RINGER_STATUS_STALE_HANDLE, "stale handle");
        NativeObject.DisposeAll();
        Throws<ObjectDisposedException>(() => session.AddBot(0, 3));
        session.Dispose();
    }

    /// <summary>Most are disposed as a game would, and some as the editor does for a game that forgets.</summary>
    static long HeapAfterHundredSessions() {
        var rules = Match.ReadRules();
        var level = Match.ReadLevel();
        for (var i = 0; i < 100; i++) {
            var match = new Match(level, rules);
            match.Session.SetRewindWindow(1000, 100);
            match.PlayUntil(100);
            if (i % 10 > 0) match.Dispose();
        }
        NativeObject.DisposeAll();
        return NativeBytes();
    }

    static long BytesOfOneSession() {
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (new Match(level, rules)) {
            var before = NativeBytes();
            using (new Match(level, rules)) return NativeBytes() - before;
        }
    }

    public static void ThousandSessionsLeaveNothing() {
        long one = BytesOfOneSession(), threads = Threads(), first = HeapAfterHundredSessions(), last = first;
        var growths = new long[10];
        for (var round = 0; round < growths.Length; round++) last += growths[round] = HeapAfterHundredSessions() - last;
        Console.WriteLine($"C#: a session holds {one} bytes, and each hundred grew the heap by {string.Join(", ", growths)}");
        // The runtime takes a little of the same heap now and then. A leak would show in every round.
        Array.Sort(growths);
        Check(growths[growths.Length / 2] <= 0 && last - first < one / 20, "memory was left behind");
        Check(one > 100000, "the heap cannot be measured");
        Check(NativeObject.LiveCount == 0, "objects were left behind");
        Check(Threads() <= threads, "threads were left behind");
    }
}
