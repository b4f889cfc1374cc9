using System;
using System.Collections.Generic;
using UnityEngine;

namespace Ringer {
    /// <summary>Something that bots walk round while it is enabled, wherever it moves. Its colliders are not baked.</summary>
    public sealed class RingerObstacle : MonoBehaviour {
        public enum Form { Box, Cylinder }

        internal static readonly List<RingerObstacle> Enabled = new List<RingerObstacle>();

        public Form form;
        [Tooltip("It also stops sight and shots, and so is cover. Off for a fire or a fence.")]
        public bool opaque = true;
        [Tooltip("The box, or the box round an upright cylinder. It turns and scales with the object.")]
        public Vector3 center, size = new Vector3(1, 1, 1);

        void OnEnable() => Enabled.Add(this);
        void OnDisable() => Enabled.Remove(this);

        internal Shape Shape {
            get {
                var scale = transform.lossyScale;
                var half = new RingerVec3(Math.Abs(size.x * scale.x), Math.Abs(size.y * scale.y), Math.Abs(size.z * scale.z)) * 0.5f;
                var middle = transform.TransformPoint(center).ToRinger();
                var upright = form == Form.Box ? Shape.Box(middle, half) : Shape.Cylinder(middle, Math.Max(half.x, half.z), 2 * half.y);
                return upright.Rotated(transform.rotation);
            }
        }

        void OnDrawGizmosSelected() {
            Gizmos.color = Color.yellow;
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(center, size);
        }
    }
}
