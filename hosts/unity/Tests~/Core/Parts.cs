using System;
using Ringer;
using static Program;

static class Parts {
    static Level Build(Action<Builder> add) {
        using (var builder = new Builder(RingerSpace.Unity)) {
            add(builder);
            return new Level(builder);
        }
    }

    static Level Floor() => Build(builder => builder.AddBox(new RingerVec3(-30, -1, -30), new RingerVec3(30, 0, 30)));

    public static void MotorAgreesWithThePredictor() {
        MotorAgrees("preset = 'openarena'");
        MotorAgrees("preset = 'character'\nunits_per_metre = 1\nmovement = { sprint_scale = 1.5, air_jump_speed = 5, braking_ms = 80 }");
    }

    static void MotorAgrees(string toml) {
        using (var rules = new Rules(System.Text.Encoding.UTF8.GetBytes(toml), RingerSpace.Unity))
        using (var level = Floor())
        using (var scene = new CollisionScene(level, rules)) {
            var movement = rules.Movement;
            var player = RingerPlayer.Create();
            var command = RingerCommand.Create();
            player.origin.y = 0.004f - movement.hull_min.y;
            player.flags = Native.RINGER_BODY_GROUNDED;
            // It runs in a curve, sprints, coasts, and jumps twice.
            for (var frame = 0; frame < 60; frame++) {
                command.yaw = 3 * frame;
                command.forward = frame < 30 || frame > 40 ? 127 : 0;
                command.up = frame == 35 || (frame == 50 && movement.air_jump_speed > 0) ? 127 : 0;
                command.buttons = frame > 15 ? Native.RINGER_BUTTON_SPRINT : 0;
                var angle = command.yaw * Math.PI / 180;
                command.wish = new RingerVec3((float)Math.Cos(angle), 0, (float)Math.Sin(angle)) * (command.forward / 127f);
                var steered = player;
                var reached = player.origin + Motor.Steer(ref movement, ref steered, ref command, 0.02f);
                scene.Move(ref player, command, 20);
                Check((steered.velocity - player.velocity).Length < 0.02f && (reached - player.origin).Length < 0.002f,
                      $"frame {frame}: {steered.velocity} for {player.velocity}");
            }
        }
    }

