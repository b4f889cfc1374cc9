//! A mining report as tables, which both the plain text and the HTML page show.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::comparison::{self, FigureChange};
use super::report::MiningReport;
use super::stats::{PhaseStats, ReplayMoment};

/// The most rows of a list of moments that the plain text shows. Other tables show twice as many.
const SHOWN_ROWS: usize = 12;
/// The most rows of a ranked table on the page.
const MAX_RANKED_ROWS: usize = 1000;
/// The widest column, in characters. A longer cell overflows its column, since formatting panics at a width above
/// 65,535.
const MAX_COLUMN_WIDTH: usize = 256;
/// The viewer opens this long before a moment.
const LEAD_IN_SECONDS: f64 = 2.0;

/// Where to open the viewer, and on whom.
pub struct ViewerCue<'a> {
    pub file: &'a str,
    pub seconds: f64,
    pub slot: u16,
}

impl<'a> ViewerCue<'a> {
    fn new(at: &'a ReplayMoment, begins_at_seconds: f64) -> Self {
        Self { file: &at.file, seconds: (begins_at_seconds - LEAD_IN_SECONDS).max(0.0), slot: at.slot }
    }

    pub fn before(at: &'a ReplayMoment) -> Self {
        Self::new(at, at.at_seconds)
    }
}

pub struct TableRow<'a> {
    pub cells: Vec<String>,
    /// From 0 to 1, if the table has bars.
    pub bar: Option<f64>,
    pub cue: Option<ViewerCue<'a>>,
}

pub struct ReportTable<'a> {
    pub title: &'static str,
    /// Column headings. A leading space marks a numeric column, which is right-aligned.
    pub columns: &'static [&'static str],
    pub rows: Vec<TableRow<'a>>,
    /// How many rows there would be if none had been left out.
    pub total: usize,
}

macro_rules! cells {
    ($($cell:expr),+) => { vec![$($cell.to_string()),+] };
}

impl<'a> ReportTable<'a> {
    fn new(title: &'static str, columns: &'static [&str], rows: impl Iterator<Item = TableRow<'a>>) -> Self {
        let rows: Vec<_> = rows.collect();
        Self { title, columns, total: rows.len(), rows }
    }

    pub fn plain(title: &'static str, columns: &'static [&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self::new(title, columns, rows.map(|cells| TableRow { cells, bar: None, cue: None }))
    }

    /// A table with bars, sorted by value from the largest.
    fn ranked(title: &'static str, columns: &'static [&str], rows: impl Iterator<Item = (Vec<String>, f64)>) -> Self {
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut table = Self::bars(title, columns, rows);
        table.rows.truncate(MAX_RANKED_ROWS);
        table
    }

    /// A table with bars, scaled so that the longest has length 1.
    fn bars(title: &'static str, columns: &'static [&str], rows: Vec<(Vec<String>, f64)>) -> Self {
        let longest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
        let rows = rows.into_iter().map(|(cells, bar)| TableRow { cells, bar: Some(bar / longest), cue: None });
        Self::new(title, columns, rows)
    }

    /// Each row is a moment, the second at which it begins, and what happened.
    fn moments(title: &'static str, rows: impl Iterator<Item = (&'a ReplayMoment, f64, String)>) -> Self {
        let row = |(at, begins, what): (&'a ReplayMoment, f64, String)| {
            let place = format!("{:.0} {:.0} {:.0}", at.position.x, at.position.y, at.position.z);
            let cells = cells![at.player, what, at.map, place, clock(begins), at.file];
            TableRow { cells, bar: None, cue: Some(ViewerCue::new(at, begins)) }
        };
        Self::new(title, &["Player", "What", "Map", "Place", " Time", "File"], rows.map(row))
    }

    fn out_of(self, total: u64) -> Self {
        Self { total: total as usize, ..self }
    }

