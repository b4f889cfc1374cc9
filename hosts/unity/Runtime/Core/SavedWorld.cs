using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace Ringer {
    /// <summary>A session's save, with what a game needs to find its own objects in it again. Later releases read it too.</summary>
    public sealed class SavedWorld {
        /// <summary>"RWLD", and then the layout's version.</summary>
        const uint Magic = 0x444C5752, Version = 1;

        /// <summary>One of the game's objects.</summary>
        public struct Entry {
            public string Name;
            /// <summary>Of its bot or its obstacle; 0 for a person.</summary>
            public ulong Handle;
        }

        public byte[] Session = new byte[0];
        /// <summary>The next one.</summary>
        public readonly Frame Frame = new Frame();
        /// <summary>One for each of the frame's players.</summary>
        public readonly List<Entry> Characters = new List<Entry>();
        public readonly List<Entry> Obstacles = new List<Entry>();
        /// <summary>The game's own.</summary>
        public byte[] Blob = new byte[0];

        public byte[] ToBytes() {
            var stream = new MemoryStream();
            var writer = new BinaryWriter(stream);
            writer.Write(Magic);
            writer.Write(Version);
            Write(writer, Session);
            Write(writer, Blob);
            Write(writer, Characters);
            Write(writer, Obstacles);
            writer.Write(Frame.TimeMs);
            writer.Write(Frame.RedScore);
            writer.Write(Frame.BlueScore);
            Write(writer, Frame.Players);
            Write(writer, Frame.Missiles);
            Write(writer, Frame.Items);
            Write(writer, Frame.Movers);
            Write(writer, Frame.Events);
            Write(writer, Frame.Objectives);
            Write(writer, Frame.Smoke);
            writer.Write(Checksum(stream.GetBuffer(), (int)stream.Length));
            return stream.ToArray();
        }

        /// <summary>It throws InvalidDataException for bytes that are cut, damaged or foreign.</summary>
        public static SavedWorld FromBytes(byte[] bytes) {
            var length = bytes.Length - sizeof(uint);
            if (length < 2 * sizeof(uint) || BitConverter.ToUInt32(bytes, 0) != Magic)
                throw new InvalidDataException("These bytes are not a saved world.");
            if (BitConverter.ToUInt32(bytes, length) != Checksum(bytes, length))
                throw new InvalidDataException("The saved world is cut or damaged.");
            var reader = new BinaryReader(new MemoryStream(bytes, sizeof(uint), length - sizeof(uint)));
            if (reader.ReadUInt32() > Version) throw new InvalidDataException("The saved world needs a later release of Ringer.");
            try {
                return Read(reader);
            } catch (EndOfStreamException) {
                throw new InvalidDataException("The saved world is malformed.");
            }
        }

        static SavedWorld Read(BinaryReader reader) {
            var world = new SavedWorld { Session = ReadBytes(reader), Blob = ReadBytes(reader) };
            var frame = world.Frame;
            Read(reader, world.Characters);
            Read(reader, world.Obstacles);
            frame.TimeMs = reader.ReadInt64();
            frame.RedScore = reader.ReadInt32();
            frame.BlueScore = reader.ReadInt32();
            Read(reader, frame.Players, RingerPlayer.Create());
            Read(reader, frame.Missiles, RingerMissile.Create());
            Read(reader, frame.Items, RingerItem.Create());
            Read(reader, frame.Movers, RingerMover.Create());
            Read(reader, frame.Events, RingerEvent.Create());
            Read(reader, frame.Objectives, RingerObjective.Create());
            Read(reader, frame.Smoke, RingerSmoke.Create());
            if (world.Characters.Count != frame.Players.Count) throw new InvalidDataException("The saved world is malformed.");
            return world;
        }

        /// <summary>FNV-1a.</summary>
        static uint Checksum(byte[] bytes, int length) {
            var sum = 2166136261;
            for (var i = 0; i < length; i++) sum = unchecked((sum ^ bytes[i]) * 16777619);
            return sum;
        }

        static void Write(BinaryWriter writer, byte[] bytes) {
            writer.Write(bytes.Length);
            writer.Write(bytes);
        }

        static byte[] ReadBytes(BinaryReader reader) {
            var length = reader.ReadUInt32();
            if (length > reader.BaseStream.Length - reader.BaseStream.Position) throw new EndOfStreamException();
            return reader.ReadBytes((int)length);
        }

        static void Write(BinaryWriter writer, List<Entry> entries) {
            writer.Write(entries.Count);
            foreach (var entry in entries) {
                Write(writer, System.Text.Encoding.UTF8.GetBytes(entry.Name));
                writer.Write(entry.Handle);
            }
        }

        static void Read(BinaryReader reader, List<Entry> entries) {
            for (var left = reader.ReadUInt32(); left > 0; left--)
                entries.Add(new Entry { Name = System.Text.Encoding.UTF8.GetString(ReadBytes(reader)), Handle = reader.ReadUInt64() });
        }

        /// <summary>Each struct is stored as C lays it out, without its `size`.</summary>
        static void Write<T>(BinaryWriter writer, Batch<T> batch) where T : struct {
            var size = Marshal.SizeOf<T>();
            var fields = new byte[size - sizeof(uint)];
            var pinned = GCHandle.Alloc(batch.Items, GCHandleType.Pinned);
            writer.Write(batch.Count);
            for (var i = 0; i < batch.Count; i++) {
                Marshal.Copy(pinned.AddrOfPinnedObject() + i * size + sizeof(uint), fields, 0, fields.Length);
                Write(writer, fields);
            }
            pinned.Free();
        }

        /// <summary>Structs grow only at their end, so the fields that a save lacks keep their defaults.</summary>
        static void Read<T>(BinaryReader reader, Batch<T> batch, T defaults) where T : struct {
            for (var left = reader.ReadUInt32(); left > 0; left--) {
                var fields = ReadBytes(reader);
                var one = new[] { defaults };
                var pinned = GCHandle.Alloc(one, GCHandleType.Pinned);
                Marshal.Copy(fields, 0, pinned.AddrOfPinnedObject() + sizeof(uint), Math.Min(fields.Length, Marshal.SizeOf<T>() - sizeof(uint)));
                pinned.Free();
                batch.Add(one[0]);
            }
        }
    }
}
