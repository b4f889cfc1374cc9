using System;
using UnityEngine;

namespace Ringer {
    /// <summary>Turns a scene's colliders, markers and ladders into a level.</summary>
    public static class Baker {
        /// <summary>Takes every enabled collider on these layers, but for triggers, obstacles and whatever moves.</summary>
        public static Level Bake(LayerMask layers) {
            // A collider's bounds lag behind its transform until the physics next runs.
            Physics.SyncTransforms();
            using (var builder = new Builder(RingerSpace.Unity)) {
                foreach (var collider in Find<Collider>()) {
                    var moves = collider is CharacterController || collider.attachedRigidbody != null ||
                                collider.attachedArticulationBody != null || collider.GetComponentInParent<RingerAgent>() != null ||
                                collider.GetComponentInParent<RingerObstacle>() != null;
                    if (collider.enabled && !collider.isTrigger && !moves && (layers.value >> collider.gameObject.layer & 1) != 0)
                        Attempt(collider, () => Add(builder, collider));
                }
                foreach (var marker in Find<RingerMarker>()) Attempt(marker, () => marker.AddTo(builder));
                foreach (var ladder in Find<RingerLadder>()) Attempt(ladder, () => ladder.AddTo(builder));
                return new Level(builder);
            }
        }

        /// <summary>In an order that does not change from run to run, or saved navigation would never fit.</summary>
        internal static T[] Find<T>() where T : Component {
#if UNITY_6000_4_OR_NEWER
            var all = UnityEngine.Object.FindObjectsByType<T>(FindObjectsInactive.Exclude);
#elif UNITY_2022_3_OR_NEWER
            var all = UnityEngine.Object.FindObjectsByType<T>(FindObjectsSortMode.None);
#else
            var all = UnityEngine.Object.FindObjectsOfType<T>();
#endif
            Func<T, ValueTuple<float, float, float, string>> key = it =>
                ValueTuple.Create(it.transform.position.x, it.transform.position.y, it.transform.position.z, it.name);
            Array.Sort(all, (a, b) => key(a).CompareTo(key(b)));
            return all;
        }

        static void Attempt(Component source, Action add) {
            try {
                add();
            } catch (RingerException fault) {
                Debug.LogWarning($"Ringer leaves out {source.name}: {fault.Message}", source);
            }
        }

        static RingerVec3[] Placed(RingerVec3[] points, Func<Vector3, Vector3> place) =>
            Array.ConvertAll(points, point => place(point.ToUnity()).ToRinger());

        static void Add(Builder builder, Collider collider) {
            var frame = collider.transform;
            if (collider is BoxCollider box) {
                builder.AddConvex(Placed(Shapes.Box(box.size.ToRinger()), point => frame.TransformPoint(box.center + point)));
            } else if (collider is SphereCollider sphere) {
                var ball = Shapes.Capsule(sphere.bounds.extents.x, default(RingerVec3));
                builder.AddConvex(Placed(ball, point => sphere.bounds.center + point));
            } else if (collider is CapsuleCollider capsule) {
                // However it is scaled, a capsule stays round.
                Vector3 scale = frame.lossyScale, reach = default(Vector3);
                var axis = capsule.direction;
                var radius = capsule.radius * Math.Max(Math.Abs(scale[(axis + 1) % 3]), Math.Abs(scale[(axis + 2) % 3]));
                reach[axis] = Math.Max(capsule.height * Math.Abs(scale[axis]) / 2 - radius, 0);
                builder.AddConvex(Placed(Shapes.Capsule(radius, reach.ToRinger()), point => capsule.bounds.center + frame.rotation * point));
            } else if (collider is MeshCollider shell && shell.sharedMesh != null && shell.sharedMesh.isReadable) {
                var vertices = Array.ConvertAll(shell.sharedMesh.vertices, vertex => frame.TransformPoint(vertex).ToRinger());
                if (shell.convex && vertices.Length <= 256) builder.AddConvex(vertices);
                else builder.AddMesh(vertices, shell.sharedMesh.triangles);
            } else if (collider is TerrainCollider terrain && terrain.terrainData != null) {
                var data = terrain.terrainData;
                var heights = data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
                builder.AddHeightField(heights, frame.position.ToRinger(), data.size.ToRinger());
            } else {
                Debug.LogWarning($"Ringer cannot read the collider of {collider.name}. A mesh needs Read/Write enabled.", collider);
            }
        }
    }
}
