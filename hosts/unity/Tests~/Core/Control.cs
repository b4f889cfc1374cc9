using System;
using Ringer;
using static Program;
using static Ringer.Native;

static class Control {
    // A bot at the middle of a floor, and another player 10 m along +X.
    sealed class Yard : IDisposable {
        public readonly Session Session;
        public readonly Frame Frame = new Frame();
        public readonly ulong Bot;
        readonly CollisionScene scene;
        readonly Batch<RingerCommand> commands = new Batch<RingerCommand>();

        public Yard() {
            using (var builder = new Builder(RingerSpace.Unity))
            using (var rules = new Rules(RINGER_PRESET_QUAKE3, RingerSpace.Unity)) {
                builder.AddBox(new RingerVec3(-12, -1, -12), new RingerVec3(12, 0, 12));
                builder.AddSmoke(Cloud(new RingerVec3(5, 1, 5)));
                rules.SetRelation(9, RINGER_NONE, RINGER_RELATION_NEUTRAL);
                using (var level = new Level(builder)) {
                    Session = new Session(level, rules);
                    scene = new CollisionScene(level, rules);
                }
            }
            Bot = Session.AddBot(0, 5);
            for (uint id = 0; id < 2; id++) {
                var player = RingerPlayer.Create();
                player.id = id;
                player.team = 9 * id;
                player.origin = new RingerVec3(10 * id, 0.754f, 0);
                player.health = 100;
                player.Arm(player.weapon = 2, 100);
                Frame.Players.Add(player);
            }
        }

        // Says whether the bot fired.
        public bool Run(int durationMs) {
            var hasFired = false;
            for (var played = 0; played < durationMs; played += 50) {
                Frame.TimeMs += 50;
                Session.Think(Frame, commands);
                scene.Move(ref Frame.Players[0], commands[0], 50);
                hasFired |= commands[0].Attacks;
            }
            return hasFired;
        }

        public void Dispose() {
            scene.Dispose();
            Session.Dispose();
        }
    }

    static RingerSmoke Cloud(RingerVec3 center) {
        var smoke = RingerSmoke.Create();
        smoke.center = center;
        smoke.radius = 2;
        smoke.sight_distance = 1;
        return smoke;
    }

    public static void SmokeAndFactionsDecideWhoIsShot() {
        using (var yard = new Yard()) {
            yard.Session.Send(yard.Bot, yard.Frame.Players[0].origin);
            Check(!yard.Run(1000) && yard.Session.GetRelation(0, 9) == RINGER_RELATION_NEUTRAL, "a bystander was shot");
            Check(!yard.Session.CanSee(yard.Bot, new RingerVec3(10, 1, 10)), "it sees through the level's fog");
            yard.Frame.Smoke.Add(Cloud(new RingerVec3(5, 1, 0)));
            yard.Session.SetRelation(0, 9, RINGER_RELATION_HOSTILE);
            Check(!yard.Run(1000), "it fired through smoke");
            yard.Frame.Smoke.Clear();
            Check(yard.Run(1000), "it did not fire at an enemy");
        }
    }

    public static void BotsAreDirectedAtThreeDepths() {
        using (var yard = new Yard()) {
            var session = yard.Session;
            var stop = RingerPatrolStop.Create();
            stop.place = new RingerVec3(0, 0.754f, -6);
            session.SetPatrol(yard.Bot, new[] { stop });
            yard.Run(2500);
            Check(session.PollPatrol(yard.Bot, out uint index) == RINGER_PROGRESS_ARRIVED && index == 0, "the patrol");
            session.SetPatrol(yard.Bot, null);

            var goal = RingerGoal.Create();
            goal.place = new RingerVec3(-6, 0.754f, 0);
            session.SetGoal(yard.Bot, goal);
            yard.Run(3000);
            Check(session.PollGoal(yard.Bot, 0) == RINGER_PROGRESS_COMPLETED, "the goal");

            var control = session.GetControl(yard.Bot);
            control.manual = 1;
            session.SetControl(yard.Bot, control);
            session.WalkTo(yard.Bot, new RingerVec3(2, 0.754f, 0));
            session.LookAt(yard.Bot, yard.Frame.Players[1].origin);
            Check(!yard.Run(4000) && session.PollAction(yard.Bot, RINGER_ACTION_WALK) == RINGER_PROGRESS_COMPLETED, "the walk");
            var beliefs = new Batch<RingerBelief>();
            session.GetBeliefs(yard.Bot, beliefs);
            session.Engage(yard.Bot, beliefs[0].player);
            Check(yard.Run(1000), "it did not engage");
            session.StopAction(yard.Bot, RINGER_ACTION_ENGAGE);
            Check(!yard.Run(500), "it did not stop");
        }
    }
}
