using System;
using System.Collections.Generic;
using UnityEngine;

namespace Ringer {
    /// <summary>Smoke or fog that shortens the bots' sight while it is enabled. It may move, grow and thin.</summary>
    public sealed class RingerSmokeVolume : MonoBehaviour {
        /// <summary>Ids from here up are these components', and lower ones are left to your own entries in Frame.Smoke.</summary>
        public const uint FirstId = 1u << 19;

        public enum Form : uint { Sphere = Native.RINGER_SMOKE_SPHERE, Box = Native.RINGER_SMOKE_BOX }

        static readonly List<RingerSmokeVolume> Enabled = new List<RingerSmokeVolume>();
        static uint made;

        public Form form;
        [Tooltip("Of a sphere, in metres, whatever the object's scale.")]
        [Min(0)] public float radius = 4;
        [Tooltip("Of a box, along the world's axes.")]
        public Vector3 size = new Vector3(8, 4, 8);
        [Tooltip("So many metres of it hide whatever lies beyond.")]
        [Min(0.01f)] public float sightDistance = 2;

        uint id;

        void OnEnable() {
            id = FirstId + made++ % FirstId;
            Enabled.Add(this);
        }

        void OnDisable() => Enabled.Remove(this);

        internal static void AddAllTo(Batch<RingerSmoke> list) {
            for (var i = list.Count - 1; i >= 0; i--)
                if (list[i].id >= FirstId) list.SwapRemove(i);
            foreach (var volume in Enabled) {
                // More would have every frame refused.
                if (list.Count >= Native.RINGER_MAX_SMOKE) break;
                var smoke = RingerSmoke.Create();
                smoke.id = volume.id;
                smoke.shape = (uint)volume.form;
                smoke.center = volume.transform.position.ToRinger();
                smoke.radius = volume.radius;
                smoke.half_extents = new RingerVec3(Math.Abs(volume.size.x), Math.Abs(volume.size.y), Math.Abs(volume.size.z)) * 0.5f;
                smoke.sight_distance = volume.sightDistance;
                list.Add(smoke);
            }
        }

        void OnDrawGizmos() {
            Gizmos.color = Color.gray;
            if (form == Form.Sphere) Gizmos.DrawWireSphere(transform.position, radius);
            else Gizmos.DrawWireCube(transform.position, size);
        }
    }
}
