//! Finding the server, installing, the launch line, and removing.

use std::fs;
use std::path::Path;

use crate::support::{IOQUAKE3, Machine, NEW_IOQUAKE3, OPENARENA, QUAKE3E, launched, module_name};

#[test]
fn each_engine_gets_the_module_in_its_own_home_for_the_game_and_every_mod() {
    for (engine, existing, home, cvar) in [
        (IOQUAKE3, &[][..], ".q3a", "fs_homepath"),
        (QUAKE3E, &[], ".q3a", "fs_homepath"),
        (NEW_IOQUAKE3, &[], ".local/share/Quake3", "fs_homedatapath"),
        (NEW_IOQUAKE3, &[".q3a"], ".q3a", "fs_homepath"),
        (NEW_IOQUAKE3, &[".q3a", ".config/Quake3"], ".local/share/Quake3", "fs_homedatapath"),
        (OPENARENA, &[], ".openarena", "fs_homepath"),
        (OPENARENA, &[".openarena", ".local/share/OpenArena"], ".local/share/OpenArena", "fs_homepath"),
    ] {
        let machine = Machine::with_engine(engine);
        existing.iter().for_each(|folder| fs::create_dir_all(machine.path("user").join(folder)).unwrap());
        let before = machine.contents();
        let arguments = launched(&machine.install(&["server"]));
        let home = machine.path("user").join(home);
        for game in ["baseq3", "rocket"] {
            assert_eq!(fs::read(home.join(game).join(module_name())).unwrap(), machine.module());
        }
        assert!(arguments.contains(&format!("+set|{cvar}|{}|", home.display())), "{arguments}");
        assert!(arguments.contains("+set|vm_game|0|") && arguments.ends_with("+map|hall|"), "{arguments}");
        machine.install(&["server"]);
        machine.expect(&["server", "--check"], 0, "The server will load");
        machine.expect(&["server", "--remove"], 0, "Removed:");
        assert!(machine.contents() == before, "{:#?}", machine.contents().keys());
    }
}

#[test]
fn the_module_gets_the_name_that_the_engine_asks_for() {
    // The ELF header's number for the processor, and the name.
    for (processor, name) in [(183, "arm64"), (183, "aarch64"), (3, "x86"), (3, "i386"), (40, "arm")] {
        let machine = Machine::with_engine(&["com_homepath", &format!("%s{name}.so")]);
        let convert = |path| {
            let mut bytes = fs::read(machine.path(path)).unwrap();
            bytes[18] = processor;
            machine.write(path, bytes);
        };
        convert("server/q3ded");
        if !cfg!(target_arch = "aarch64") {
            machine.expect(&["server", "--module", "module.so"], 2, "and the server for");
        }
        convert("module.so");
        machine.install(&["server"]);
        assert!(machine.path(&format!("user/.q3a/baseq3/qagame{name}.so")).exists(), "{name}");
    }
}

#[test]
fn another_base_game_is_named_with_the_engines_own_cvar() {
    for (engine, setting) in [(IOQUAKE3, "com_basegame|baseoa"), (QUAKE3E, "fs_basegame|baseoa")] {
        let machine = Machine::with_engine(engine);
        fs::rename(machine.path("server/baseq3"), machine.path("server/baseoa")).unwrap();
        assert!(launched(&machine.install(&["server"])).contains(setting));
    }
}

#[test]
fn a_server_is_given_by_its_program_or_a_mods_folder_or_with_its_data_apart() {
    let machine = Machine::with_engine(IOQUAKE3);
    assert_eq!(machine.install(&["server/q3ded"])["mods"], serde_json::json!(["rocket"]));
    for arguments in [&["server/rocket/"][..], &["server", "--mod", "rocket"]] {
        let arguments = launched(&machine.install(arguments));
        assert!(arguments.contains("fs_game|rocket|") && arguments.ends_with("+map|tower|"), "{arguments}");
    }
    fs::create_dir(machine.path("bin")).unwrap();
    fs::rename(machine.path("server/q3ded"), machine.path("bin/q3ded")).unwrap();
    let arguments = launched(&machine.install(&["bin", "--data", "server", "--home", "elsewhere"]));
    assert!(arguments.contains(&format!("fs_basepath|{}|", machine.path("server").display())), "{arguments}");
    assert!(machine.path("elsewhere/baseq3").join(module_name()).exists());
}

