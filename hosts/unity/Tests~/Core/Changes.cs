using System;
using Ringer;
using static Program;
using static Ringer.Native;

/// <summary>Obstacles, areas, sections and crowds, on a road along X that is 8 m wide.</summary>
static class Changes {
    static readonly RingerVec3 West = new RingerVec3(-25, 0.76f, 0), East = new RingerVec3(25, 0.76f, 0), Middle = new RingerVec3(0, 1, 0);

    static Level Road(float fromX, float toX) {
        using (var builder = new Builder(RingerSpace.Unity)) {
            builder.AddBox(new RingerVec3(fromX, -1, -4), new RingerVec3(toX, 0, 4));
            return new Level(builder);
        }
    }

    static void Settle(Session session) {
        var steps = 0;
        do session.Step();
        while (session.PollMesh().waiting_tiles > 0 && ++steps < 1000);
        Check(steps < 1000, "navigation never caught up");
    }

    static bool CanCross(Session session, float costOfKind1 = 1) {
        var request = RingerPathRequest.Create();
        request.from = West;
        request.to = East;
        request.abilities = 0;
        request.SetAreaCost(1, costOfKind1);
        Settle(session);
        var path = session.FindPath(request);
        for (var step = 0; step < 1000 && session.PollPath(path).state == RINGER_PATH_COMPUTING; step++) session.Step();
        var state = session.PollPath(path).state;
        session.ReleasePath(path);
        Check(state == RINGER_PATH_VALID || state == RINGER_PATH_NO_PATH, "the path's state is " + state);
        return state == RINGER_PATH_VALID;
    }

    public static void ShapesBlockPaths() {
        using (var rules = new Rules(RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Road(-30, 30))
        using (var session = new Session(level, rules)) {
            // Quaternion.Euler(0, 45, 0) turns this diagonal to lie along the road, and the other way round across it.
            var fence = Shape.Convex(Middle, new[] { new RingerVec3(-4, -1, -4), new RingerVec3(4, 1, 4) });
            var obstacle = session.AddObstacle(fence);
            Check(!CanCross(session), "the fence is not in the way");
            session.MoveObstacle(obstacle, fence.Rotated(0, 0.3827f, 0, 0.9239f));
            Check(CanCross(session), "the fence did not turn as in Unity");
            session.MoveObstacle(obstacle, Shape.Box(Middle, new RingerVec3(1, 1, 5)));
            Check(!CanCross(session), "the box is not in the way");
            session.MoveObstacle(obstacle, Shape.Cylinder(Middle, 2, 5));
            Check(CanCross(session), "there is no way round the thin cylinder");
            session.MoveObstacle(obstacle, Shape.Cylinder(Middle, 5, 2));
            Check(!CanCross(session), "the wide cylinder is not in the way");
            session.RemoveObstacle(obstacle);
            Check(CanCross(session), "the obstacle was kept");
            Check(Throws<RingerException>(() => session.AddObstacle(default(Shape))).Status == RINGER_STATUS_INVALID, "no shape");
        }
    }

    public static void CharactersPassEachOther() {
        using (var rules = new Rules(RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Road(-30, 30))
        using (var session = new Session(level, rules)) {
            var agents = new Batch<RingerCrowdAgent>();
            var moves = new Batch<RingerCrowdMove>();
            foreach (var start in new[] { West, East }) {
                var agent = RingerCrowdAgent.Create();
                agent.origin = start;
                agent.path = session.FindPath(start, West + East - start);
                agents.Add(agent);
            }
            for (var frame = 0; frame < 400; frame++) {
                session.Step();
                session.SteerCrowd(agents, 20, moves);
                for (var index = 0; index < moves.Count; index++) {
                    agents[index].velocity = moves[index].velocity;
                    agents[index].origin += moves[index].velocity * 0.02f;
                }
                Check((agents[0].origin - agents[1].origin).Length > 30 / 32f, "they walked into each other");
            }
            Check(moves[0].state == RINGER_CROWD_ARRIVED && (agents[0].origin - East).Length < 0.5f, "it did not arrive");
        }
    }

    public static void AreasArePriced() {
        using (var rules = new Rules(RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Road(-30, 30))
        using (var session = new Session(level, rules)) {
            var mud = session.AddArea(Shape.Box(Middle, new RingerVec3(2, 1, 5)), 1);
            Check(CanCross(session, 100) && !CanCross(session, RINGER_COST_FORBIDDEN), "the mud's cost does not count");
            session.RemoveArea(mud);
            Check(CanCross(session, RINGER_COST_FORBIDDEN), "the mud was kept");
            var bot = session.AddBot(0, 5);
            session.SetAreaCost(bot, 1, RINGER_COST_FORBIDDEN);
            Check(Throws<RingerException>(() => session.SetAreaCost(bot, 2, 500)).Message.Contains("kind 2 is 500"), "no range");
            Throws<ArgumentOutOfRangeException>(() => RingerPathRequest.Create().SetAreaCost(RINGER_MAX_AREA_KINDS, 1));
        }
    }

    public static void SectionsComeAndGo() {
        using (var rules = new Rules(RINGER_PRESET_QUAKE3, RingerSpace.Unity))
        using (var level = Road(-32, 0))
        using (var annex = Road(0, 32))
        using (var scene = new CollisionScene(level, rules))
        using (var session = new Session(level, rules)) {
            var section = session.LoadSection(annex);
            Check(CanCross(session), "the section was not built");
            var baked = session.BakeSection(new RingerVec3(0, -1, -4), new RingerVec3(32, 0, 4));

            var ray = RingerSweep.Create();
            ray.from = East;
            ray.to = East - new RingerVec3(0, 5, 0);
            scene.CopyDestruction(session);
            Check(scene.Sweep(ray).fraction < 1, "the scene lacks the section's solids");

            foreach (var solids in new[] { annex, null }) {
                session.RemoveSection(section);
                Check(!CanCross(session), "the section was kept");
                section = session.LoadSection(solids, baked);
                Check(CanCross(session), "the baked section was not loaded");
            }
            Check(Throws<RingerException>(() => session.LoadSection(annex, new byte[0])).Status == RINGER_STATUS_BAD_CACHE, "no bytes");

            session.RemoveSection(section);
            Settle(session);
            session.SetMeshLimit(0);
            session.LoadSection(annex);
            Check(Throws<RingerException>(() => Settle(session)).Message.Contains("its limit is 0 MiB"), "no limit");
        }
    }
}
