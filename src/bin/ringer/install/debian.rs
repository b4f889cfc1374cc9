//! Debian's `openarena-server` package: a script that starts ioquake3, and a service with a user and a home of its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::engine::UserFolders;

pub const LAUNCHER: &str = "/usr/games/openarena-server";
pub const ENGINE: &str = "/usr/lib/ioquake3/ioq3ded";
pub const INSTALLATION: &str = "/usr/lib/openarena-server";
/// What the script sets.
pub const COM_HOMEPATH: &str = ".openarena";
pub const MAIN_INSTANCE: &str = "server";
const SERVICE_USERS_HOME: &str = "/var/games/openarena-server";

pub struct Service {
    instance: String,
}

impl Service {
    pub fn new(instance: &str) -> Result<Self> {
        let is_plain =
            !instance.is_empty() && instance.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        ensure!(is_plain, "an instance's name has only letters, digits, - and _, unlike {instance:?}");
        ensure!(Path::new(SERVICE_USERS_HOME).exists(), "Debian's openarena-server is not installed");
        Ok(Self { instance: instance.into() })
    }

    pub fn user_folders(&self) -> UserFolders {
        UserFolders::under(SERVICE_USERS_HOME.into())
    }

    pub fn com_homepath(&self) -> String {
        format!("{}.oa", self.instance)
    }

    pub fn unit(&self) -> String {
        if self.instance == MAIN_INSTANCE {
            "openarena-server".into()
        } else {
            format!("openarena-server@{}", self.instance)
        }
    }

    /// The file that sets `DAEMON_OPTS`.
    pub fn options_file(&self) -> PathBuf {
        Path::new("/etc/default").join(self.unit())
    }

    /// Its options, then its config, as words.
    pub fn settings(&self) -> String {
        let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
        let defaults = read(&self.options_file());
        let options = defaults.lines().filter_map(|line| line.trim().strip_prefix("DAEMON_OPTS=")).next_back();
        let config = read(Path::new(&format!("/etc/openarena-server/{}.cfg", self.instance)));
        format!("{}\n{config}", options.unwrap_or_default())
    }
}