    public static void BotsTakeTunings() {
        using (var rules = new Rules(Native.RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Floor())
        using (var session = new Session(level, rules))
        using (var tuning = new Tuning(System.Text.Encoding.UTF8.GetBytes("items.loyalty = 2\nitems.zest = 1"))) {
            Check(tuning["items.loyalty"] == 2 && tuning.Warnings()[0].Contains("items.zest"), "the file was misread");
            tuning["items.loyalty"] = 3;
            Check(Throws<RingerException>(() => tuning["items.loyalty"] = 9).Message.Contains("from 1 to 5"), "no range");
            Check(tuning["items.loyalty"] == 3, "the value was not kept");
            var bot = session.AddBot(0, 5);
            session.SetTuning(bot, tuning);
            session.SetTuning(bot, null);
            Check(Throws<RingerException>(() => session.SetTuning(0, tuning)).Status == Native.RINGER_STATUS_STALE_HANDLE, "a null bot");
        }
    }

    static void CheckTop(Action<Builder> add, float x, float z, float wanted) {
        using (var rules = new Rules(Native.RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Build(add))
        using (var scene = new CollisionScene(level, rules)) {
            var ray = RingerSweep.Create();
            ray.from = new RingerVec3(x, 50, z);
            ray.to = new RingerVec3(x, -50, z);
            var top = scene.Sweep(ray).end.y;
            Check(Math.Abs(top - wanted) < 0.02f, $"the top at {x}, {z} is {top}, and not {wanted}");
        }
    }

    public static void ShapesFillTheirColliders() {
        Action<Builder> box = builder => builder.AddConvex(Shapes.Box(new RingerVec3(2, 4, 6)));
        CheckTop(box, 0.9f, -2.9f, 2);
        CheckTop(box, 1.1f, 0, -50);
        CheckTop(builder => builder.AddConvex(Shapes.Capsule(2, default(RingerVec3))), 0, 0, 2);
        Action<Builder> log = builder => builder.AddConvex(Shapes.Capsule(1, new RingerVec3(3, 0, 0)));
        CheckTop(log, -2.9f, 0, 1);
        CheckTop(log, 4.1f, 0, -50);
        CheckTop(builder => {
            var vertices = Shapes.HeightField(new[,] { { 0, 0, 0 }, { 0.5f, 0.5f, 0.5f } }, new RingerVec3(20, 8, 10), out var indices);
            builder.AddMesh(vertices, indices);
        }, 17, 5, 2);
        var slope = new[,] { { 0, 0, 0 }, { 0.5f, 0.5f, 0.5f } };
        CheckTop(builder => builder.AddHeightField(slope, new RingerVec3(0, 1, 0), new RingerVec3(20, 8, 10)), 17, 5, 3);
        // A terrain is baked as a height field, whose squares must be split as the mesh's are.
        var peak = new[,] { { 0, 0 }, { 0, 1f } };
        var size = new RingerVec3(10, 8, 10);
        CheckTop(builder => builder.AddMesh(Shapes.HeightField(peak, size, out var indices), indices), 7.5f, 5, 4);
        CheckTop(builder => builder.AddHeightField(peak, new RingerVec3(-30, 0, 20), size), -22.5f, 25, 4);
    }

    public static void NavigationIsSavedAndDrawn() {
        using (var rules = Match.ReadRules())
        using (var level = Match.ReadLevel())
        using (var again = Match.ReadLevel())
        using (var session = new Session(level, rules)) {
            var saved = level.SaveNavigation(rules);
            Check(again.LoadNavigation(rules, saved), "saved navigation was refused");
            saved[saved.Length / 2] ^= 1;
            Check(!again.LoadNavigation(rules, saved), "damaged navigation was taken");
            var polygons = new Batch<RingerPolygon>();
            var corners = new Batch<RingerVec3>();
            session.GetMesh(polygons, corners);
            var last = polygons[polygons.Count - 1];
            Check(polygons.Count > 8 && last.first_corner + last.corner_count == corners.Count, "the mesh is not whole");
        }
    }

    public static void PathsGoRoundObstacles() {
        using (var rules = new Rules(Native.RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Floor())
        using (var session = new Session(level, rules)) {
            RingerVec3 from = new RingerVec3(-10, 0.76f, 0), to = new RingerVec3(10, 0.76f, 0);
            var waypoints = new Batch<RingerWaypoint>();
            var path = session.FindPath(from, to);
            Func<uint> settle = () => {
                do session.Step();
                while (session.PollPath(path).state == Native.RINGER_PATH_COMPUTING);
                session.GetWaypoints(path, waypoints);
                return session.PollPath(path).state;
            };
            Check(settle() == Native.RINGER_PATH_VALID && waypoints.Count == 2, "an open floor is not crossed straight");
            var crate = session.AddObstacle(new RingerVec3(-1, 0, 20), new RingerVec3(1, 2, 22));
            session.MoveObstacle(crate, new RingerVec3(-1, 0, -1), new RingerVec3(1, 2, 1));
            Check(settle() == Native.RINGER_PATH_NEEDS_REPATHING, "the crate is not in the way");
            session.Repath(path, from);
            Check(settle() == Native.RINGER_PATH_VALID && waypoints.Count > 2, "the path does not go round");
            Check((waypoints[waypoints.Count - 1].position - to).Length < 0.1f, "the path ends elsewhere");
            session.RemoveObstacle(crate);
            session.ReleasePath(path);
            Check(Throws<RingerException>(() => session.PollPath(path)).Status == Native.RINGER_STATUS_STALE_HANDLE, "it was kept");
        }
    }

    public static void BotsTakeOrders() {
        using (var rules = new Rules(Native.RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Floor()) {
            rules.SetTeams(true);
            using (var session = new Session(level, rules)) {
                var frame = new Frame();
                var commands = new Batch<RingerCommand>();
                var remarks = new Batch<RingerRemark>();
                for (var id = 0; id < 2; id++) {
                    var player = RingerPlayer.Create();
                    player.id = (uint)id;
                    player.team = Native.RINGER_TEAM_RED;
                    player.origin = new RingerVec3(5 * id, 0.76f, 0);
                    frame.Players.Add(player);
                }
                var bot = session.AddBot(1, 3);
                session.SetName(0, "Zoë");
                session.SetName(1, "Ada");
                session.Think(frame, commands);
                session.Tell(0, Native.RINGER_CHAT_TEAM, "Ada follow me");
                var said = "";
                while ((frame.TimeMs += 50) < 5000) {
                    session.Think(frame, commands);
                    session.GetRemarks(remarks);
                    for (var i = 0; i < remarks.Count; i++) said += remarks[i].Line;
                }
                Check(said.Contains("follow"), "the answer was: " + said);
                Check(session.PollOrder(bot, out var order) == Native.RINGER_PROGRESS_UNDERWAY, "the order is not live");
                Check(order.kind == Native.RINGER_ORDER_FOLLOW && order.player == 0, "it is another order");
                order.kind = Native.RINGER_ORDER_STOP;
                Check(session.GiveOrder(Native.RINGER_AUDIENCE_TEAM, Native.RINGER_TEAM_RED, order) == bot, "nobody was told");
                Check(session.PollOrder(bot, out order) == Native.RINGER_PROGRESS_CANCELLED, "it did not stop");

                var troubles = new Batch<RingerTroubleEvent>();
                // It has been stuck all this while, since nothing moves it.
                frame.Players[1].life = Native.RINGER_LIFE_DEAD;
                session.Think(frame, commands);
                frame.Players[1].life = Native.RINGER_LIFE_ALIVE;
                frame.TimeMs += 50;
                session.Send(bot, new RingerVec3(900, 0, 900));
                do {
                    session.Think(frame, commands);
                    session.GetTroubleEvents(troubles);
                } while (troubles.Count == 0 && (frame.TimeMs += 50) < 6000);
                Check(troubles.Count == 1 && troubles[0].trouble == Native.RINGER_TROUBLE_NO_PATH, "it did not say that there is no path");
            }
        }
    }
}
