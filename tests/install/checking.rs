//! `--check`: each way in which a server silently goes without the module.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::support::{IOQUAKE3, Machine, NEW_IOQUAKE3, QUAKE3E, module_name};

const CHECK: &[&str] = &["server", "--check"];

#[test]
fn a_copy_in_the_wrong_place_or_under_the_wrong_name_is_pointed_out() {
    let machine = Machine::with_engine(NEW_IOQUAKE3);
    machine.expect(CHECK, 1, "the module is not at");
    machine.write(&format!("user/.openarena/baseq3/{}", module_name()), machine.module());
    machine.expect(CHECK, 1, "is not in this server's home");
    machine.write("user/.local/share/Quake3/baseq3/qagameamd64.so", machine.module());
    machine.expect(CHECK, 1, &format!("has another name than {}", module_name()));
    machine.expect(&["server", "--check", "--mod", "rocket"], 1, "and rocket needs one in its own");
}

#[test]
fn the_base_games_copy_serves_a_mod_that_has_no_code_and_on_quake3e_any_in_bytecode() {
    for (engine, with_bytecode) in [(IOQUAKE3, 1), (QUAKE3E, 0)] {
        let machine = Machine::with_engine(engine);
        machine.pack("server/maps/maps.pk3", &["maps/cave.bsp"]);
        machine.write(&format!("user/.q3a/baseq3/{}", module_name()), machine.module());
        machine.expect(&["server/maps", "--check"], 0, "The server will load");
        machine.expect(&["server/rocket", "--check"], with_bytecode, ".q3a/baseq3/qagame");
    }
}

#[test]
fn a_copy_that_is_cut_short_or_for_another_processor_is_pointed_out() {
    let machine = Machine::with_engine(IOQUAKE3);
    let path = format!("user/.q3a/baseq3/{}", module_name());
    let mut module = machine.module();
    machine.write(&path, &module[..module.len() / 2]);
    machine.expect(CHECK, 1, "or is damaged");
    // The ELF header's number for the processor.
    module[18] = 40;
    machine.write(&path, module);
    machine.expect(CHECK, 1, "is for arm Linux, and the server for");
}

#[test]
fn a_game_that_the_engine_comes_to_first_is_pointed_out() {
    let machine = Machine::with_engine(NEW_IOQUAKE3);
    machine.install(&["server"]);
    for path in ["user/.local/share/Quake3/baseq3/qagame.so", "user/.config/Quake3/baseq3/vm/qagame.qvm"] {
        machine.write(path, "a game");
        machine.expect(CHECK, 1, &format!("{path} before it comes to the module"));
        fs::remove_file(machine.path(path)).unwrap();
    }
    machine.expect(CHECK, 0, "The server will load");
}

#[test]
fn a_server_that_has_since_run_without_native_games_is_pointed_out() {
    const CONFIG: &str = "user/.q3a/baseq3/q3config_server.cfg";
    let machine = Machine::with_engine(IOQUAKE3);
    machine.install(&["server"]);
    let save = |value: u32, time: SystemTime| {
        machine.write(CONFIG, format!("// vm_game 0\nseta vm_game \"{value}\"\nseta vm_ui \"2\"\n"));
        File::open(machine.path(CONFIG)).unwrap().set_modified(time).unwrap();
    };
    let later = SystemTime::now() + Duration::from_secs(60);
    save(2, SystemTime::UNIX_EPOCH);
    machine.expect(CHECK, 0, "The server will load");
    save(2, later);
    machine.expect(CHECK, 1, "the server last ran with vm_game 2");
    save(0, later);
    machine.expect(CHECK, 0, "The server will load");
}
