using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Ringer;
using Found = System.Text.RegularExpressions.Match;
using static Program;

static class Layout {
    /// <summary>Writes this runtime's sizes and offsets as assertions, for the C compiler to judge against the header.</summary>
    public static void WriteAssertionsForC() {
        var header = File.ReadAllText("include/ringer.h");
        using (var c = new StreamWriter(Path.Combine(Folder, "layout.c"))) {
            c.WriteLine("#include \"ringer.h\"");
            var structs = Regex.Matches(header, @"typedef struct \{\n(.*?)\n\} (\w+);", RegexOptions.Singleline);
            Check(structs.Count == Regex.Matches(header, @"typedef struct \{").Count && structs.Count > 0, "the header was misread");
            foreach (Found found in structs) {
                var type = typeof(Native).Assembly.GetType("Ringer." + found.Groups[2].Value, true);
                var fields = type.GetFields();
                Check(fields.Length == Regex.Matches(found.Groups[1].Value, @"(?m)^ *[^ /].*;$").Count, type.Name + " lacks a field");
                // Only a blittable struct can be pinned.
                GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
                c.WriteLine($"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"\");");
                foreach (var field in fields) {
                    var size = field.FieldType.IsPointer ? IntPtr.Size : Marshal.SizeOf(field.FieldType);
                    c.WriteLine($"_Static_assert(offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)} && " +
                                $"sizeof((({type.Name} *)0)->{field.Name}) == {size}, \"\");");
                }
            }
            foreach (var constant in typeof(Native).GetFields()) {
                var suffix = constant.FieldType == typeof(uint) ? "u" : "";
                c.WriteLine(FormattableString.Invariant($"_Static_assert({constant.Name} == {constant.GetValue(null)}{suffix}, \"\");"));
            }
        }
        var functions = Regex.Matches(header, @"(?m)^\w[\w ]*[ *](ringer_\w+)\(").Cast<Found>().Select(found => found.Groups[1].Value);
        foreach (var name in functions) Marshal.Prelink(typeof(Native).GetMethod(name));
    }
}
