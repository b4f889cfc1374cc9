using System.Text;
using Ringer;
using static Program;
using static Ringer.Native;

static class Ladders {
    const uint FrameMs = 20;

    /// <summary>A tower of 4 m, which only a ladder on its west side leads up.</summary>
    static Level Tower() {
        using (var builder = new Builder(RingerSpace.Unity)) {
            builder.AddBox(new RingerVec3(-8, -1, -8), new RingerVec3(8, 0, 8));
            builder.AddBox(new RingerVec3(0, 0, -3), new RingerVec3(6, 4, 3));
            builder.AddBox(new RingerVec3(-0.2f, 0, -0.5f), new RingerVec3(0, 4, 0.5f), RINGER_CONTENTS_LADDER);
            var spawn = RingerEntity.Create();
            spawn.position = new RingerVec3(-5, 0.1f, 0);
            builder.AddEntity(spawn);
            return new Level(builder);
        }
    }

    /// <summary>A second scene, whose rules know no ladders, stands in for the engine's character controller.</summary>
    public static void BotsClimbByTheMotor() {
        const string Walking = "preset = 'character'\nunits_per_metre = 1\n";
        using (var walking = new Rules(Encoding.UTF8.GetBytes(Walking), RingerSpace.Unity))
        using (var rules = new Rules(Encoding.UTF8.GetBytes(Walking + "movement = { ladder_speed = 2.5 }"), RingerSpace.Unity))
        using (var level = Tower())
        using (var session = new Session(level, rules))
        using (var ladders = new CollisionScene(level, rules))
        using (var controller = new CollisionScene(level, walking)) {
            var movement = rules.Movement;
            var frame = new Frame();
            var commands = new Batch<RingerCommand>();
            frame.Players.Add(RingerPlayer.Create());
            ref var player = ref frame.Players[0];
            player.origin = new RingerVec3(-5, 0.1f, 2);
            var bot = session.AddBot(0, 3);
            foreach (var goal in new[] { new RingerVec3(3, 4, 0), new RingerVec3(-5, 0, 0) }) {
                session.Send(bot, goal);
                var climbed = 0f;
                for (var until = frame.TimeMs + 9000; frame.TimeMs < until; frame.TimeMs += FrameMs) {
                    session.Think(frame, commands);
                    if (Motor.Climb(ladders, ref movement, ref player, ref commands[0], FrameMs / 1000f, out var offset)) {
                        player.origin += offset;
                        climbed += offset.y;
                    } else {
                        controller.Move(ref player, commands[0], FrameMs);
                    }
                }
                Check((player.origin - goal).Length < 1, $"it is at {player.origin}, and not at {goal}");
                Check(goal.y == 0 || climbed > 3.5f, $"it climbed {climbed} m");
            }
        }
    }
}
