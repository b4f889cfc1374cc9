// Tests of all in the package that does not touch Unity. Run from the repository's root, with a folder to write in.
using System;
using System.Collections.Generic;

static class Program {
    public static string Folder;

    public static void Check(bool holds, string what) {
        if (!holds) throw new InvalidOperationException(what);
    }

    public static T Throws<T>(Action action) where T : Exception {
        try {
            action();
        } catch (T thrown) {
            return thrown;
        }
        throw new InvalidOperationException("no " + typeof(T).Name);
    }

    static int Main(string[] arguments) {
        Folder = arguments[0];
        var tests = new List<Action> {
            Layout.WriteAssertionsForC, Matches.RecordsAndRewinds, Matches.AreTheSameWithWorkers, Matches.MakeNoGarbage,
            Lifetimes.FailuresAreExceptions, Lifetimes.ThousandSessionsLeaveNothing, Parts.MotorAgreesWithThePredictor,
            Parts.ShapesFillTheirColliders, Parts.NavigationIsSavedAndDrawn, Parts.PathsGoRoundObstacles, Parts.BotsTakeOrders,
            Parts.BotsTakeTunings, Changes.ShapesBlockPaths, Changes.AreasArePriced, Changes.SectionsComeAndGo,
            Changes.CharactersPassEachOther, Saves.MatchesGoOnTheSame, Saves.DamagedWorldsAreRefused,
            Saves.NavigationIsBuiltInTheBackground, Ladders.BotsClimbByTheMotor,
            Control.SmokeAndFactionsDecideWhoIsShot, Control.BotsAreDirectedAtThreeDepths,
        };
        var failed = 0;
        foreach (var test in tests) {
            try {
                test();
            } catch (Exception fault) {
                Console.WriteLine($"{test.Method.Name} failed: {fault}");
                failed++;
            }
        }
        Console.WriteLine($"C#: {tests.Count - failed} passed, {failed} failed");
        return failed;
    }
}
