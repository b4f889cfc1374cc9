using UnityEditor;
using UnityEngine;

namespace Ringer {
    /// <summary>A RingerWorld's fields, and the button that bakes its navigation.</summary>
    [CustomEditor(typeof(RingerWorld))]
    sealed class WorldInspector : UnityEditor.Editor {
        public override bool RequiresConstantRepaint() => NavigationBake.Running != null;

        public override void OnInspectorGUI() {
            DrawDefaultInspector();
            var world = (RingerWorld)target;
            var bake = NavigationBake.Running;
            if (bake != null) {
                EditorGUI.ProgressBar(EditorGUILayout.GetControlRect(), bake.Progress, "Baking navigation");
                if (GUILayout.Button("Cancel")) bake.Stop();
            } else if (string.IsNullOrEmpty(world.gameObject.scene.path)) {
                EditorGUILayout.HelpBox("To bake navigation, save the scene that has this world.", MessageType.Info);
            } else if (!EditorApplication.isPlayingOrWillChangePlaymode && GUILayout.Button("Bake Navigation")) {
                NavigationBake.Start(world);
            }
        }
    }
}
