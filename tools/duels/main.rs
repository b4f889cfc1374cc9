//! Seeded matches between two sides on the real server, in both slot orders. `make duels ARGS=--help` runs it.
//! With `--json` it is also the match command that `make tune` uses for that server.

mod figures;
mod options;
mod report;
mod server_match;
#[allow(dead_code)]
#[path = "../../tests/server/support/mod.rs"]
mod support;
mod watcher;

use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Result;
use clap::Parser;
use figures::Figures;
use options::Options;
use server_match::ServerMatch;

/// Each match's figures, in the matches' order.
fn play_all(matches: &[ServerMatch], jobs: usize) -> Result<Vec<[Figures; 2]>> {
    let mut results: Vec<_> = matches.iter().map(|_| None).collect();
    let waiting = Mutex::new(matches.iter().zip(&mut results));
    let next = || waiting.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..jobs.min(matches.len()) {
            scope.spawn(|| std::iter::from_fn(next).for_each(|(game, result)| *result = Some(game.play())));
        }
    });
    results.into_iter().flatten().collect()
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("duels: {error:#}");
    ExitCode::FAILURE
}

fn run(options: &Options) -> Result<()> {
    let maps = options.maps()?;
    let matches: Vec<_> =
        maps.iter().flat_map(|map| options.seeds.iter().map(|&seed| ServerMatch { options, map, seed })).collect();
    if options.json {
        report::print_json(options.mode, &play_all(&matches, options.jobs.get())?);
        return Ok(());
    }
    report::print_heading();
    let mut all = Vec::new();
    for on_map in matches.chunks(options.seeds.len()) {
        let results = play_all(on_map, options.jobs.get())?;
        report::print_row(&on_map[0].map.name, &results);
        all.extend(results);
    }
    report::print_row("all", &all);
    report::print_sides(&all);
    Ok(())
}
