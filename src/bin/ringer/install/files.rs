//! Puts the module in place and takes it away again, touching nothing else.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, io, process};

use anyhow::{Context, Result, ensure};

use super::binary::{Binary, Platform, entries, our_modules_in};

/// In the home: the folders that installing made, so that removing takes away those and no others.
const RECEIPT: &str = "ringer-install.json";

/// From the tool's folder: in a server's archive, in the whole one or a checkout, after a cross build, and installed.
const MODULE_FOLDERS: [&str; 4] = [".", "../quake3", "../../quake3", "../lib/ringer"];

/// The module that came with the tool, or else the one that is named.
pub fn module_for(platform: Platform, named: Option<&Path>) -> Result<Binary> {
    if let Some(path) = named {
        let module = Binary::read(path).filter(|module| module.is_ours);
        let module = module.with_context(|| format!("{} is missing, or is not Ringer's module", path.display()))?;
        let built_for = module.platform;
        ensure!(built_for == platform, "{} is for {built_for}, and the server for {platform}", path.display());
        return Ok(module);
    }
    let tool = env::current_exe().context("cannot tell where the tool is")?;
    let mut modules = MODULE_FOLDERS.iter().flat_map(|folder| our_modules_in(&tool.with_file_name(folder)));
    modules.find(|module| module.platform == platform).with_context(|| {
        format!(
            "the server is for {platform}, and no module for that is with the tool; use that platform's archive, \
             build one with `make quake3`, or name one with --module"
        )
    })
}

/// What root makes in another user's folder becomes that user's, or the server could not write there.
#[cfg(unix)]
fn give_to_folders_owner(path: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};
    if let Some(folder) = path.parent().and_then(|folder| folder.metadata().ok()) {
        // Nobody else may give a file away, or needs to.
        let _ = lchown(path, Some(folder.uid()), Some(folder.gid()));
    }
}

#[cfg(not(unix))]
fn give_to_folders_owner(_: &Path) {}

/// By renaming, so that a running server keeps the file that it has open and a cut write leaves no half of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_file_name(format!("ringer-{}.partial", process::id()));
    let write = || -> io::Result<()> {
        let mut file = File::create_new(&partial)?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        drop(file);
        give_to_folders_owner(&partial);
        written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn folders_made(home: &Path) -> Vec<PathBuf> {
    fs::read(home.join(RECEIPT)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// `path` is in a game's folder in `home`, and holds nothing but an earlier copy.
pub fn place(module: &Binary, home: &Path, path: &Path) -> Result<()> {
    let mut missing: Vec<_> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    missing.reverse();
    for folder in &missing {
        fs::create_dir(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        give_to_folders_owner(folder);
    }
    if !missing.is_empty() {
        let made: Vec<_> = folders_made(home).into_iter().chain(missing.into_iter().map(PathBuf::from)).collect();
        replace(&home.join(RECEIPT), &serde_json::to_vec_pretty(&made)?)?;
    }
    replace(path, &module.bytes)
}

/// Deletes the module from every game's folder in `home`, under any name, and gives where it was.
pub fn remove_all(home: &Path) -> Result<Vec<PathBuf>> {
    let delete = |path: &Path| fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()));
    // The archive for server owners may have been unpacked there, and its own copy is no installation.
    let tool = env::current_exe().ok();
    let games = entries(home).into_iter().filter(|folder| Some(&**folder) != tool.as_deref().and_then(Path::parent));
    let modules: Vec<_> = games.flat_map(|game| our_modules_in(&game)).map(|module| module.path).collect();
    modules.iter().try_for_each(|path| delete(path))?;
    let made = folders_made(home);
    if !made.is_empty() {
        delete(&home.join(RECEIPT))?;
    }
    // One that has come to hold anything stays.
    made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    Ok(modules)
}
