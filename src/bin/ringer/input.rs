//! The files and options that subcommands share.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use ringer::level::{Contents, Level, LevelBuilder, LevelError, MAX_FILE, Rounding, is_gltf, is_text};
use ringer::math::Axes;
use ringer::rules::Rules;

/// A preset by its name, or else a rules file.
pub fn rules(name: &Path) -> Result<Rules> {
    if let Some((_, preset)) = Rules::presets().iter().find(|(preset, _)| name.as_os_str().eq_ignore_ascii_case(preset))
    {
        return Ok(preset());
    }
    let bytes = read(name).context("--rules takes openarena, quake3, cpm, unarmed, character, or a TOML file")?;
    Rules::from_toml(&bytes).with_context(|| name.display().to_string())
}

/// The rules of a built-in mod by its name, or else of a mod's file.
pub fn mod_rules(name: &Path) -> Result<Rules> {
    if let Some(rules) = name.to_str().and_then(Rules::of_built_in_mod) {
        return Ok(rules);
    }
    let bytes = read(name).context("--mod takes the name of a built-in mod, such as ratmod, or a TOML file")?;
    Rules::from_mod_toml(&bytes).with_context(|| name.display().to_string())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(ringer::replay::read_file(path)?)
}

/// Reads a file that the glTF file at `model` names. No symbolic link may lead out of that file's folder.
fn read_beside(model: &Path, name: &str) -> io::Result<Vec<u8>> {
    let folder = std::path::absolute(model)?.with_file_name("").canonicalize()?;
    let path = folder.join(name).canonicalize()?;
    let metadata = path.metadata()?;
    match () {
        () if !path.starts_with(&folder) => Err(io::Error::other("it is a link that leads out of the folder")),
        () if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        () if metadata.len() > MAX_FILE as u64 => Err(io::Error::other(format!("it has more than {MAX_FILE} bytes"))),
        () => std::fs::read(path),
    }
}

fn read_gltf(path: &Path, bytes: &[u8], axes: Axes) -> Result<Level, LevelError> {
    let mut builder = LevelBuilder::new();
    builder.add_gltf_with_files(bytes, axes, Contents::SOLID, &|name| read_beside(path, name))?;
    builder.build()
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Up {
    Y,
    Z,
}

/// What a level's file does not say itself.
#[derive(Args, Default)]
#[command(next_help_heading = "Level options")]
pub struct LevelOptions {
    /// Which map of a pk3 archive, if it holds several.
    #[arg(long = "map", value_name = "NAME")]
    map_name: Option<String>,
    /// The axis that is up in an OBJ or glTF file [default: y]
    #[arg(long, value_enum, ignore_case = true)]
    up: Option<Up>,
    /// The OBJ or glTF file's axes are left-handed.
    #[arg(long)]
    left_handed: bool,
    /// The OBJ or glTF file's scale [default: 1]
    #[arg(long, value_name = "NUMBER")]
    units_per_metre: Option<f32>,
    #[arg(skip)]
    rounding: Rounding,
}

impl LevelOptions {
    /// The level, and its file's coordinate system. The file's content decides how it is read, not its name.
    pub fn read(&self, path: &Path) -> Result<(Level, Axes)> {
        let bytes = read(path)?;
        ensure!(!bytes.is_empty(), "{}: not a level: this is an empty file", path.display());
        let is_named = |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let is_archive = bytes.starts_with(b"PK") && !is_text(&bytes);
        let is_text = is_text(&bytes) && !is_named("bsp") && !is_named("pk3");
        // The name counts only for a file that is too damaged to tell, so that the right reader says what is wrong.
        let is_gltf = is_gltf(&bytes) || (bytes.trim_ascii_start().starts_with(b"{") && is_named("gltf"));
        let is_mesh = is_gltf || is_text;
        let has_axes = self.up.is_some() || self.left_handed || self.units_per_metre.is_some();
        ensure!(is_archive || self.map_name.is_none(), "--map is for a pk3 archive, which {} is not", path.display());
        ensure!(is_mesh || !has_axes, "axes and units are for an OBJ or glTF file, which {} is not", path.display());
        let units = self.units_per_metre.unwrap_or(1.0);
        let range = Axes::UNITS_PER_METRE_RANGE;
        ensure!(range.contains(&units), "--units-per-metre must be from {} to {}", range.start(), range.end());
        let axes = if is_mesh { Axes::new(self.up != Some(Up::Z), self.left_handed, units) } else { Axes::QUAKE };
        let level = match () {
            () if is_archive => Level::from_pk3(&bytes, self.map_name.as_deref()),
            () if is_gltf => read_gltf(path, &bytes, axes),
            () if is_mesh => Level::from_obj(&bytes, axes),
            () => Level::from_bsp_rounded(&bytes, self.rounding),
        };
        Ok((level.with_context(|| path.display().to_string())?, axes))
    }
}

/// For a subcommand that works in Quake's axes and units.
pub fn level(path: &Path, rounding: Rounding) -> Result<Level> {
    Ok(LevelOptions { rounding, ..LevelOptions::default() }.read(path)?.0)
}
