using System;
using static Ringer.Native;

namespace Ringer {
    /// <summary>A level in the making.</summary>
    public sealed unsafe class Builder : NativeObject {
        public Builder(RingerSpace space) {
            IntPtr made;
            RingerError error;
            var status = ringer_builder_create(&space, &made, &error);
            Adopt(status, made, &error);
        }

        public void AddBox(RingerVec3 min, RingerVec3 max, uint contents = RINGER_CONTENTS_SOLID) {
            using (var call = Enter()) call.Check(ringer_builder_add_box(call.Pointer, &min, &max, contents));
        }

        /// <summary>The smallest convex solid that holds 4 to 256 points.</summary>
        public void AddConvex(RingerVec3[] points, uint contents = RINGER_CONTENTS_SOLID) {
            using (var call = Enter())
            fixed (RingerVec3* first = points)
                call.Check(ringer_builder_add_convex(call.Pointer, first, (uint)points.Length, (uint)sizeof(RingerVec3), contents));
        }

        /// <summary>Three indices a triangle.</summary>
        public void AddMesh(RingerVec3[] vertices, int[] indices, uint contents = RINGER_CONTENTS_SOLID) {
            if (indices.Length % 3 != 0) throw new ArgumentException("A triangle has three indices.", nameof(indices));
            using (var call = Enter())
            fixed (RingerVec3* first = vertices)
            fixed (int* corners = indices)
                call.Check(ringer_builder_add_mesh(call.Pointer, first, (uint)vertices.Length, (uint)sizeof(RingerVec3),
                                                   (uint*)corners, (uint)indices.Length / 3, contents));
        }

        /// <summary>A terrain that reaches `size` from `origin`. `heights` are shares of its height, by row and then column, as
        /// Unity's `TerrainData.GetHeights` gives them. Of `size`, x is along a row, y is up, and z is across the rows.</summary>
        public void AddHeightField(float[,] heights, RingerVec3 origin, RingerVec3 size, uint contents = RINGER_CONTENTS_SOLID) {
            RingerHeightField field;
            ringer_height_field_init(&field, (uint)sizeof(RingerHeightField));
            field.rows = (uint)heights.GetLength(0);
            field.columns = (uint)heights.GetLength(1);
            field.origin = origin;
            field.column_spacing = size.x / Math.Max(heights.GetLength(1) - 1, 1);
            field.row_spacing = size.z / Math.Max(heights.GetLength(0) - 1, 1);
            field.height_scale = size.y;
            using (var call = Enter())
            fixed (float* first = heights)
                call.Check(ringer_builder_add_height_field(call.Pointer, &field, first, (uint)heights.Length, sizeof(float), contents));
        }

        /// <summary>The faces of a Wavefront OBJ file, which measures in `fileSpace`.</summary>
        public void AddObj(byte[] file, RingerSpace fileSpace, uint contents = RINGER_CONTENTS_SOLID) {
            using (var call = Enter())
            fixed (byte* bytes = Utf8.Pinnable(file))
                call.Check(ringer_builder_add_obj(call.Pointer, bytes, (UIntPtr)file.Length, &fileSpace, contents));
        }

        /// <summary>The meshes and markers of a glTF or GLB file that holds its own buffers. It measures in
        /// `fileSpace`, or else as the format prescribes.</summary>
        public void AddGltf(byte[] file, RingerSpace? fileSpace = null, uint contents = RINGER_CONTENTS_SOLID) {
            RingerSpace space = fileSpace.GetValueOrDefault();
            using (var call = Enter())
            fixed (byte* bytes = Utf8.Pinnable(file))
                call.Check(ringer_builder_add_gltf(call.Pointer, bytes, (UIntPtr)file.Length,
                                                   fileSpace.HasValue ? &space : null, contents));
        }

        /// <summary>A spawn, pad, teleporter or hazard, or an item of `className`.</summary>
        public void AddEntity(RingerEntity entity, string className = null) {
            using (var call = Enter())
            fixed (byte* name = Utf8.Encode(className)) {
                entity.class_name = name;
                call.Check(ringer_builder_add_entity(call.Pointer, &entity));
            }
        }

        /// <summary>Smoke or fog that is always there.</summary>
        public void AddSmoke(RingerSmoke smoke) {
            using (var call = Enter()) call.Check(ringer_builder_add_smoke(call.Pointer, &smoke));
        }

        /// <summary>Names what lies around a point, for chat.</summary>
        public void AddLocation(string name, RingerVec3 position) {
            using (var call = Enter())
            fixed (byte* text = Utf8.Encode(name)) call.Check(ringer_builder_add_location(call.Pointer, text, &position));
        }

        protected override uint Destroy() => ringer_builder_destroy(handle);
        protected override uint GetError(RingerError* error) => ringer_builder_get_error(handle, error);
    }
}
