using UnityEngine;

namespace Ringer {
    /// <summary>Draws the navigation mesh and what the bots have in mind, while playing.</summary>
    [RequireComponent(typeof(RingerWorld))]
    public sealed class RingerGizmos : MonoBehaviour {
        /// <summary>By RINGER_LINE_*.</summary>
        static readonly Color[] LineColors = { Color.green, Color.white, Color.cyan, Color.red, Color.yellow, Color.magenta };

        public bool ground = true;
        public bool minds = true;

        readonly Batch<RingerPolygon> polygons = new Batch<RingerPolygon>();
        readonly Batch<RingerVec3> corners = new Batch<RingerVec3>();
        readonly Batch<RingerLine> lines = new Batch<RingerLine>();

        void OnDrawGizmos() {
            var world = GetComponent<RingerWorld>();
            if (world.Session == null || world.Session.IsClosed) return;
            if (ground) DrawGround(world);
            foreach (var character in world.Characters)
                if (minds && character != null && character.Bot != 0) DrawMind(world, character);
        }

        void DrawGround(RingerWorld world) {
            world.Session.GetMesh(polygons, corners);
            var feet = Vector3.up * world.Rules.Movement.hull_min.y;
            for (var i = 0; i < polygons.Count; i++) {
                int first = (int)polygons[i].first_corner, count = (int)polygons[i].corner_count;
                Gizmos.color = polygons[i].reach == Native.RINGER_REACH_USUAL ? Color.blue : Color.gray;
                for (var at = 0; at < count; at++)
                    Gizmos.DrawLine(corners[first + at].ToUnity() + feet, corners[first + (at + 1) % count].ToUnity() + feet);
            }
        }

        void DrawMind(RingerWorld world, RingerAgent character) {
            world.Session.GetLines(character.Bot, lines);
            for (var i = 0; i < lines.Count; i++) {
                Gizmos.color = LineColors[lines[i].kind % LineColors.Length];
                Gizmos.DrawLine(lines[i].from.ToUnity(), lines[i].to.ToUnity());
            }
        }
    }
}
