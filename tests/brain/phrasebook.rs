//! Phrasebooks: German, an owner's own file, and faults in one.

use std::process::Command;

use ringer::chat::Phrasebook;
use ringer::frame::{Cause, EventKind};
use ringer::replay::Replay;
use ringer::rules::Rules;
use ringer::session::{BotSettings, ChatScope, RecordingSettings, verify};

use crate::chat::{ANN, Rehearsal, answers, level, say, scene};
use crate::stage::*;

fn speaking(book: Phrasebook) -> Stage {
    let mut stage = scene(&level());
    stage.session.set_phrasebook(book.into());
    stage
}

fn read(file: &str) -> Phrasebook {
    Phrasebook::from_toml(file.as_bytes()).unwrap()
}

fn answer(stage: &mut Stage, line: &str) -> String {
    say(stage, ChatScope::Team, line).into_iter().map(|(_, text)| text).collect()
}

#[test]
fn every_german_phrasing_is_understood_and_ordinary_talk_is_ignored() {
    let stage = speaking(Phrasebook::built_in("de").unwrap());
    let (asking, talk) = Rehearsal::new(stage).check_all(include_str!("phrasings-de.txt"));
    assert!(asking >= 50 && talk >= 20, "{asking} {talk}");
}

#[test]
fn the_german_phrasebook_leaves_no_key_to_english() {
    let keys = |language| {
        let file: toml::Table = Phrasebook::built_in(language).unwrap().file().parse().unwrap();
        let fixed =
            file.iter().filter(|(name, _)| !["lists", "items", "letters", "short_forms"].contains(&name.as_str()));
        let tables = fixed.filter_map(|(name, table)| Some((name, table.as_table()?)));
        tables.flat_map(|(name, table)| table.keys().map(move |key| format!("{name}.{key}"))).collect::<Vec<_>>()
    };
    assert_eq!(keys("de"), keys("en"));
}

#[test]
fn other_letters_are_spelt_around_only_for_a_game_that_asks() {
    let german = || Phrasebook::built_in("de").unwrap();
    assert_eq!(answer(&mut speaking(german()), "tenor bewache ra"), "ok, bewache rote Rüstung");
    assert_eq!(answer(&mut speaking(german().in_ascii()), "tenor bewache ra"), "ok, bewache rote Ruestung");
    let russian = "letters = { 'д' = 'd', 'а' = 'a', 'щ' = 'shch' }\nanswers.accepted = 'Да, Щ'\norders.roam = 'ща'";
    for line in ["tenor ЩА", "tenor shcha"] {
        assert_eq!(answer(&mut speaking(read(russian).in_ascii()), line), "Da, Shch");
    }
}

#[test]
fn a_file_changes_only_the_keys_that_it_has() {
    let file = "[orders]\ndefend_base = 'turtle [up]'\n[answers]\naccepted = 'aye, {doing}!'\ngreeting = []\n\
                [items]\nitem_quad = 'Big Blue | juice'";
    let mut stage = speaking(read(file));
    for (line, wanted) in [
        ("tenor turtle up", "aye, defending the base!"),
        ("tenor get the juice", "aye, getting the Big Blue!"),
        ("tenor get quad", "aye, getting the Big Blue!"),
        ("tenor hold the fort", "where do you mean?"),
        ("hello tenor", ""),
    ] {
        assert_eq!(answer(&mut stage, line), wanted);
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let file = "# Grüße\n[answers]\ngreeting = \"grüß dich, {player}\"\n";
    let utf16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = file.chars().map(|letter| letter as u8).collect();
    for bytes in [format!("\u{feff}{}", file.replace('\n', "\r\n")).into_bytes(), utf16, latin1] {
        assert_eq!(answer(&mut speaking(Phrasebook::from_toml(&bytes).unwrap()), "hi tenor"), "grüß dich, Ann");
    }
}

#[test]
fn a_name_stays_text() {
    let mut stage = speaking(read("answers.greeting = \"hi\\n{player} %s\""));
    stage.session.set_name(ANN as u16, "{player}\r\n{doing}%n^1").unwrap();
    assert_eq!(answer(&mut stage, "hi tenor"), "hi {player}  {doing}%n %s");
    assert_eq!(answer(&mut stage, "i am the leader"), "ok, {player}  {doing}%n leads");
}

#[test]
fn small_talk_makes_do_with_one_line_or_none() {
    let mut stage = Stage::new(&yard(), 1);
    stage.frame_ms = 200;
    stage.session.set_phrasebook(read("small_talk = { own_fault = 'doh', score = [] }").into());
    stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings { chatty: true, ..BotSettings::default() });
    let mut said = Vec::new();
    for _ in 0..80 {
        stage.sound(EventKind::Score, 0);
        stage.sound(EventKind::Death { killer: None, cause: Cause::Lava }, 0);
        said.extend(answers(&mut stage));
    }
    assert!(said.len() >= 2 && said.iter().all(|(_, text)| text == "doh"), "{said:?}");
}

