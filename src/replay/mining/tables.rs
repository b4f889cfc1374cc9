//! The findings as tables, which the text and the page both show.

use std::fmt::Write;

use super::{Findings, Tally, Where, clock, printable};

/// The rows shown of a table that has no natural end.
const SHOWN: usize = 12;
/// In letters. A longer cell sticks out of its column: formatting panics at a width above 65,535.
const WIDEST: usize = 256;

pub struct Chart {
    pub title: &'static str,
    /// One that starts with a space is of numbers, and is set to the right.
    pub columns: &'static [&'static str],
    /// Each with the length of its bar, from 0 to 1, if the table has bars.
    pub rows: Vec<(Vec<String>, Option<f64>)>,
}

macro_rules! cells {
    ($($cell:expr),+) => { vec![$($cell.to_string()),+] };
}

impl Chart {
    /// The longest bar first, and as long as a bar can be.
    fn ranked(title: &'static str, columns: &'static [&str], rows: impl Iterator<Item = (Vec<String>, f64)>) -> Self {
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self::bars(title, columns, rows.into_iter().take(2 * SHOWN).collect())
    }

    fn bars(title: &'static str, columns: &'static [&str], rows: Vec<(Vec<String>, f64)>) -> Self {
        let longest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
        Self { title, columns, rows: rows.into_iter().map(|(cells, bar)| (cells, Some(bar / longest))).collect() }
    }

    fn moments<'a>(title: &'static str, rows: impl Iterator<Item = (&'a Where, String)>) -> Self {
        let row = |(at, what): (&Where, String)| {
            let place = format!("{:.0} {:.0} {:.0}", at.position.x, at.position.y, at.position.z);
            (cells![at.player, what, at.map, place, clock(at.at_seconds), at.file], None)
        };
        let columns = &["Player", "What", "Map", "Place", " Time", "File"];
        Self { title, columns, rows: rows.take(SHOWN).map(row).collect() }
    }

    fn write(&self, out: &mut String) {
        let heads = self.columns.iter().map(|head| head.trim().to_string()).collect();
        let rows = self.rows.iter().map(|row| row.0.iter().map(|cell| printable(cell)).collect());
        let lines: Vec<Vec<String>> = [heads].into_iter().chain(rows).collect();
        *out += &format!("\n{}\n", self.title);
        for cells in &lines {
            let mut line = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let width = lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0).min(WIDEST);
                let numbers = self.columns[column].starts_with(' ');
                line += &if numbers { format!("  {cell:>width$}") } else { format!("  {cell:width$}") };
            }
            *out += line.trim_end();
            out.push('\n');
        }
    }
}

fn share(part: u64, whole: u64) -> f64 {
    (part as f64 / whole.max(1) as f64).min(1.0)
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.0}%", 100.0 * share(part, whole))
}

impl Tally {
    pub(super) fn charts(&self) -> impl Iterator<Item = Chart> {
        let causes = self.causes.iter().map(|(cause, n)| (cells![cause, n, percent(*n, self.deaths)], *n as f64));
        let weapons = self.weapons.iter().map(|(weapon, it)| {
            (cells![weapon, it.shots, percent(it.hits, it.shots), it.damage, it.kills], share(it.hits, it.shots))
        });
        let items = self.items.iter().map(|(item, it)| {
            let most = it.by_player.iter().max_by_key(|taker| taker.1);
            let most = most.map_or(String::new(), |(name, n)| format!("{name} ({})", percent(*n, it.pickups)));
            let wait = (it.timed_pickups > 0).then(|| format!("{:.1} s", it.waited_seconds / it.timed_pickups as f64));
            let teams = (it.by_red + it.by_blue > 0).then(|| format!("{} : {}", it.by_red, it.by_blue));
            (cells![item, it.pickups, wait.unwrap_or_default(), teams.unwrap_or_default(), most], it.pickups as f64)
        });
        let players =
            self.players.iter().map(|(name, it)| (cells![name, it.kills, it.deaths, it.scores], it.kills as f64));
        let streaks = self.quits_by_streak.iter().map(|(streak, n)| (cells![streak, n], *n as f64));
        let quits = self.quits.iter().filter(|quit| quit.streak > 0).map(|quit| {
            let bot = if quit.bot { " (a bot)" } else { "" };
            (&quit.at, format!("left after dying {} in a row{bot}", quit.streak))
        });
        let stuck = self.stuck.iter().map(|stuck| (&stuck.at, format!("stayed for {:.0} s", stuck.seconds)));
        let charts = [
            Chart::ranked("Causes of death", &["Cause", " Deaths", " Share"], causes),
            Chart::ranked("Accuracy by weapon", &["Weapon", " Shots", " Hit", " Damage", " Kills"], weapons),
            Chart::ranked("Item control", &["Item", " Taken", " Lies for", " Red : blue", "Most by"], items),
            Chart::ranked("Players", &["Player", " Kills", " Deaths", " Objectives"], players),
            Chart::bars("Losing streaks before a quit", &["Deaths since a kill", " Quits"], streaks.collect()),
            Chart::moments("The worst of those", quits),
            Chart::moments("Highlights", self.highlights.iter().map(|it| (&it.at, it.what.clone()))),
            Chart::moments("Where bots got stuck", stuck),
        ];
        charts.into_iter().filter(|chart| !chart.rows.is_empty())
    }

    pub(super) fn summary(&self) -> String {
        let (highlights, quits): (u64, u64) =
            (self.highlights_by_kind.values().sum(), self.quits_by_streak.values().sum());
        let Self { deaths, stuck_seconds, .. } = self;
        let played = clock(self.seconds.round());
        format!(
            "{played} played; deaths {deaths}, highlights {highlights}, quits {quits}; bots stuck for {stuck_seconds:.0} s"
        )
    }
}

impl Findings {
    pub(super) fn phases(&self) -> impl Iterator<Item = (&'static str, &Tally)> {
        let warmup = (self.warmup.seconds > 0.0).then_some(("Warm-up", &self.warmup));
        [("Matches", &self.matches)].into_iter().chain(warmup)
    }

    pub(super) fn summary(&self) -> String {
        let (Self { replays, truncated, damaged_blocks, .. }, unreadable) = (self, self.unreadable.len());
        format!(
            "Replays read: {replays}; cut short: {truncated}; damaged blocks: {damaged_blocks}; unreadable: {unreadable}"
        )
    }

    pub fn text(&self) -> String {
        let mut out = self.summary() + "\n";
        for (phase, tally) in self.phases() {
            let _ = write!(out, "\n{phase}: {}\n", tally.summary());
            tally.charts().for_each(|chart| chart.write(&mut out));
        }
        out
    }
}
