//! Whole builds: a square kilometre of hills, and towers.

use std::time::Instant;

use ringer::jobs::{Jobs, SingleThread};
use ringer::level::{Contents, LevelBuilder};
use ringer::math::Vec3;
use ringer::session::{Session, Settings, SharedLevel};

use crate::field::*;
use crate::measure::*;
use crate::peer;

/// Each time is the best of this many.
const ROUNDS: usize = 3;

fn best(mut seconds: impl FnMut() -> f64) -> f64 {
    (0..ROUNDS).map(|_| seconds()).fold(f64::INFINITY, f64::min)
}

pub fn square_kilometre(peer: &str) {
    let (points, triangles) = hills_mesh(1024.0);
    let theirs = (0..ROUNDS)
        .map(|_| peer::build(peer, &points, &triangles))
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .unwrap();
    let vertices: Vec<Vec3> = points.into_iter().map(|point| Vec3::from(point) * METRE).collect();
    let start = on_hills(500.0, 500.0);
    let level = || {
        let mut builder = LevelBuilder::new();
        builder.add_mesh(&vertices, &triangles, Contents::SOLID).unwrap();
        add_spawn(&mut builder, start);
        SharedLevel::new(builder.build().unwrap())
    };
    let build = |jobs: &dyn Jobs| {
        let started = Instant::now();
        let level = level();
        let navigation = level.navigation_by(jobs, &soldier()).unwrap();
        (started.elapsed().as_secs_f64(), level, navigation)
    };
    HEAP.reset_peak_usage();
    let (_, built, navigation) = build(&SingleThread);
    let peak = megabytes(HEAP.peak_usage());
    let stored = megabytes(navigation.to_bytes(built.world().level()).len());
    let polygons = navigation.mesh.polygons.len();
    drop((built, navigation));
    let one = best(|| build(&SingleThread).0);
    let two = best(|| build(&Threads(2)).0);
    let first_move = best(|| {
        let started = Instant::now();
        let mut host = Host::new(
            Session::starting_early(&level(), soldier(), Settings::default(), Box::new(SingleThread)).unwrap(),
        );
        host.add_bot(start, on_hills(1000.0, 1000.0));
        while (host.origin(0) - start).truncate().length() < 0.1 * METRE {
            host.think();
            host.act();
        }
        started.elapsed().as_secs_f64()
    });
    println!("| A square kilometre | Seconds | Peak MB | Stored MB | Polygons |\n|---|---|---|---|---|");
    println!("| Ringer | {one:.2} | {peak:.0} | {stored:.1} | {polygons} |");
    println!(
        "| Recast | {:.2} | {:.0} | {:.1} | {} |",
        theirs.seconds, theirs.peak_mb, theirs.stored_mb, theirs.polygons
    );
    println!("\nTwo workers: {two:.2} s, {:.2} times as fast.", one / two);
    println!(
        "The first bot moves after {:.0} ms, {:.3} of the whole build's time.",
        first_move * 1e3,
        first_move / one
    );
}

pub fn towers() {
    let seconds = [20, 200].map(|storeys| {
        let level = tower(storeys);
        best(|| timed(|| SharedLevel::new(level.clone()).navigation(&soldier()).unwrap()).1)
    });
    println!(
        "Towers of 20 and 200 storeys: {:.3} and {:.3} s, {:.1} times as long.",
        seconds[0],
        seconds[1],
        seconds[1] / seconds[0]
    );
}