    fn write(&self, out: &mut String) {
        let headings = self.columns.iter().map(|heading| heading.trim().to_string()).collect();
        let shown = if self.rows.iter().any(|row| row.cue.is_some()) { SHOWN_ROWS } else { 2 * SHOWN_ROWS };
        let rows = self.rows.iter().take(shown).map(|row| row.cells.iter().map(|cell| printable(cell)).collect());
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
        if self.total > shown {
            let _ = writeln!(out, "  and {} more, for which see the page or the JSON", self.total - shown);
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
    pub(super) fn tables(&self) -> Vec<ReportTable<'_>> {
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
        let players = self.players.iter().map(|(name, it)| {
            (cells![name, it.kills, it.team_kills, it.deaths, it.takes, it.returns, it.scores], it.kills as f64)
        });
        let streaks = self.quits_by_streak.iter().map(|(streak, n)| (cells![streak, n], *n as f64));
        let quits = self.quits.iter().filter(|quit| quit.streak > 0).map(|quit| {
            let bot = if quit.bot { " (a bot)" } else { "" };
            (&quit.at, quit.at.at_seconds, format!("left after dying {} in a row{bot}", quit.streak))
        });
        let stuck = self
            .stuck
            .iter()
            .map(|stuck| (&stuck.at, stuck.at.at_seconds, format!("stayed for {:.0} s", stuck.seconds)));
        let highlights = self.highlights.iter().map(|it| (&it.at, it.from_seconds, it.what.clone()));
        let clusters = self.heatmaps.values().flat_map(|heat| (1..).zip(heat.death_clusters()));
        let clusters = clusters
            .map(|(number, it)| (it.at, it.at.at_seconds, format!("#{number}: one of {} deaths here", it.deaths)));
        let tables = [
            ReportTable::ranked("Causes of death", &["Cause", " Deaths", " Share"], causes),
            ReportTable::ranked("Accuracy by weapon", &["Weapon", " Shots", " Hit", " Damage", " Kills"], weapons),
            ReportTable::ranked("Item control", &["Item", " Taken", " Lies for", " Red : blue", "Most by"], items),
            ReportTable::ranked(
                "Players",
                &["Player", " Kills", " Team kills", " Deaths", " Takes", " Returns", " Objectives"],
                players,
            ),
            ReportTable::bars("Losing streaks before a quit", &["Deaths since a kill", " Quits"], streaks.collect()),
            ReportTable::moments("The worst of those", quits),
            ReportTable::moments("Highlights", highlights).out_of(self.highlights_by_kind.values().sum()),
            ReportTable::moments("Death clusters", clusters),
            ReportTable::moments("Where bots got stuck", stuck).out_of(self.times_stuck),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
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
        let copies = if self.copies > 0 { format!("; copies passed over: {}", self.copies) } else { String::new() };
        format!(
            "Replays read: {replays}; cut short: {truncated}; damaged blocks: {damaged_blocks}; unreadable: {unreadable}{copies}"
        )
    }

    /// The names of the replays that the page has links into.
    pub fn cited_files(&self) -> BTreeSet<&str> {
        let rows = self.phases().flat_map(|(_, stats)| stats.tables()).flat_map(|table| table.rows);
        rows.filter_map(|row| Some(row.cue?.file)).collect()
    }

    pub(super) fn comparison_tables(&self) -> Vec<ReportTable<'_>> {
        let changes = self.baseline.as_ref().map_or(Vec::new(), |it| comparison::compare(&it.matches, &self.matches));
        let row = |FigureChange { name, baseline, now, clear, .. }: &FigureChange| {
            let change = if *baseline > 0.0 {
                format!("{:+.0}%", (100.0 * (now / baseline - 1.0)).round() + 0.0)
            } else {
                "new".into()
            };
            cells![
                name,
                format!("{baseline:.1}"),
                format!("{now:.1}"),
                change,
                if *clear { "clear" } else { "may be chance" }
            ]
        };
        let columns = &["Of", " Baseline", " Now", " Change", "Verdict"];
        let groups = changes.chunk_by(|a, b| a.group == b.group);
        groups.map(|group| ReportTable::plain(group[0].group, columns, group.iter().map(row))).collect()
    }

    pub fn text(&self) -> String {
        let mut out = self.summary() + "\n";
        for (phase, stats) in self.phases() {
            let _ = write!(out, "\n{phase}: {}\n", stats.summary());
            stats.tables().iter().for_each(|table| table.write(&mut out));
        }
        if let Some(baseline) = &self.baseline {
            let _ = write!(out, "\nAgainst the baseline: {}\n", baseline.matches.summary());
            self.comparison_tables().iter().for_each(|table| table.write(&mut out));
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