#[test]
fn an_archive_unpacked_in_the_servers_folder_needs_no_arguments() {
    let machine = Machine::with_engine(QUAKE3E);
    let tool = machine.path("server/ringer-server/ringer");
    machine.write(&format!("server/ringer-server/{}", module_name()), machine.module());
    // Another process copies it: a file that this one had open for writing could be busy when it is run.
    assert!(std::process::Command::new("cp").arg(env!("CARGO_BIN_EXE_ringer")).arg(&tool).status().unwrap().success());
    let before = machine.contents();
    let (code, output) = machine.run_in(&tool, "user", &["--home", "../server"]);
    assert!(code == 0 && output.contains("Quake3e") && output.contains("Mods:      rocket\n"), "{output}");
    assert_eq!(machine.run_in(&tool, "user", &["--home", "../server", "--remove"]).0, 0);
    assert!(machine.contents() == before);
}

#[test]
fn a_file_that_is_not_ours_is_neither_overwritten_nor_removed() {
    let machine = Machine::with_engine(IOQUAKE3);
    let in_mod = format!("user/.q3a/rocket/{}", module_name());
    // It knows of the mark, as a module that loads ours may, and does not export it.
    machine.compile(&in_mod, "const char *wanted = \"ringer_drop_in\";", &["-shared", "-fPIC"]);
    let before = machine.contents();
    machine.expect(&["server", "--mod", "rocket", "--module", "module.so"], 2, "is not Ringer's module");
    assert!(machine.contents() == before);
    machine.expect(&["server", "--module", "module.so"], 0, "Not installed for rocket");
    machine.expect(&["server", "--remove"], 0, "Removed:");
    assert!(machine.contents() == before);
}

#[test]
fn removing_keeps_what_the_server_has_written() {
    let machine = Machine::with_engine(IOQUAKE3);
    machine.install(&["server"]);
    machine.write("user/.q3a/baseq3/ringer/replays/match.replay", "kept");
    machine.expect(&["server", "--remove"], 0, "Removed:");
    assert!(machine.path("user/.q3a/baseq3/ringer/replays/match.replay").exists());
    assert!(!machine.path("user/.q3a/rocket").exists());
    machine.expect(&["server", "--remove"], 0, "The module is not in this home");
}

#[test]
fn paths_stay_text_for_the_shell_and_for_the_engine() {
    // ioquake3 puts quotes round an argument that has a space, and Quake3e round none.
    for (engine, name, quotes) in
        [(IOQUAKE3, "it's $(false) *", ""), (IOQUAKE3, "a+quit;é", "\""), (QUAKE3E, "it's $(false) *", "\"")]
    {
        let machine = Machine::with_engine(engine);
        fs::rename(machine.path("server"), machine.path(name)).unwrap();
        let arguments = launched(&machine.install(&[name]));
        let wanted = format!("|fs_basepath|{quotes}{}{quotes}|", machine.path(name).display());
        assert!(arguments.contains(&wanted), "{arguments}");
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let machine = Machine::with_engine(IOQUAKE3);
    machine.write("server/baseq3/damaged.pk3", "PK");
    let before = machine.contents();
    for (arguments, cause) in [
        (&["nowhere"][..], "nowhere does not exist"),
        (&["user"], "user holds no Quake 3 server"),
        (&["source.c"], "source.c is not a Quake 3 server"),
        (&["server", "--mod", "../up"], "there is no mod \"../up\""),
        (&["server", "--data", "user"], "user has no game"),
        (&["server", "--home", "a\"b"], "because of its quotation mark"),
        (&["server", "--home", "source.c"], "cannot make"),
        (&["--service", "../up"], "an instance's name has only"),
    ] {
        machine.expect(&[arguments, &["--module", "module.so"]].concat(), 2, cause);
    }
    machine.expect(&["server", "--module", "server/q3ded"], 2, "is not Ringer's module");
    let tool = Path::new(env!("CARGO_BIN_EXE_ringer"));
    assert_eq!(machine.run_in(tool, "server", &["--check"]).0, 1);
    assert!(machine.contents() == before);
}
