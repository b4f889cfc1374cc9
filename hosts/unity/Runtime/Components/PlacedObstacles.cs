using System.Collections.Generic;

namespace Ringer {
    /// <summary>Keeps a session's obstacles in step with the enabled RingerObstacles.</summary>
    sealed class PlacedObstacles {
        readonly Dictionary<RingerObstacle, ulong> handles = new Dictionary<RingerObstacle, ulong>();
        readonly List<RingerObstacle> gone = new List<RingerObstacle>();

        public void Clear() => handles.Clear();

        /// <summary>True if any has come or gone.</summary>
        public bool Update(Session session) {
            gone.Clear();
            foreach (var placed in handles)
                if (placed.Key == null || !placed.Key.isActiveAndEnabled) gone.Add(placed.Key);
            foreach (var obstacle in gone) {
                session.RemoveObstacle(handles[obstacle]);
                handles.Remove(obstacle);
            }
            var staying = handles.Count;
            foreach (var obstacle in RingerObstacle.Enabled) {
                // The library passes over a move to the same place.
                if (handles.TryGetValue(obstacle, out var handle)) session.MoveObstacle(handle, obstacle.Shape);
                else handles.Add(obstacle, handle = session.AddObstacle(obstacle.Shape));
                session.SetOpaque(handle, obstacle.opaque);
            }
            return gone.Count > 0 || handles.Count > staying;
        }

        public void Save(List<SavedWorld.Entry> saved) {
            foreach (var obstacle in RingerObstacle.Enabled)
                if (handles.TryGetValue(obstacle, out var handle)) saved.Add(new SavedWorld.Entry { Name = obstacle.name, Handle = handle });
        }

        /// <summary>After the session has loaded its part.</summary>
        public void Load(Session session, List<SavedWorld.Entry> saved) {
            handles.Clear();
            var present = new ByName<RingerObstacle>(RingerObstacle.Enabled);
            foreach (var entry in saved) {
                var obstacle = present.Take(entry.Name);
                if (obstacle != null) handles.Add(obstacle, entry.Handle);
                else session.RemoveObstacle(entry.Handle);
            }
        }
    }
}