#[test]
fn a_fault_is_refused_with_its_line_and_cause() {
    let doubling: String = (0..20).map(|at| format!("l{at} = '<l{0}> <l{0}>'\n", at + 1)).collect();
    for (file, words) in [
        ("[orders]\n\ngaurd = 'x'", "line 3: orders.gaurd: there is no such key; did you mean orders.guard?"),
        ("[orders]\nguard = 'watch (it'", "line 2: orders.guard: a ) is missing"),
        ("[orders]\nguard = 'watch it]'", "line 2: orders.guard: a ] closes nothing"),
        ("[orders]\nguard = 'watch {plaice}'", "line 2: orders.guard: there is no slot {plaice}"),
        ("[orders]\nguard = '<nothing>'", "line 2: orders.guard: there is no list <nothing>"),
        ("[orders]\nguard = 3", "line 2: orders.guard must be a text in quotes, or a list of them"),
        ("[lists]\nat = 'a <at>'", "line 2: lists.at: brackets and lists go over 24 deep, or a list holds itself"),
        ("[things]\nhere = 'by {place}'", "line 2: things.here: it holds a slot that this table cannot use"),
        (
            "[answers]\ngreeting = 'hi {name}'",
            "line 2: answers.greeting: {name} is not one of its values, which are: {player}",
        ),
        ("[numbers]\nmany = 'lots'", "line 2: numbers.many: it is not a number"),
        ("[letters]\nae = 'ä'", "line 2: letters.ae: the key must be one letter that is not ASCII"),
        ("greeting = 'hi'", "line 1: \"greeting\" must stand under a table's heading"),
        ("[answers]\ngreeting = hi", "line 2: "),
        (&format!("orders.roam = '<l0>'\n[lists]\n{doubling}l20 = 'x'"), "line 1: orders.roam: with their lists"),
        (&format!("orders.roam = '{}'", "(".repeat(100_000)), "go over 24 deep"),
        (&" ".repeat(300_000), "the file has 300000 bytes, and may have 262144"),
    ] {
        let refusal = Phrasebook::from_toml(file.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert!(Phrasebook::built_in("xx").unwrap_err().to_string().ends_with("there are: en, de"));
}

#[test]
fn an_exact_log_repeats_an_order_in_another_language_about_a_named_place() {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(&level(), 1, rules);
    stage.session.start_recording(RecordingSettings { exact_log: true, ..Default::default() }).unwrap();
    stage.session.set_phrasebook(Phrasebook::built_in("de").unwrap().into());
    stage.free = true;
    stage.bot(at(-600.0, 0.0), MACHINEGUN, BotSettings::default());
    let person = stage.puppet(at(-700.0, 0.0), MACHINEGUN);
    stage.snapshot.players.iter_mut().for_each(|player| player.team = 1);
    stage.run(700);
    stage.session.hear_chat(person as u16, ChatScope::Team, "geh zur Brücke").unwrap();
    assert_eq!(answers(&mut stage), [(0, "ok, gehe Richtung Upper Bridge".into())]);
    let recorder = stage.session.recorder().unwrap();
    recorder.stop();
    let mut bytes = vec![0; recorder.waiting()];
    recorder.drain(&mut bytes);
    let verdict = verify(&Replay::from_bytes(bytes).unwrap(), |_| {}).unwrap();
    assert!(verdict.is_identical() && verdict.frames > 40, "{verdict:?}");
}

#[test]
fn the_tool_prints_a_phrasebook_and_checks_one() {
    let tool = |argument: &std::ffi::OsStr| {
        Command::new(env!("CARGO_BIN_EXE_ringer")).arg("phrasebook").arg(argument).output().unwrap()
    };
    let printed = tool("de".as_ref()).stdout;
    assert_eq!(Phrasebook::from_toml(&printed).unwrap().file(), Phrasebook::built_in("de").unwrap().file());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[answers]\nhello = 'x'").unwrap();
    let refused = tool(file.path().as_os_str());
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("line 2: answers.hello: there is no such key"));
}
