using System;

namespace Ringer {
    /// <summary>A list of structs that are changed in place. Keep it from frame to frame, and it makes no garbage.</summary>
    public sealed class Batch<T> where T : struct {
        internal T[] Items = new T[8];

        public int Count { get; private set; }
        internal uint Capacity => (uint)Items.Length;

        /// <summary>The reference is good until the list next grows.</summary>
        public ref T this[int index] {
            get {
                if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
                return ref Items[index];
            }
        }

        public void Add(T item) {
            if (Count == Items.Length) Array.Resize(ref Items, 2 * Count);
            Items[Count++] = item;
        }

        public void Clear() => Count = 0;

        /// <summary>The last item takes its place.</summary>
        public void SwapRemove(int index) {
            this[index] = Items[Count - 1];
            Count--;
        }

        internal void CopyFrom(Batch<T> other) {
            Resize(other.Count);
            Array.Copy(other.Items, Items, Count);
        }

        /// <summary>For a call that fills exactly so many.</summary>
        internal void Resize(int count) {
            if (count > Items.Length) Items = new T[2 * count];
            Count = count;
        }

        /// <summary>Takes the outcome of a call that filled the list. True if it was too short, and has now grown.</summary>
        internal bool NeedsRetry(uint status, uint count) {
            Count = status == Native.RINGER_STATUS_OK ? (int)count : 0;
            if (status == Native.RINGER_STATUS_TOO_SMALL) Items = new T[2 * count];
            return status == Native.RINGER_STATUS_TOO_SMALL;
        }
    }
}
