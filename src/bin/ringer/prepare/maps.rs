//! Finds the maps that a server would load from some folders and files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ringer::level::{Level, Rounding, maps_in_pk3};
use walkdir::WalkDir;

use crate::input;

/// A compiled map, or an archive that may hold some.
pub struct MapSource {
    path: PathBuf,
    /// What the server calls it, unless it is an archive.
    map_name: Option<String>,
}

pub struct FoundMap {
    pub name: String,
    pub source: PathBuf,
    is_packed: bool,
    /// Of the source.
    bytes: Arc<Vec<u8>>,
}

impl FoundMap {
    /// With the curves that the server's module gives it on this processor, since they are part of the cache's key.
    pub fn level(&self) -> Result<Level> {
        Ok(if self.is_packed {
            Level::from_pk3_rounded(&self.bytes, Some(&format!("maps/{}.bsp", self.name)), Rounding::Native)
        } else {
            Level::from_bsp_rounded(&self.bytes, Rounding::Native)
        }?)
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A map's name from its path below the `maps` folder, or from what a person has typed.
pub fn map_name(path: &str) -> String {
    let name = path.to_lowercase().replace('\\', "/");
    name.strip_suffix(".bsp").unwrap_or(&name).into()
}

fn loose_map(path: PathBuf, maps_folder: &Path) -> MapSource {
    let name = map_name(&path.strip_prefix(maps_folder).unwrap_or(&path).to_string_lossy());
    MapSource { path, map_name: Some(name) }
}

/// What a game's folder holds, or the file itself. The server prefers the earlier ones.
pub fn sources_in(path: &Path) -> Result<Vec<MapSource>> {
    let cannot_read = || format!("cannot read {}", path.display());
    if !path.metadata().with_context(cannot_read)?.is_dir() {
        return Ok(vec![if has_extension(path, "bsp") {
            loose_map(path.into(), path.parent().unwrap_or(path))
        } else {
            MapSource { path: path.into(), map_name: None }
        }]);
    }
    let entries = path.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.with_context(cannot_read)?;
    entries.sort_by_cached_key(|path| std::cmp::Reverse(path.to_string_lossy().to_uppercase()));
    let mut sources = Vec::new();
    for entry in entries {
        if has_extension(&entry, "pk3") {
            sources.push(MapSource { path: entry, map_name: None });
        } else if has_extension(&entry, "pk3dir") || entry.file_name().is_some_and(|name| name == "maps") {
            let folder = if entry.ends_with("maps") { entry } else { entry.join("maps") };
            let files = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten().map(|file| file.into_path());
            sources.extend(files.filter(|file| has_extension(file, "bsp")).map(|file| loose_map(file, &folder)));
        }
    }
    Ok(sources)
}

/// The maps with a wanted name, reading one source at a time. One in an archive hides those of its name in later
/// archives. Engines differ on whether a loose map hides a packed one, so here neither hides the other.
pub fn find<'a>(
    sources: &'a [MapSource],
    is_wanted: impl Fn(&str) -> bool + 'a,
) -> impl Iterator<Item = Result<FoundMap>> + 'a {
    let mut seen = BTreeSet::new();
    let mut maps_of = move |source: &MapSource| -> Result<Vec<FoundMap>> {
        if source.map_name.as_ref().is_some_and(|name| !is_wanted(name)) {
            return Ok(Vec::new());
        }
        let bytes = Arc::new(input::read(&source.path)?);
        let is_packed = source.map_name.is_none();
        let mut names = match &source.map_name {
            Some(name) => vec![name.clone()],
            None => maps_in_pk3(&bytes).with_context(|| source.path.display().to_string())?,
        };
        names.retain(|name| is_wanted(name) && seen.insert((name.clone(), is_packed)));
        let found = |name| FoundMap { name, source: source.path.clone(), is_packed, bytes: bytes.clone() };
        Ok(names.into_iter().map(found).collect())
    };
    sources.iter().flat_map(move |source| match maps_of(source) {
        Ok(maps) => maps.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    })
}
