using UnityEngine;

namespace Ringer {
    public static class Conversions {
        public static RingerVec3 ToRinger(this Vector3 vector) => new RingerVec3(vector.x, vector.y, vector.z);
        public static Vector3 ToUnity(this RingerVec3 vector) => new Vector3(vector.x, vector.y, vector.z);
        public static Shape Rotated(this Shape shape, Quaternion by) => shape.Rotated(by.x, by.y, by.z, by.w);

        /// <summary>Between Ringer's yaw, which starts at +X, and Unity's angle about Y. It works both ways.</summary>
        public static float TurnYaw(float yaw) => 90 - yaw;
    }
}
