using System;
using System.IO;
using UnityEngine;

namespace Ringer {
    /// <summary>Keeps the world in a file. Save and Load suit a button's On Click.</summary>
    [RequireComponent(typeof(RingerWorld))]
    public sealed class RingerSaveFile : MonoBehaviour {
        [Tooltip("Under Application.persistentDataPath.")]
        public string fileName = "ringer.save";
        [Tooltip("Loads a save that was made under other rules, as after a patch to your game.")]
        public bool allowOtherRules = true;

        /// <summary>Set it to give bytes of your own to each save. RingerWorld.Loaded brings them back.</summary>
        public Func<byte[]> MakeBlob;

        public string FilePath => Path.Combine(Application.persistentDataPath, fileName);
        public bool Exists => File.Exists(FilePath);

        /// <summary>If it is interrupted, the last save stays whole.</summary>
        public void Save() {
            var unfinished = FilePath + ".part";
            File.WriteAllBytes(unfinished, GetComponent<RingerWorld>().Save(MakeBlob?.Invoke()));
            if (Exists) File.Replace(unfinished, FilePath, null);
            else File.Move(unfinished, FilePath);
        }

        /// <summary>It throws if the file is missing or is refused, and the match then goes on as it was.</summary>
        public void Load() =>
            GetComponent<RingerWorld>().Load(File.ReadAllBytes(FilePath), allowOtherRules ? Native.RINGER_SAVE_OTHER_RULES : 0);
    }
}
