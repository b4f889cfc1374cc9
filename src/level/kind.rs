//! Recognises file formats, so that an error can say what a file is when it was given to the wrong reader.

/// Old editors and some exporters end a text file with NULs or Ctrl-Z.
pub(super) const PADDING: [char; 2] = ['\0', '\u{1a}'];
/// How much of a file is looked at to tell whether it is text.
const START_BYTES: usize = 256;

/// Names the format by its magic number.
pub(super) fn known(bytes: &[u8]) -> Option<String> {
    let version = bytes.get(4..).and_then(<[u8]>::first_chunk).map(|word| i32::from_le_bytes(*word));
    let name = match (bytes.get(..4).unwrap_or(bytes), version) {
        (b"IBSP", Some(46 | 47)) | (b"FBSP" | b"RBSP", Some(1)) => "a compiled Quake 3 map",
        (b"IBSP", Some(38)) | (b"QBSP", _) => "a Quake 2 map",
        (b"IBSP" | b"FBSP" | b"RBSP", Some(version)) => return Some(format!("a BSP of unknown version {version}")),
        (b"VBSP", _) => "a Source map",
        ([29, 0, 0, 0] | b"BSP2" | b"2PSB", _) => "a Quake 1 map",
        ([30, 0, 0, 0], _) => "a Half-Life map",
        ([b'P', b'K', 3 | 5, _], _) => "a zip or pk3 archive",
        (b"PACK", _) => "a Quake 1 or Quake 2 archive",
        ([0x1f, 0x8b, ..], _) => "a gzip file; unpack it first",
        (b"Rar!" | b"7z\xbc\xaf", _) => "a RAR or 7-Zip archive; unpack it first",
        (b"EAAS", _) => "a bot navigation (.aas) file",
        ([], _) => "an empty file",
        _ if is_gltf(bytes) => "a glTF model",
        _ if bytes.starts_with(b"Kaydara FBX") => "an FBX model; export it as OBJ or glTF",
        _ if bytes.starts_with(b"BLENDER") => "a Blender file; export it as OBJ or glTF",
        _ if bytes.starts_with(b"version https://git-lfs") => "a Git LFS pointer; run `git lfs pull`",
        _ => return None,
    };
    Some(name.into())
}

/// Whether it starts as text does, in any encoding.
pub fn is_text(bytes: &[u8]) -> bool {
    let (start, rest) = bytes.split_at(bytes.len().min(START_BYTES));
    let start = crate::text::decode(start);
    let is_plain = |text: &str| text.chars().all(|letter| letter >= ' ' || letter.is_whitespace());
    let is_padding = |letter: char| PADDING.contains(&letter) || letter.is_ascii_whitespace();
    let unpadded = start.trim_end_matches(is_padding);
    // A binary header may be a few letters and then zeros, but has no spaces.
    is_plain(&start)
        || (unpadded.contains(' ') && is_plain(unpadded) && rest.iter().all(|byte| is_padding((*byte).into())))
}

pub(super) fn starts_as_json(bytes: &[u8]) -> bool {
    crate::text::decode(&bytes[..bytes.len().min(START_BYTES)]).trim_start().starts_with('{')
}

/// Whether it looks like a glTF file, binary (GLB) or JSON.
pub fn is_gltf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF") || (starts_as_json(bytes) && crate::text::decode(bytes).contains("\"asset\""))
}

pub(super) fn unknown(bytes: &[u8]) -> String {
    if is_text(bytes) {
        return "text of another kind".into();
    }
    format!("a file of unknown kind, starting with \"{}\"", bytes[..bytes.len().min(4)].escape_ascii())
}

pub(super) fn describe(bytes: &[u8]) -> String {
    known(bytes).unwrap_or_else(|| unknown(bytes))
}
