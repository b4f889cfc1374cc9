using UnityEditor;

namespace Ringer {
    /// <summary>The editor never unloads a native library, so whatever a game left undisposed would pile up in it.</summary>
    [InitializeOnLoad]
    static class CleanUp {
        static CleanUp() {
            AssemblyReloadEvents.beforeAssemblyReload += NativeObject.DisposeAll;
            EditorApplication.playModeStateChanged += change => {
                if (change == PlayModeStateChange.EnteredEditMode) NativeObject.DisposeAll();
            };
        }
    }
}
