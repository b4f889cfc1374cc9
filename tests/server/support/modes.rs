//! OpenArena's modes, and matches in them between Ringers and the game's own bots.

use std::ops::Range;

use super::{Console, Server};

pub struct Mode {
    pub name: &'static str,
    pub gametype: u32,
    pub teams: bool,
    one_way: bool,
    #[allow(dead_code, reason = "only a benchmark uses it")]
    pub maps: [&'static str; 4],
}

pub const STOCK_BOTS: [&str; 4] = ["Sarge", "Grism", "Major", "Kyonshi"];

const ARENAS: [&str; 4] = ["kaos2", "aggressor", "oa_dm4", "q3dm6ish"];
const BASES: [&str; 4] = ["oasago2", "oa_ctf4ish", "ps9ctf", "am_lavactf"];
/// On a map that has no points of its own, neither team can score.
const WITH_POINTS: [&str; 4] = ["aggressor", "sleekgrinder", "ctf_gate1", "pul1duel-oa"];

const fn mode(name: &'static str, gametype: u32, teams: bool, maps: [&'static str; 4]) -> Mode {
    Mode { name, gametype, teams, one_way: false, maps }
}

pub const MODES: [Mode; 13] = [
    mode("ffa", 0, false, ARENAS),
    mode("team", 3, true, ARENAS),
    mode("ctf", 4, true, BASES),
    mode("oneflag", 5, true, BASES),
    mode("overload", 6, true, BASES),
    mode("harvester", 7, true, BASES),
    mode("elimination", 8, true, ARENAS),
    mode("ctfelim", 9, true, BASES),
    Mode { one_way: true, ..mode("oneway", 9, true, BASES) },
    mode("lms", 10, false, ARENAS),
    mode("dd", 11, true, BASES),
    mode("domination", 12, true, WITH_POINTS),
    mode("possession", 13, false, ARENAS),
];

/// Who plays in which slots, and for which colour.
pub struct Sides {
    pub ringers: Range<i32>,
    pub stock: Range<i32>,
    teams: bool,
    ringers_first: bool,
}

impl Mode {
    pub fn named(name: &str) -> &'static Self {
        MODES.iter().find(|mode| mode.name == name).unwrap()
    }

    pub fn start(&self, server: Server, map: &str) -> Server {
        let server = server.set("g_gametype", self.gametype).set("elimination_ctf_oneway", u8::from(self.one_way));
        server.command(format!("map {map}")).play(3)
    }

    /// Those who are first are red, and have the first slots.
    pub fn sides(&self, players: i32, ringers_first: bool) -> Sides {
        let (first, second) = (0..players, players..2 * players);
        let (ringers, stock) = if ringers_first { (first, second) } else { (second, first) };
        Sides { ringers, stock, teams: self.teams, ringers_first }
    }
}

impl Sides {
    /// The game's number for the Ringers' team, and for the other.
    pub fn team_numbers(&self) -> [i32; 2] {
        if self.ringers_first { [1, 2] } else { [2, 1] }
    }

    pub fn join(&self, server: Server, skill: u32) -> Server {
        let players = self.ringers.len() as i32;
        let joined = (0..2 * players).fold(server, |server, slot| {
            let team = if self.teams { ["red", "blue"][(slot / players) as usize] } else { "free" };
            server.command(match self.ringers.contains(&slot) {
                true => format!("ringer add Ringer{slot} {skill} {team}"),
                false => format!("addbot {} {skill} {team} 0 Stock{slot}", STOCK_BOTS[(slot % players % 4) as usize]),
            })
        });
        joined.play(1)
    }

    /// Has the game end the match, which makes it log the teams' scores.
    pub fn finish(&self, server: Server) -> Server {
        server.set("timelimit", 1).play(2)
    }

    /// The Ringers' score and the others', from the game's log. `None` for teams that are too level for it to end the match.
    pub fn scores(&self, console: &Console) -> Option<[i32; 2]> {
        if self.teams {
            let (red, blue) = console.lines().find_map(|line| line.strip_prefix("red:")?.split_once("  blue:"))?;
            return Some(self.team_numbers().map(|team| [red, blue][team as usize - 1].trim().parse().unwrap()));
        }
        let records = console.records("PlayerScore");
        let latest = |slot: i32| records.iter().rfind(|numbers| numbers[0] == slot).map_or(0, |numbers| numbers[1]);
        Some([&self.ringers, &self.stock].map(|slots| slots.clone().map(latest).sum()))
    }
}
