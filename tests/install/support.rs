//! A machine in a temporary folder: a user's home, a server, its game and a module.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const IOQUAKE3: &[&str] = &["com_homepath"];
pub const NEW_IOQUAKE3: &[&str] = &["com_homepath", "fs_homedatapath", "XDG_DATA_HOME"];
pub const OPENARENA: &[&str] = &["com_homepath", "baseoa", "XDG_DATA_HOME"];
pub const QUAKE3E: &[&str] = &["Q3 1.32e"];

pub fn module_name() -> String {
    format!("qagame{}.so", std::env::consts::ARCH)
}

pub struct Machine(TempDir);

impl Machine {
    /// The server is in `server`, with baseq3 and a mod in bytecode.
    pub fn with_engine(strings: &[&str]) -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        fs::create_dir(machine.path("user")).unwrap();
        let strings: String = strings.iter().map(|string| format!("{string:?}, ")).collect();
        let engine = format!(
            "#include <stdio.h>
            const char *strings[] = {{{strings} \"vm_game\", \"fs_basepath\"}};
            int main(int count, char **words) {{ for (int i = 1; i < count; i++) puts(words[i]); }}"
        );
        machine.compile("server/q3ded", &engine, &[]);
        machine.compile("module.so", "const int ringer_drop_in = 1;", &["-shared"]);
        machine.pack("server/baseq3/pak0.pk3", &["default.cfg", "maps/yard.bsp", "maps/hall.bsp", "vm/qagame.qvm"]);
        machine.pack("server/rocket/code.pk3", &["vm/qagame.qvm", "maps/tower.bsp"]);
        machine
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn compile(&self, path: &str, source: &str, flags: &[&str]) {
        self.write(path, "");
        self.write("source.c", source);
        let status = Command::new("cc").args(flags).arg(self.path("source.c")).arg("-o").arg(self.path(path)).status();
        assert!(status.unwrap().success());
    }

    pub fn pack(&self, path: &str, names: &[&str]) {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in names {
            archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(b"content").unwrap();
        }
        self.write(path, archive.finish().unwrap().get_ref());
    }

    pub fn module(&self) -> Vec<u8> {
        fs::read(self.path("module.so")).unwrap()
    }

    /// The exit code, and all that was printed.
    pub fn run_in(&self, tool: &Path, folder: &str, arguments: &[&str]) -> (i32, String) {
        let mut tool = Command::new(tool);
        tool.current_dir(self.path(folder)).env_clear().env("HOME", self.path("user"));
        let output = tool.arg("install").args(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    pub fn run(&self, arguments: &[&str]) -> (i32, String) {
        self.run_in(Path::new(env!("CARGO_BIN_EXE_ringer")), "", arguments)
    }

    #[track_caller]
    pub fn install(&self, arguments: &[&str]) -> Value {
        let (code, output) = self.run(&[arguments, &["--module", "module.so", "--json"]].concat());
        assert_eq!(code, 0, "{output}");
        serde_json::from_str(&output).unwrap()
    }

    #[track_caller]
    pub fn expect(&self, arguments: &[&str], code: i32, words: &str) {
        let found = self.run(arguments);
        assert!(found.0 == code && found.1.contains(words), "wanted {code} and {words:?}, and got {found:?}");
    }

    /// Every file and folder, each file with its content.
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = walkdir::WalkDir::new(self.0.path()).into_iter().map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }
}

/// What the stand-in is given when a shell runs the launch line, with `|` between the arguments.
pub fn launched(report: &Value) -> String {
    let output = Command::new("sh").args(["-c", report["launch"].as_str().unwrap()]).output().unwrap();
    assert!(output.status.success(), "{report}");
    String::from_utf8(output.stdout).unwrap().replace('\n', "|")
}
