using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>A shape that bots and paths keep out of. Gives its handle, for MoveObstacle and RemoveObstacle.</summary>
        public ulong AddObstacle(Shape shape) {
            ulong obstacle;
            using (var call = Enter())
            fixed (RingerVec3* points = shape.Points) {
                var pinned = shape.With(points);
                call.Check(ringer_obstacle_add_shape(call.Pointer, &pinned, &obstacle));
            }
            return obstacle;
        }

        public void MoveObstacle(ulong obstacle, Shape shape) {
            using (var call = Enter())
            fixed (RingerVec3* points = shape.Points) {
                var pinned = shape.With(points);
                call.Check(ringer_obstacle_move_shape(call.Pointer, obstacle, &pinned));
            }
        }

        /// <summary>Marks the floor in a shape as a kind of ground, from 1 to 15. Gives the area's handle.</summary>
        public ulong AddArea(Shape shape, uint kind) {
            ulong area;
            using (var call = Enter())
            fixed (RingerVec3* points = shape.Points) {
                var pinned = shape.With(points);
                call.Check(ringer_area_add(call.Pointer, &pinned, kind, &area));
            }
            return area;
        }

        public void RemoveArea(ulong area) {
            using (var call = Enter()) call.Check(ringer_area_remove(call.Pointer, area));
        }

        /// <summary>What a bot pays to cross a kind of area: 0.1 to 100 times its time, or RINGER_COST_FORBIDDEN.</summary>
        public void SetAreaCost(ulong bot, uint kind, float cost) {
            using (var call = Enter()) call.Check(ringer_area_set_bot_cost(call.Pointer, bot, kind, cost));
        }
    }
}
