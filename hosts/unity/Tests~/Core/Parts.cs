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

    public static void MotorAgreesWithThePredictor() {
        using (var rules = new Rules(Native.RINGER_PRESET_OPENARENA, RingerSpace.Unity))
        using (var level = Build(builder => builder.AddBox(new RingerVec3(-30, -1, -30), new RingerVec3(30, 0, 30))))
        using (var scene = new CollisionScene(level, rules)) {
            var movement = rules.Movement;
            var player = RingerPlayer.Create();
            var command = RingerCommand.Create();
            player.origin.y = 0.754f;
            player.flags = Native.RINGER_BODY_GROUNDED;
            // It runs in a curve, coasts, and jumps.
            for (var frame = 0; frame < 60; frame++) {
                command.yaw = 3 * frame;
                command.forward = frame < 30 || frame > 40 ? 127 : 0;
                command.up = frame == 35 ? 127 : 0;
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
}
