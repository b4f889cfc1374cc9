using System;
using UnityEngine;

namespace Ringer {
    /// <summary>A box that bots can climb in, against a wall. It must reach from the floor at its foot to the one at its top.</summary>
    public sealed class RingerLadder : MonoBehaviour {
        [Tooltip("The box, which turns and scales with the object.")]
        public Vector3 center = new Vector3(0, 2, 0), size = new Vector3(1, 4, 0.2f);

        internal void AddTo(Builder builder) {
            var corners = Array.ConvertAll(Shapes.Box(size.ToRinger()), corner => transform.TransformPoint(center + corner.ToUnity()).ToRinger());
            builder.AddConvex(corners, Native.RINGER_CONTENTS_LADDER);
        }

        void OnDrawGizmos() {
            Gizmos.color = Color.green;
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(center, size);
        }
    }
}
