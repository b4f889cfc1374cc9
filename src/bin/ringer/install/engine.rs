//! Tells one engine from another by the strings in its program, without running it, and knows where each one looks.

use std::env;
use std::path::{Path, PathBuf};

use super::binary::{Binary, Platform, entries, lowercase_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// id's own server.
    Original,
    Ioquake3,
    /// ioquake3 since it split its home into folders for configs, data and state, as XDG has it.
    SplitIoquake3,
    OpenArena,
    Quake3e,
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Original => "Quake 3",
            Self::Ioquake3 | Self::SplitIoquake3 => "ioquake3",
            Self::OpenArena => "OpenArena",
            Self::Quake3e => "Quake3e",
        }
    }
}

/// The folders of the user who runs the server.
pub struct UserFolders {
    home: PathBuf,
    data: PathBuf,
    config: PathBuf,
}

impl UserFolders {
    pub fn under(home: PathBuf) -> Self {
        Self { data: home.join(".local/share"), config: home.join(".config"), home }
    }

    pub fn current() -> Option<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        if cfg!(windows) {
            return variable("APPDATA").map(|data| Self { home: data.clone(), config: data.clone(), data });
        }
        let usual = Self::under(env::home_dir()?);
        let data = variable("XDG_DATA_HOME").unwrap_or(usual.data);
        Some(Self { data, config: variable("XDG_CONFIG_HOME").unwrap_or(usual.config), ..usual })
    }

    /// Where any engine may keep its home, and so where a module may have been put for another.
    pub fn all_homes(&self) -> Vec<PathBuf> {
        let hidden = [".q3a", ".openarena"].map(|name| self.home.join(name));
        hidden.into_iter().chain(["Quake3", "OpenArena", ".openarena"].map(|name| self.data.join(name))).collect()
    }
}

/// Where an engine writes, and looks before it looks in its installation.
#[derive(Clone)]
pub struct Home {
    pub data: PathBuf,
    /// It is searched even before `data`. Most engines have one folder for both.
    pub config: PathBuf,
}

impl Home {
    pub fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder }
    }
}

pub struct Engine {
    pub program: PathBuf,
    pub family: Family,
    pub platform: Platform,
    /// The file that it loads as a native game.
    pub module_name: String,
    knows_xdg: bool,
}

impl Engine {
    /// `None` if the file is no Quake 3 engine.
    pub fn read(program: &Path) -> Option<Self> {
        let binary = Binary::read(program).filter(|it| it.has_string("vm_game") && it.has_string("fs_basepath"))?;
        let signs = [
            ("Q3 1.32e", Family::Quake3e),
            ("fs_homedatapath", Family::SplitIoquake3),
            ("baseoa", Family::OpenArena),
            ("com_homepath", Family::Ioquake3),
        ];
        let family = signs.iter().find(|(sign, _)| binary.has_string(sign)).map_or(Family::Original, |it| it.1);
        let platform = binary.platform;
        // Every engine makes the name from a format such as "%sx86.so".
        let names = platform.processor_names();
        let is_used = |name: &&&str| binary.has_string(&format!("%s{name}.{}", platform.extension()));
        let processor = names.iter().find(is_used).or(names.first()).unwrap_or(&"");
        let module_name = format!("qagame{processor}.{}", platform.extension());
        Some(Self {
            program: program.into(),
            family,
            platform,
            module_name,
            knows_xdg: binary.has_string("XDG_DATA_HOME"),
        })
    }

    /// The best of those in a folder: a dedicated server before a client, then one that this machine can run.
    pub fn find_in(folder: &Path) -> Option<Self> {
        let is_data = |name: String| [".pk3", ".so", ".dll", ".zip", ".gz", ".log"].iter().any(|it| name.ends_with(it));
        let programs = entries(folder).into_iter().filter(|path| !is_data(lowercase_name(path)));
        programs.filter_map(|path| Self::read(&path)).min_by_key(|engine| {
            let name = lowercase_name(&engine.program);
            let is_dedicated = name.contains("ded") || name.contains("server");
            let is_native = engine.platform.processor_names().contains(&env::consts::ARCH);
            (!is_dedicated, engine.platform.is_windows != cfg!(windows), !is_native)
        })
    }

    /// The home that it uses unless told another, given its `com_homepath`. `None` if that is its installation.
    pub fn usual_home(&self, user: &UserFolders, com_homepath: Option<&str>) -> Option<Home> {
        let is_openarena = self.family == Family::OpenArena;
        let name = com_homepath.unwrap_or(if is_openarena { "OpenArena" } else { "Quake3" });
        let modern = Home { data: user.data.join(name), config: user.config.join(name) };
        let classic = user.home.join(com_homepath.unwrap_or(if is_openarena { ".openarena" } else { ".q3a" }));
        if self.platform.is_windows {
            return (cfg!(windows) && !matches!(self.family, Family::Original | Family::Quake3e)).then_some(modern);
        }
        Some(match self.family {
            Family::SplitIoquake3 if com_homepath.is_some() || modern.config.exists() || !classic.exists() => modern,
            // As it starts it moves the classic folder there, unless both exist.
            Family::OpenArena if self.knows_xdg && modern.data.exists() => Home::at(modern.data),
            _ => Home::at(classic),
        })
    }
}
