//! A mining report as tables, which both the plain text and the HTML page show.

use std::fmt::Write;

use super::report::MiningReport;
use super::stats::{PhaseStats, ReplayMoment};

/// The rows shown of a table that has no natural end.
const SHOWN_ROWS: usize = 12;
/// The widest column, in characters. A longer cell overflows its column, since formatting panics at a width above
/// 65,535.
const MAX_COLUMN_WIDTH: usize = 256;

pub struct ReportTable {
    pub title: &'static str,
    /// Column headings. A leading space marks a numeric column, which is right-aligned.
    pub columns: &'static [&'static str],
    /// Each with the length of its bar, from 0 to 1, if the table has bars.
    pub rows: Vec<(Vec<String>, Option<f64>)>,
}

macro_rules! cells {
    ($($cell:expr),+) => { vec![$($cell.to_string()),+] };
}

impl ReportTable {
    /// A table with bars, sorted by value from the largest.
    fn ranked(title: &'static str, columns: &'static [&str], rows: impl Iterator<Item = (Vec<String>, f64)>) -> Self {
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self::bars(title, columns, rows.into_iter().take(2 * SHOWN_ROWS).collect())
    }

    /// A table with bars, scaled so that the longest has length 1.
    fn bars(title: &'static str, columns: &'static [&str], rows: Vec<(Vec<String>, f64)>) -> Self {
        let longest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
        Self { title, columns, rows: rows.into_iter().map(|(cells, bar)| (cells, Some(bar / longest))).collect() }
    }

    fn moments<'a>(title: &'static str, rows: impl Iterator<Item = (&'a ReplayMoment, String)>) -> Self {
        let row = |(at, what): (&ReplayMoment, String)| {
            let place = format!("{:.0} {:.0} {:.0}", at.position.x, at.position.y, at.position.z);
            (cells![at.player, what, at.map, place, clock(at.at_seconds), at.file], None)
        };
        let columns = &["Player", "What", "Map", "Place", " Time", "File"];
        Self { title, columns, rows: rows.take(SHOWN_ROWS).map(row).collect() }
    }

    fn write(&self, out: &mut String) {
        let headings = self.columns.iter().map(|heading| heading.trim().to_string()).collect();
        let rows = self.rows.iter().map(|row| row.0.iter().map(|cell| printable(cell)).collect());
        let lines: Vec<Vec<String>> = [headings].into_iter().chain(rows).collect();
        *out += &format!("\n{}\n", self.title);
        for cells in &lines {
            let mut line = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let width =
                    lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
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

impl PhaseStats {
    pub(crate) fn tables(&self) -> impl Iterator<Item = ReportTable> {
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
        let tables = [
            ReportTable::ranked("Causes of death", &["Cause", " Deaths", " Share"], causes),
            ReportTable::ranked("Accuracy by weapon", &["Weapon", " Shots", " Hit", " Damage", " Kills"], weapons),
            ReportTable::ranked("Item control", &["Item", " Taken", " Lies for", " Red : blue", "Most by"], items),
            ReportTable::ranked("Players", &["Player", " Kills", " Deaths", " Objectives"], players),
            ReportTable::bars("Losing streaks before a quit", &["Deaths since a kill", " Quits"], streaks.collect()),
            ReportTable::moments("The worst of those", quits),
            ReportTable::moments("Highlights", self.highlights.iter().map(|it| (&it.at, it.what.clone()))),
            ReportTable::moments("Where bots got stuck", stuck),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty())
    }

    pub(crate) fn summary(&self) -> String {
        let (highlights, quits): (u64, u64) =
            (self.highlights_by_kind.values().sum(), self.quits_by_streak.values().sum());
        let Self { deaths, stuck_seconds, .. } = self;
        let played = clock(self.seconds.round());
        format!(
            "{played} played; deaths {deaths}, highlights {highlights}, quits {quits}; bots stuck for {stuck_seconds:.0} s"
        )
    }
}

impl MiningReport {
    pub(crate) fn phases(&self) -> impl Iterator<Item = (&'static str, &PhaseStats)> {
        let warmup = (self.warmup.seconds > 0.0).then_some(("Warm-up", &self.warmup));
        [("Matches", &self.matches)].into_iter().chain(warmup)
    }

    pub(crate) fn summary(&self) -> String {
        let Self { replays, truncated, damaged_blocks, .. } = self;
        let unreadable = self.unreadable.len();
        format!(
            "Replays read: {replays}; cut short: {truncated}; damaged blocks: {damaged_blocks}; unreadable: {unreadable}"
        )
    }

    pub fn text(&self) -> String {
        let mut out = self.summary() + "\n";
        for (phase, stats) in self.phases() {
            let _ = write!(out, "\n{phase}: {}\n", stats.summary());
            stats.tables().for_each(|table| table.write(&mut out));
        }
        out
    }
}

/// Formats a duration as minutes and seconds, such as "12:05".
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// Players' text, made safe for a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
