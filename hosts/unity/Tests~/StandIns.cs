// The signatures of the little of Unity that the package uses, so that it can be compiled without Unity. They do nothing.
using System;

#pragma warning disable 67
namespace UnityEngine {
    public struct Vector3 {
        public float x, y, z;
        public Vector3(float x, float y, float z) { throw null; }
        public float this[int axis] { get { throw null; } set { } }
        public float magnitude => throw null;
        public static Vector3 up => throw null;
        public static Vector3 down => throw null;
        public static Vector3 forward => throw null;
        public static Vector3 operator +(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator -(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator *(Vector3 a, float scale) => throw null;
        public static Vector3 operator /(Vector3 a, float scale) => throw null;
    }

    public struct Quaternion {
        public float x, y, z, w;
        public static Quaternion Euler(float x, float y, float z) => throw null;
        public static Vector3 operator *(Quaternion rotation, Vector3 point) => throw null;
    }

    public struct Bounds { public Vector3 center => throw null; public Vector3 extents => throw null; }
    public struct Matrix4x4 { }
    public struct Rect { }
    public struct Color { public static Color red, green, blue, white, gray, cyan, yellow, magenta; }
    public struct LayerMask { public int value => throw null; public static implicit operator LayerMask(int value) => throw null; }
    public struct RaycastHit { public Vector3 point => throw null; public Collider collider => throw null; }

    public static class Mathf {
        public const float Rad2Deg = 57.29578f;
        public static float Acos(float cosine) => throw null;
        public static bool Approximately(float a, float b) => throw null;
        public static float DeltaAngle(float current, float target) => throw null;
        public static int Max(int a, int b) => throw null;
        public static int RoundToInt(float value) => throw null;
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }
    [Flags] public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }

    public class Object {
        public string name { get; set; }
        public static void Destroy(Object target) { }
        public static T[] FindObjectsOfType<T>() where T : Object => throw null;
    }

    public sealed class GameObject : Object {
        public GameObject(string name) { }
        public int layer { get; set; }
        public Transform transform => throw null;
        public SceneManagement.Scene scene => throw null;
        public T AddComponent<T>() where T : Component => throw null;
        public T GetComponent<T>() => throw null;
        public static GameObject CreatePrimitive(PrimitiveType type) => throw null;
    }

    public class Component : Object {
        public GameObject gameObject => throw null;
        public Transform transform => throw null;
        public T GetComponent<T>() => throw null;
        public T[] GetComponents<T>() => throw null;
        public T GetComponentInParent<T>() => throw null;
        public bool TryGetComponent<T>(out T component) => throw null;
    }

    public class Transform : Component {
        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
        public Vector3 localScale { get; set; }
        public Vector3 lossyScale => throw null;
        public Quaternion rotation { get; set; }
        public Matrix4x4 localToWorldMatrix => throw null;
        public Vector3 TransformPoint(Vector3 point) => throw null;
    }

    public class Behaviour : Component { public bool enabled { get; set; } public bool isActiveAndEnabled => throw null; }
    public class MonoBehaviour : Behaviour { }
    public sealed class Camera : Behaviour { public static Camera main => throw null; }
    public class Rigidbody : Component { }
    public class ArticulationBody : Behaviour { }
    public class TextAsset : Object { public TextAsset(string text) { } public byte[] bytes => throw null; }
    public sealed class Mesh : Object { public bool isReadable => throw null; public Vector3[] vertices { get; set; } public int[] triangles { get; set; } }

    public sealed class TerrainData : Object {
        public int heightmapResolution { get; set; }
        public Vector3 size { get; set; }
        public float[,] GetHeights(int x, int y, int width, int height) => throw null;
    }

    public class Collider : Component {
        public bool enabled { get; set; }
        public bool isTrigger { get; set; }
        public Bounds bounds => throw null;
        public Rigidbody attachedRigidbody => throw null;
        public ArticulationBody attachedArticulationBody => throw null;
    }

    public class BoxCollider : Collider { public Vector3 center { get; set; } public Vector3 size { get; set; } }
    public class SphereCollider : Collider { }
    public class CapsuleCollider : Collider { public int direction { get; set; } public float radius { get; set; } public float height { get; set; } }
    public class MeshCollider : Collider { public Mesh sharedMesh { get; set; } public bool convex { get; set; } }
    public class TerrainCollider : Collider { public TerrainData terrainData { get; set; } }

    public class CharacterController : Collider {
        public float radius { get; set; }
        public float height { get; set; }
        public float skinWidth { get; set; }
        public float stepOffset { get; set; }
        public float slopeLimit { get; set; }
        public float minMoveDistance { get; set; }
        public Vector3 center { get; set; }
        public Vector3 velocity => throw null;
        public bool isGrounded => throw null;
        public CollisionFlags Move(Vector3 motion) => throw null;
    }

    public class Physics {
        public static bool Raycast(Vector3 origin, Vector3 direction, float distance, int layers, QueryTriggerInteraction triggers) => throw null;
        public static void SyncTransforms() { }
        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hit, float distance) => throw null;
    }

    public sealed class Gizmos {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) { }
        public static void DrawWireSphere(Vector3 center, float radius) { }
        public static void DrawWireCube(Vector3 center, Vector3 size) { }
    }

    public class Debug {
        public static void LogWarning(object message, Object context) { }
        public static void DrawLine(Vector3 start, Vector3 end, Color color, float duration) { }
    }

    public class Time { public static float fixedDeltaTime { get; set; } }
    public class Application { public static string persistentDataPath => throw null; }
    public class GUILayout { public static bool Button(string text) => throw null; public static void Label(string text) { } }

    public sealed class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    namespace SceneManagement {
        public struct Scene { public string name => throw null; public string path => throw null; }
    }
}

namespace UnityEditor {
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }
    public class InitializeOnLoadAttribute : Attribute { }
    public enum MessageType { None, Info, Warning, Error }
    public class CustomEditor : Attribute { public CustomEditor(Type inspected) { } }
    public class SerializedProperty { public UnityEngine.Object objectReferenceValue { get; set; } }
    public sealed class EditorGUI { public static void ProgressBar(UnityEngine.Rect place, float value, string text) { } }

    public sealed class EditorApplication {
        public delegate void CallbackFunction();
        public static CallbackFunction update;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static bool isPlayingOrWillChangePlaymode => throw null;
    }

    public class Editor {
        public UnityEngine.Object target { get; set; }
        public bool DrawDefaultInspector() => throw null;
        public virtual void OnInspectorGUI() { }
        public virtual bool RequiresConstantRepaint() => throw null;
    }

    public sealed class EditorGUILayout {
        public static UnityEngine.Rect GetControlRect() => throw null;
        public static void HelpBox(string message, MessageType type) { }
    }

    public class SerializedObject {
        public SerializedObject(UnityEngine.Object target) { }
        public SerializedProperty FindProperty(string path) => throw null;
        public bool ApplyModifiedProperties() => throw null;
    }

    public sealed class AssetDatabase {
        public static void ImportAsset(string path) { }
        public static T LoadAssetAtPath<T>(string path) where T : UnityEngine.Object => throw null;
    }

    public static class AssemblyReloadEvents {
        public delegate void AssemblyReloadCallback();
        public static event AssemblyReloadCallback beforeAssemblyReload;
    }
}
