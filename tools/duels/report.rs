//! Prints figures. In every pair of them, Ringer's come first.

use std::collections::BTreeMap;

use serde_json::json;

use crate::figures::{Figures, Ratio};
use crate::options::Mode;

/// What `docs/tuning.md` asks of a match command.
pub fn print_json(mode: Mode, matches: &[[Figures; 2]]) {
    let [ours, theirs] = Figures::totals(matches);
    let score = |side: &Figures| if mode == Mode::Ctf { side.captures } else { side.kill_count() };
    let accuracy: BTreeMap<_, _> = ours.accuracy.iter().map(|(weapon, it)| (weapon, [it.part, it.whole])).collect();
    println!("{}", json!({ "score": score(&ours), "rival_score": score(&theirs), "accuracy": accuracy }));
}

pub fn print_heading() {
    println!("{:16}{:>7}{:>7}{:>10}{:>12}{:>8}", "map", "kills", "deaths", "own fault", "captures", "share");
}

/// The kill share, with the standard error of a ratio estimator. It is taken over matches and not over kills, since one
/// kill leads to the next.
fn describe_share(matches: &[[Figures; 2]]) -> String {
    let kills: Vec<_> = matches.iter().map(|sides| sides.each_ref().map(|it| f64::from(it.kill_count()))).collect();
    let all: f64 = kills.iter().flatten().sum();
    let share = kills.iter().map(|[ours, _]| ours).sum::<f64>() / all;
    let squares: f64 = kills.iter().map(|[ours, theirs]| (ours - share * (ours + theirs)).powi(2)).sum();
    let count = kills.len() as f64;
    match () {
        () if all == 0.0 => format!("{:>8}", "-"),
        () if kills.len() == 1 => format!("{:7.1}%", 100.0 * share),
        () => format!("{:7.1}% ± {:.1}", 100.0 * share, 100.0 * (squares * count / (count - 1.0)).sqrt() / all),
    }
}

pub fn print_row(name: &str, matches: &[[Figures; 2]]) {
    let [ours, theirs] = Figures::totals(matches);
    let own_faults: u32 = ours.own_faults.values().sum();
    let captures = format!("{} to {}", ours.captures, theirs.captures);
    let share = describe_share(matches);
    println!("{name:16}{:7}{:7}{own_faults:10}{captures:>12}{share}", ours.kill_count(), theirs.kill_count());
}

fn describe_ratio(Ratio { part, whole }: Ratio) -> String {
    if whole == 0 {
        "-".into()
    } else {
        format!("{part} of {whole}, {:.1}%", 100.0 * f64::from(part) / f64::from(whole))
    }
}

fn describe_first_hits(side: &Figures) -> String {
    let mut times = side.first_hits_ms.clone();
    times.sort_unstable();
    let percentile = |percent| times[(times.len() - 1) * percent / 100];
    if times.is_empty() { "-".into() } else { format!("{} and {}, of {}", percentile(5), percentile(50), times.len()) }
}

fn describe_causes(causes: &BTreeMap<String, u32>) -> String {
    causes.iter().map(|(cause, count)| format!("{cause} {count}")).collect::<Vec<_>>().join(", ")
}

pub fn print_sides(matches: &[[Figures; 2]]) {
    let [ours, theirs] = Figures::totals(matches);
    let row = |title: &str, describe: &dyn Fn(&Figures) -> String| {
        println!("{title:34}{:26}{}", describe(&ours), describe(&theirs));
    };
    println!("\n{:34}{:26}rival", "", "Ringer");
    row("kills", &|side| side.kill_count().to_string());
    row("captures", &|side| side.captures.to_string());
    for weapon in ["railgun", "lightning", "machinegun"] {
        row(&format!("{weapon} hits"), &|side| describe_ratio(side.accuracy.get(weapon).copied().unwrap_or_default()));
    }
    row("ms to a first hit, p5 and median", &describe_first_hits);
    row("rockets a minute, each player", &|side| format!("{:.1}", f64::from(side.blind_rockets.whole) / side.minutes));
    row("rockets with no enemy in sight", &|side| describe_ratio(side.blind_rockets));
    row("those that did damage", &|side| {
        describe_ratio(Ratio { part: side.blind_hits, whole: side.blind_rockets.part })
    });
    row("flag grabs with a team-mate near", &|side| describe_ratio(side.escorted_grabs));
    println!("\nkills: {}", describe_causes(&ours.kills));
    println!("deaths: {}", describe_causes(&theirs.kills));
    println!("own fault: {}", describe_causes(&ours.own_faults));
}
