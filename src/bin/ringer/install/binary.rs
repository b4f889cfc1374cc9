//! Programs and modules on disk: what they run on, and whether one is Ringer's.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use object::{Architecture, BinaryFormat, Object};

/// The symbol that every release of the drop-in module exports, and no game does.
const DROP_IN_MARK: &[u8] = b"ringer_drop_in";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Platform {
    processor: Architecture,
    pub is_windows: bool,
}

impl Platform {
    /// All that engines call this processor in a module's name.
    pub fn processor_names(self) -> &'static [&'static str] {
        match self.processor {
            Architecture::X86_64 => &["x86_64"],
            Architecture::I386 => &["x86", "i386"],
            Architecture::Aarch64 => &["aarch64", "arm64"],
            Architecture::Arm => &["arm"],
            _ => &[],
        }
    }

    pub fn extension(self) -> &'static str {
        if self.is_windows { "dll" } else { "so" }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.processor_names().first() {
            Some(name) => write!(out, "{name}")?,
            None => write!(out, "{:?}", self.processor)?,
        }
        out.write_str(if self.is_windows { " Windows" } else { " Linux" })
    }
}

pub struct Binary {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub platform: Platform,
    pub is_ours: bool,
}

impl Binary {
    /// `None` unless it is a whole ELF or PE file that can be read.
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = path.is_file().then(|| fs::read(path))?.ok()?;
        let file = object::File::parse(&*bytes).ok()?;
        let platform = Platform { processor: file.architecture(), is_windows: file.format() == BinaryFormat::Pe };
        let is_ours = file
            .exports()
            .is_ok_and(|exports| exports.flatten().any(|export| export.name().into_name() == Some(DROP_IN_MARK)));
        Some(Self { path: path.into(), bytes, platform, is_ours })
    }

    /// Whether it holds a C string that ends in this text. Linkers let one string be the tail of another.
    pub fn has_string(&self, text: &str) -> bool {
        self.bytes.split(|byte| *byte == 0).any(|string| string.ends_with(text.as_bytes()))
    }
}

/// Whether something is there that is not Ringer's module. A link to nowhere counts.
pub fn is_foreign(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !Binary::read(path).is_some_and(|binary| binary.is_ours)
}

/// What is in a folder, in order of name. Nothing if it cannot be listed.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The files in a folder that are named as native game modules are, for any platform.
pub fn native_modules_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_module = |name: String| name.starts_with("qagame") && (name.ends_with(".so") || name.ends_with(".dll"));
    entries(folder).into_iter().filter(move |path| is_module(lowercase_name(path)))
}

/// The copies of the drop-in module in a folder.
pub fn our_modules_in(folder: &Path) -> impl Iterator<Item = Binary> + use<> {
    native_modules_in(folder).filter_map(|path| Binary::read(&path)).filter(|binary| binary.is_ours)
}
