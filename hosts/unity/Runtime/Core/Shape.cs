using static Ringer.Native;

namespace Ringer {
    /// <summary>An obstacle's or an area's shape, placed in the world. It makes no garbage.</summary>
    public unsafe struct Shape {
        RingerShape native;

        /// <summary>Kept beside the native struct, since its pointer to them is good only while they are pinned.</summary>
        internal RingerVec3[] Points { get; private set; }

        Shape(uint kind, RingerVec3 center) : this() {
            native = RingerShape.Create();
            native.kind = kind;
            native.center = center;
        }

        public static Shape Box(RingerVec3 center, RingerVec3 halfExtents) {
            var shape = new Shape(RINGER_SHAPE_BOX, center);
            shape.native.half_extents = halfExtents;
            return shape;
        }

        /// <summary>Upright until it is rotated. `height` is its whole height.</summary>
        public static Shape Cylinder(RingerVec3 center, float radius, float height) {
            var shape = new Shape(RINGER_SHAPE_CYLINDER, center);
            shape.native.radius = radius;
            shape.native.height = height;
            return shape;
        }

        /// <summary>The convex hull of 1 to 256 points, which are relative to `center`.</summary>
        public static Shape Convex(RingerVec3 center, RingerVec3[] points) {
            var shape = new Shape(RINGER_SHAPE_CONVEX, center) { Points = points };
            shape.native.point_count = (uint)points.Length;
            return shape;
        }

        /// <summary>The same shape with this rotation about its centre, as your engine's quaternion.</summary>
        public Shape Rotated(float x, float y, float z, float w) {
            var shape = this;
            var parts = shape.native.rotation;
            parts[0] = x;
            parts[1] = y;
            parts[2] = z;
            parts[3] = w;
            return shape;
        }

        internal RingerShape With(RingerVec3* pinnedPoints) {
            var shape = native;
            shape.points = pinnedPoints;
            return shape;
        }
    }
}
