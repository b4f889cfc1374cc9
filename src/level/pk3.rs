//! A pk3: a zip archive with compiled maps in it.

use std::borrow::Cow;

use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::{LevelError, MAX_FILE, kind};

/// The longest path of a map, in bytes. The game itself cannot open one whose path has over 63.
const MAX_PATH_BYTES: usize = 200;
/// Of all the shader scripts together.
const MAX_SCRIPT_BYTES: usize = 16 << 20;
/// A message lists no more maps than this.
const MAX_MAPS_LISTED: usize = 16;

/// A path as the game compares it, without the `.bsp`; `None` if it has none.
fn map_path(path: &str) -> Option<String> {
    path.to_lowercase().replace('\\', "/").strip_suffix(".bsp").map(Into::into)
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What a message calls the map.
fn listed_name(path: &str) -> &str {
    path.strip_prefix("maps/").unwrap_or(path)
}

fn choose<'a, T>(maps: &'a [(String, T)], wanted: Option<&str>) -> Result<&'a (String, T), String> {
    let wanted = wanted.and_then(|name| map_path(name).or_else(|| map_path(&format!("{name}.bsp"))));
    let is_wanted =
        |path: &str| wanted.as_ref().is_none_or(|name| [path, listed_name(path), last_part(path)].contains(&&**name));
    let mut found: Vec<_> = maps.iter().filter(|(path, _)| is_wanted(path)).collect();
    // The game looks only in the maps folder, so a backup that lies elsewhere does not count beside one that is there.
    let is_in_place = |path: &str| path.strip_prefix("maps/") == Some(last_part(path));
    if found.iter().any(|(path, _)| is_in_place(path)) {
        found.retain(|(path, _)| is_in_place(path));
    }
    // A name that is listed means that map, even if another folder holds one of the same name.
    let is_listed = |path: &str| wanted.as_deref() == Some(listed_name(path));
    if found.iter().any(|(path, _)| is_listed(path)) {
        found.retain(|(path, _)| is_listed(path));
    }
    let mut names: Vec<&str> = maps.iter().map(|(path, _)| listed_name(path)).collect();
    names.sort_unstable();
    let more = if names.len() > MAX_MAPS_LISTED {
        format!(" and {} more", names.len() - MAX_MAPS_LISTED)
    } else {
        String::new()
    };
    let listing = names[..names.len().min(MAX_MAPS_LISTED)].join(", ") + &more;
    match (&found[..], &wanted) {
        ([only], _) => Ok(only),
        ([], _) if maps.is_empty() => Err("holds no compiled map (.bsp)".into()),
        ([], Some(name)) => Err(format!("has no map called {name:?}, only {listing}")),
        _ => Err(format!("holds several maps, so name one: {listing}")),
    }
}

fn damaged(cause: &dyn std::fmt::Display) -> LevelError {
    LevelError::Archive(format!("is cut short or damaged: {cause}"))
}

fn open(bytes: &[u8]) -> Result<ZipSliceArchive<&[u8]>, LevelError> {
    ZipArchive::from_slice(bytes).map_err(|error| match bytes {
        [b'P', b'K', ..] => damaged(&error),
        _ => LevelError::Foreign { wanted: "a pk3 archive", found: kind::describe(bytes) },
    })
}

/// Each compiled map's entry, with its [`map_path`].
fn list<'a>(archive: &'a ZipSliceArchive<&[u8]>) -> Result<Vec<(String, ZipFileHeaderRecord<'a>)>, LevelError> {
    let mut maps = Vec::new();
    for entry in archive.entries() {
        let entry = entry.map_err(|error| damaged(&error))?;
        let path = map_path(&crate::text::decode(entry.file_path().as_ref()));
        // macOS adds a `._` metadata file beside each real one.
        maps.extend(
            path.filter(|path| path.len() <= MAX_PATH_BYTES && !last_part(path).starts_with("._"))
                .map(|path| (path, entry)),
        );
    }
    Ok(maps)
}

/// The names of the maps that a game would find in an archive, in lower case. Each one's path is `maps/NAME.bsp`.
pub fn maps_in_pk3(bytes: &[u8]) -> Result<Vec<String>, LevelError> {
    let archive = open(bytes)?;
    Ok(list(&archive)?.iter().filter_map(|(path, _)| Some(path.strip_prefix("maps/")?.into())).collect())
}

/// The bytes of the map called `name`, or of the only one.
pub(super) fn unpack<'a>(bytes: &'a [u8], name: Option<&str>) -> Result<Cow<'a, [u8]>, LevelError> {
    let archive = open(bytes)?;
    let maps = list(&archive)?;
    let (path, entry) = choose(&maps, name).map_err(LevelError::Archive)?;
    read(bytes, &archive, entry, (&format!("{path}.bsp"), MAX_FILE))
}

/// The archive's shader scripts, end to end. One that cannot be read is left out, and so are any past the limit.
pub(super) fn shader_scripts(bytes: &[u8]) -> Vec<u8> {
    let mut scripts = Vec::new();
    let Ok(archive) = open(bytes) else { return scripts };
    let mut room = MAX_SCRIPT_BYTES;
    for entry in archive.entries().map_while(Result::ok) {
        let path = crate::text::decode(entry.file_path().as_ref()).to_lowercase();
        if path.starts_with("scripts") && path.ends_with(".shader") {
            scripts.extend_from_slice(&read(bytes, &archive, &entry, (&path, room)).unwrap_or_default());
            scripts.push(b'\n');
            // A damaged one uses up room too, since trying took as long.
            let cost = entry.uncompressed_size_hint().max(entry.compressed_size_hint());
            room = (room as u64).saturating_sub(cost) as usize;
        }
        if room == 0 {
            break;
        }
    }
    scripts
}

fn read<'a>(
    bytes: &'a [u8],
    archive: &ZipSliceArchive<&[u8]>,
    entry: &ZipFileHeaderRecord,
    (path, limit): (&str, usize),
) -> Result<Cow<'a, [u8]>, LevelError> {
    let refused = |why: &str| Err(LevelError::Archive(format!("has {path} {why}")));
    let (start, end) = archive.get_entry(entry.wayfinder()).map_err(|error| damaged(&error))?.compressed_data_range();
    let packed = &bytes[start as usize..end as usize];
    let size = entry.uncompressed_size_hint();
    let unpacked = match entry.compression_method() {
        _ if entry.flags().is_encrypted() => return refused("behind a password"),
        _ if size > limit as u64 => return refused(&format!("at {size} bytes, and a map may have {limit}")),
        CompressionMethod::STORE => Some(Cow::Borrowed(packed)),
        CompressionMethod::DEFLATE => {
            miniz_oxide::inflate::decompress_to_vec_with_limit(packed, size as usize).ok().map(Cow::Owned)
        }
        other => return refused(&format!("packed by method {other}; the game reads only Deflate")),
    };
    let intact = unpacked.filter(|unpacked| crc32fast::hash(unpacked) == entry.crc32());
    intact.ok_or_else(|| damaged(&format_args!("{path} does not unpack to what was packed")))
}
