using System.Collections.Generic;

namespace Ringer {
    /// <summary>Colliders' shapes as points and triangles, about their own origins. Y is up.</summary>
    public static class Shapes {
        public static RingerVec3[] Box(RingerVec3 size) {
            var corners = new RingerVec3[8];
            for (var i = 0; i < corners.Length; i++)
                corners[i] = new RingerVec3(size.x * (i % 2 - 0.5f), size.y * (i / 2 % 2 - 0.5f), size.z * (i / 4 - 0.5f));
            return corners;
        }

        /// <summary>Points on a ball at `reach` and on another at minus that. With no reach it is a sphere.</summary>
        public static RingerVec3[] Capsule(float radius, RingerVec3 reach) {
            var points = new List<RingerVec3>();
            // Towards each of a cell's neighbours in a grid.
            for (var cell = 0; cell < 27; cell++) {
                var way = new RingerVec3(cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1);
                if (way.Length == 0) continue;
                if (way.Dot(reach) >= 0) points.Add(way * (radius / way.Length) + reach);
                if (way.Dot(reach) <= 0 && reach.Length > 0) points.Add(way * (radius / way.Length) - reach);
            }
            return points.ToArray();
        }

        /// <summary>A terrain of this size. `heights` are shares of its height, by Z and then X.</summary>
        public static RingerVec3[] HeightField(float[,] heights, RingerVec3 size, out int[] indices) {
            int rows = heights.GetLength(0), columns = heights.GetLength(1), next = 0;
            var vertices = new RingerVec3[rows * columns];
            indices = new int[6 * (rows - 1) * (columns - 1)];
            var cell = new[] { 0, columns, columns + 1, 0, columns + 1, 1 };
            for (var at = 0; at < vertices.Length; at++) {
                int row = at / columns, column = at % columns;
                vertices[at] = new RingerVec3(size.x * column / (columns - 1), size.y * heights[row, column], size.z * row / (rows - 1));
                if (row == rows - 1 || column == columns - 1) continue;
                foreach (var corner in cell) indices[next++] = at + corner;
            }
            return vertices;
        }
    }
}
