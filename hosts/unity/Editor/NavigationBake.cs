using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Ringer {
    /// <summary>Builds a world's navigation while the editor goes on, and gives the world the result as an asset.</summary>
    sealed class NavigationBake {
        readonly RingerWorld world;
        readonly string path;
        readonly Rules rules;
        readonly Level level;
        readonly Loader loader;

        /// <summary>Null unless one is under way.</summary>
        public static NavigationBake Running { get; private set; }
        public float Progress { get; private set; }

        /// <summary>The asset goes beside the world's scene, which must have been saved.</summary>
        public static void Start(RingerWorld world) {
            Running?.Stop();
            Running = new NavigationBake(world);
            EditorApplication.update += Running.Update;
        }

        NavigationBake(RingerWorld world) {
            this.world = world;
            path = Path.ChangeExtension(world.gameObject.scene.path, null) + "-navigation.bytes";
            try {
                rules = world.ReadRules();
                level = Baker.Bake(world.solidLayers);
                loader = new Loader(level, rules, (uint)Math.Min(Math.Max(Environment.ProcessorCount - 1, 1), 64));
            } catch (RingerException) {
                Stop();
                throw;
            }
        }

        public void Stop() {
            EditorApplication.update -= Update;
            Running = null;
            loader?.Dispose();
            level?.Dispose();
            rules?.Dispose();
        }

        void Update() {
            var goesOn = false;
            try {
                // The scene may have been closed, and leaving Play frees every native object.
                if (world == null || loader.IsClosed || EditorApplication.isPlayingOrWillChangePlaymode) return;
                var status = loader.Poll();
                Progress = status.progress;
                goesOn = status.ready == 0;
                if (!goesOn) Keep(level.SaveNavigation(rules));
            } finally {
                if (!goesOn) Stop();
            }
        }

        void Keep(byte[] navigation) {
            File.WriteAllBytes(path, navigation);
            AssetDatabase.ImportAsset(path);
            var fields = new SerializedObject(world);
            fields.FindProperty(nameof(RingerWorld.savedNavigation)).objectReferenceValue = AssetDatabase.LoadAssetAtPath<TextAsset>(path);
            fields.ApplyModifiedProperties();
        }
    }
}
