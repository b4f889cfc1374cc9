using System.Collections.Generic;
using UnityEngine;

namespace Ringer {
    /// <summary>Finds the objects that a saved game names. Those that share a name are given out in their order.</summary>
    sealed class ByName<T> where T : Component {
        readonly Dictionary<string, Queue<T>> waiting = new Dictionary<string, Queue<T>>();

        public ByName(List<T> all) {
            foreach (var each in all) {
                if (!waiting.TryGetValue(each.name, out var queue)) waiting.Add(each.name, queue = new Queue<T>());
                queue.Enqueue(each);
            }
        }

        /// <summary>Null once there are no more of that name.</summary>
        public T Take(string name) => waiting.TryGetValue(name, out var queue) && queue.Count > 0 ? queue.Dequeue() : null;
    }
}
