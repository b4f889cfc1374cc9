using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Ringer {
    /// <summary>A call failed, and changed nothing.</summary>
    public sealed class RingerException : Exception {
        /// <summary>One of RINGER_STATUS_*.</summary>
        public readonly uint Status;

        internal unsafe RingerException(RingerError* error) : base(Utf8.Decode(error->message)) { Status = error->status; }
    }

    /// <summary>Owns one of the library's objects. They can be disposed in any order, and more than once.</summary>
    public abstract unsafe class NativeObject : SafeHandle {
        static readonly HashSet<WeakReference> all = new HashSet<WeakReference>();
        readonly WeakReference entry;

        protected NativeObject() : base(IntPtr.Zero, true) { entry = new WeakReference(this); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>How many have been made and not yet freed.</summary>
        public static int LiveCount {
            get { lock (all) return all.Count; }
        }

        public static void DisposeAll() {
            List<WeakReference> entries;
            lock (all) entries = new List<WeakReference>(all);
            foreach (var each in entries) (each.Target as NativeObject)?.Dispose();
        }

        /// <summary>For any call of <see cref="Native"/> that has no method here:
        /// <c>using (var call = session.Enter()) call.Check(Native.ringer_link_remove(call.Pointer, link));</c></summary>
        public Call Enter() => new Call(this);

        protected void Adopt(uint status, IntPtr made, RingerError* error) {
            if (status != Native.RINGER_STATUS_OK) throw new RingerException(error);
            SetHandle(made);
            lock (all) all.Add(entry);
        }

        protected abstract uint Destroy();
        protected abstract uint GetError(RingerError* error);

        protected sealed override bool ReleaseHandle() {
            lock (all) all.Remove(entry);
            return Destroy() == Native.RINGER_STATUS_OK;
        }

        /// <summary>Keeps the object from being freed during a call, even by another thread. It makes no garbage.</summary>
        public struct Call : IDisposable {
            readonly NativeObject owner;

            internal Call(NativeObject owner) {
                var entered = false;
                owner.DangerousAddRef(ref entered);
                this.owner = owner;
            }

            public IntPtr Pointer => owner.handle;

            public void Check(uint status) {
                if (status == Native.RINGER_STATUS_OK) return;
                RingerError error;
                owner.GetError(&error);
                error.status = status;
                throw new RingerException(&error);
            }

            /// <summary>The same, where RINGER_STATUS_NOT_FOUND is an answer and no failure.</summary>
            public bool Found(uint status) {
                if (status != Native.RINGER_STATUS_NOT_FOUND) Check(status);
                return status == Native.RINGER_STATUS_OK;
            }

            public void Dispose() => owner.DangerousRelease();
        }
    }
}
