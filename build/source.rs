//! A hash of source files, by which an exact log or a saved game tells one build from another.

use std::{fs, io, path::Path};

/// FNV-1a of every Rust and TOML file under `folder` but the tool's, whatever its line ends.
pub fn hash(folder: &Path) -> io::Result<u64> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort_by_cached_key(|path| path.to_string_lossy().into_owned());
    paths.iter().try_fold(0xCBF2_9CE4_8422_2325, |sum, path| {
        let bytes = match path.extension() {
            None if path.is_dir() && !path.ends_with("bin") => hash(path)?.to_le_bytes().into(),
            Some(extension) if extension == "rs" || extension == "toml" => {
                fs::read_to_string(path)?.replace("\r\n", "\n").into_bytes()
            }
            _ => Vec::new(),
        };
        Ok(bytes.iter().fold(sum, |sum, byte| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01B3)))
    })
}
