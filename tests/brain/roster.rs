//! Roster files.

use ringer::lobby::{Character, built_in_roster, read_roster};
use ringer::rules::Rules;

const FILE: &str = "# Ours\n[[bot]]\nname = \"Zoë\"\nmodel = \"major/red\"\naggression = 1\nfavourite_weapons = [\"RL\", \"weapon_railgun\"]\n\n[[bot]]\nname = \"Bo\"\nskill_offset = -0.5\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Character>, String> {
    read_roster(bytes.as_ref(), &Rules::quake3()).map_err(|error| error.to_string())
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = read(FILE).unwrap();
    assert_eq!(
        (clean[0].name.as_str(), clean[0].personality.favourite_weapons, clean[1].skill_offset),
        ("Zoë", 1 << 5 | 1 << 7, -0.5)
    );
    let utf16: Vec<u8> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = FILE.chars().map(|letter| letter as u8).collect();
    let texts =
        [FILE.replace('\n', "\r\n"), format!("\u{feff}{FILE}"), FILE.trim_end().into(), FILE.replace('\n', " \t\n")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1, FILE.replace('\n', "\r").into()]) {
        assert_eq!(read(bytes).unwrap(), clean);
    }
    assert_eq!(read([FILE.as_bytes(), b"# caf\xe9\n"].concat()).unwrap(), clean, "one Latin-1 byte in UTF-8");
    assert_eq!(built_in_roster().len(), 16);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (old, new, words) in [
        ("aggression = 1", "aggression = 2", "line 5: aggression must be from -1 to 1"),
        ("aggression = 1", "aggression = nan", "line 5: aggression must be"),
        ("aggression = 1", "aggression = '1'", "expected a number, in \"aggression = '1'\""),
        ("aggression", "agression", "line 5: unknown field `agression`"),
        ("\"RL\"", "\"sword\"", "line 6: favourite_weapons: there is no weapon called \"sword\""),
        ("\"Bo\"", "\"ZOË\"", "line 9: there is already a bot called ZOË"),
        ("\"Bo\"", "\"Bo;quit\"", "line 9: name cannot hold"),
        ("\"Bo\"", "\"Bo\\nquit\"", "line 9: name cannot hold"),
        ("\"major/red\"", "'a\\ip\\b'", "line 4: model cannot hold"),
        (FILE, "", "it has no [[bot]]"),
    ] {
        let message = read(FILE.replace(old, new)).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
