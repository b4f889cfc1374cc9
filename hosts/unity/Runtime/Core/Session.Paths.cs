using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>Gives a handle, which is yours until ReleasePath. The next Think or Step works on it.</summary>
        public ulong FindPath(RingerPathRequest request) {
            ulong path;
            using (var call = Enter()) call.Check(ringer_path_find(call.Pointer, &request, &path));
            return path;
        }

        public ulong FindPath(RingerVec3 from, RingerVec3 to) {
            var request = RingerPathRequest.Create();
            request.from = from;
            request.to = to;
            return FindPath(request);
        }

        /// <summary>Works on the paths, for a game that has no frame to think about.</summary>
        public void Step() {
            using (var call = Enter()) call.Check(ringer_session_step(call.Pointer));
        }

        public RingerPathInfo PollPath(ulong path) {
            RingerPathInfo it;
            using (var call = Enter()) call.Check(ringer_path_poll(call.Pointer, path, &it, (uint)sizeof(RingerPathInfo)));
            return it;
        }

        public void GetWaypoints(ulong path, Batch<RingerWaypoint> waypoints) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerWaypoint* first = waypoints.Items)
                    status = ringer_path_get_waypoints(call.Pointer, path, first, waypoints.Capacity, (uint)sizeof(RingerWaypoint), &count);
                while (waypoints.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        /// <summary>Asks for a path again, under the same handle, from a new start.</summary>
        public void Repath(ulong path, RingerVec3 from) {
            using (var call = Enter()) call.Check(ringer_path_repath(call.Pointer, path, &from));
        }

        public void ReleasePath(ulong path) {
            using (var call = Enter()) call.Check(ringer_path_release(call.Pointer, path));
        }

        /// <summary>Gives a move for each of your own characters, in their order: along its path, and clear of the others.</summary>
        public void SteerCrowd(Batch<RingerCrowdAgent> agents, uint durationMs, Batch<RingerCrowdMove> moves) {
            moves.Resize(agents.Count);
            using (var call = Enter())
                fixed (RingerCrowdAgent* first = agents.Items)
                fixed (RingerCrowdMove* made = moves.Items)
                    call.Check(ringer_crowd_steer(call.Pointer, first, (uint)agents.Count, (uint)sizeof(RingerCrowdAgent), durationMs,
                                                  made, (uint)sizeof(RingerCrowdMove)));
        }

        /// <summary>A box that bots and paths keep out of. Gives its handle.</summary>
        public ulong AddObstacle(RingerVec3 min, RingerVec3 max) {
            ulong obstacle;
            using (var call = Enter()) call.Check(ringer_obstacle_add(call.Pointer, &min, &max, &obstacle));
            return obstacle;
        }

        public void MoveObstacle(ulong obstacle, RingerVec3 min, RingerVec3 max) {
            using (var call = Enter()) call.Check(ringer_obstacle_move(call.Pointer, obstacle, &min, &max));
        }

        public void RemoveObstacle(ulong obstacle) {
            using (var call = Enter()) call.Check(ringer_obstacle_remove(call.Pointer, obstacle));
        }

        /// <summary>A place for a player's origin that can be got to and back from; null if none is at hand.</summary>
        public RingerVec3? PickPlace() {
            RingerVec3 place;
            using (var call = Enter())
                if (!call.Found(ringer_ground_pick_random(call.Pointer, null, &place))) return null;
            return place;
        }
    }
}
