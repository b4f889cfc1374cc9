//! What a server printed: the game's own log, and the module's lines.

use std::fmt;

pub(super) const MARK: &str = "Mark:";

pub struct Console(String);

impl Console {
    pub fn new(text: String) -> Self {
        Self(text)
    }

    /// From a mark of the script to the next.
    pub fn after(&self, mark: &str) -> Self {
        let rest = self.0.split_once(&format!("{MARK}{mark}")).unwrap_or_else(|| panic!("no mark {mark}:\n{self}")).1;
        Self(rest.split(MARK).next().unwrap_or(rest).into())
    }

    /// What follows the first line that has this label.
    pub fn beyond(&self, label: &str) -> Self {
        Self(self.0.split_once(label).unwrap_or_else(|| panic!("no {label}:\n{self}")).1.into())
    }

    /// Without what follows the last line that has this label.
    pub fn up_to_last(&self, label: &str) -> Self {
        Self(self.0.rsplit_once(label).unwrap_or_else(|| panic!("no {label}:\n{self}")).0.into())
    }

    /// The parts between the lines that have this label.
    pub fn split(&self, label: &str) -> impl Iterator<Item = Self> {
        self.0.split(label).map(|part| Self(part.into()))
    }

    pub fn has(&self, words: &str) -> bool {
        self.0.contains(words)
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.has(words), "the console lacks {words:?}:\n{self}");
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.lines()
    }

    /// The numbers that begin each line with this label, as in `Kill: 2 0 7: ...`.
    pub fn records(&self, label: &str) -> Vec<Vec<i32>> {
        // Harvester prints commas that no newline follows.
        let rests =
            self.lines().filter_map(|line| line.trim_start_matches(',').strip_prefix(label)?.strip_prefix(": "));
        rests.map(|rest| rest.split([' ', ':']).map_while(|word| word.parse().ok()).collect()).collect()
    }

    /// Killer's and victim's slots. A killer above 63 is the level.
    pub fn deaths(&self) -> Vec<(i32, i32)> {
        self.records("Kill").iter().map(|numbers| (numbers[0], numbers[1])).collect()
    }

    /// Of other players.
    pub fn kills_by(&self, slots: std::ops::Range<i32>) -> usize {
        self.deaths().iter().filter(|(killer, victim)| slots.contains(killer) && killer != victim).count()
    }

    /// A value of the latest description of a slot that the game sent to clients: `n` is its name and `t` its team.
    pub fn player_info(&self, slot: i32, key: &str) -> Option<&str> {
        let label = format!("ClientUserinfoChanged: {slot} ");
        let words: Vec<&str> = self.lines().rev().find_map(|line| line.strip_prefix(&label))?.split('\\').collect();
        words.chunks_exact(2).find(|pair| pair[0] == key).map(|pair| pair[1])
    }
}

/// The end, which is where a failure shows.
impl fmt::Display for Console {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.lines().skip(self.lines().count().saturating_sub(60)).try_for_each(|line| writeln!(out, "{line}"))
    }
}
