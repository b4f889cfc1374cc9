using System;
using System.Text;

namespace Ringer {
    /// <summary>Strings cross as UTF-8 that ends in a zero.</summary>
    public static unsafe class Utf8 {
        static readonly byte[] nothing = new byte[1];

        /// <summary>Null stays null, which `fixed` turns into a null pointer.</summary>
        public static byte[] Encode(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Decode(byte* text) {
            if (text == null) return null;
            var length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        /// <summary>`fixed` gives null for an empty array too, and then the library could not say that a file is empty.</summary>
        internal static byte[] Pinnable(byte[] bytes) {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            return bytes.Length == 0 ? nothing : bytes;
        }
    }
}
