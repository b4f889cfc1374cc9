//! Navigation beside Recast and Detour, on the same level, links and pairs of points; and how a build scales.
//! Given the peer's program and then installed maps' names or `.bsp` files, it does the first; given nothing, the second.

#[path = "../../tests/server/support/maps.rs"]
mod maps;
mod peer;
mod rooms;

use std::hint::black_box;
use std::sync::Arc;

use bumpalo::Bump;
use cpu_time::ProcessTime;
use ringer::collision::World;
use ringer::level::Level;
use ringer::math::{Rng, Vec3};
use ringer::nav::{
    NavBuilder, Navigation, Overlay, Path, PathBudget, PathQuery, PathRequest, PathState, Profile, Router, SurfaceKind,
    Travel,
};
use ringer::rules::Rules;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const PAIRS: usize = 2000;
/// Each timing is of processor time, and the best of this many, so that other work on the machine counts least.
const QUERY_ROUNDS: usize = 25;
/// Our rounds are over ten times shorter. So few of them would all fall within one disturbance, where Detour's do not.
const OUR_QUERY_ROUNDS: usize = 10 * QUERY_ROUNDS;
const BUILD_ROUNDS: usize = 2;

/// What either library measured on a level.
struct Measurement {
    build_ms: f64,
    query_ns: f64,
    polygons: usize,
    /// For each pair; `None` where there is no whole path.
    routes: Vec<Option<Route>>,
}

#[derive(Clone, Copy)]
struct Route {
    /// Without the legs through teleporters.
    length: f64,
    teleports: bool,
}

fn best_seconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let mut time = |_| {
        let started = ProcessTime::now();
        work();
        started.elapsed().as_secs_f64()
    };
    (0..rounds).map(&mut time).fold(f64::INFINITY, f64::min)
}

/// The time includes the collision tree, since Recast starts from bare triangles too.
fn build(level: &Level) -> (Arc<Navigation>, f64) {
    let profile = Profile::new(level, &Rules::openarena());
    let mut built = None;
    let seconds = best_seconds(BUILD_ROUNDS, || {
        built = None;
        built = Some(
            NavBuilder::new(&Arc::new(World::new(level.clone())), &profile)
                .finish(&ringer::jobs::SingleThread)
                .unwrap(),
        );
    });
    (Arc::new(built.unwrap()), seconds * 1000.0)
}

fn choose_pairs(overlay: &Overlay) -> Vec<[Vec3; 2]> {
    let mut rng = Rng::new(1, 0);
    let places = std::iter::repeat_with(|| overlay.try_random_place(&mut rng)).take(1000 * PAIRS).flatten();
    let points: Vec<Vec3> = places.map(|place| place.point).take(2 * PAIRS).collect();
    assert!(!points.is_empty(), "the level has nowhere to stand");
    points.as_chunks().0.to_vec()
}

/// To Detour a link is one straight leg from floor to floor, or nothing if it teleports. So the step into a pad, and
/// the walk from a switch to its door, count on neither side.
fn length_as_the_peer_sees_it(navigation: &Navigation, path: &Path) -> f64 {
    let Some(mut from) = path.waypoints().first().map(|start| start.position) else { return 0.0 };
    let mut length = 0.0;
    let mut teleports = false;
    let mut door = None;
    for leg in path.waypoints().windows(2) {
        let link = leg[0].link.map(|id| navigation.mesh.link(id));
        let to = leg[1].position;
        door = door.or(link.filter(|link| link.works_switch()).map(|link| link.to)).filter(|door| *door != to);
        teleports |= leg[0].travel == Travel::Teleport;
        if door.is_none() && link.is_none_or(|link| link.reaches == SurfaceKind::Floor) {
            length += if teleports { 0.0 } else { f64::from(from.distance(to)) };
            from = to;
            teleports = false;
        }
    }
    length
}

/// A query locates both ends, routes, and straightens the path.
fn query(overlay: &Overlay, pairs: &[[Vec3; 2]], rounds: usize) -> (Vec<Option<Route>>, f64) {
    let mut router = Router::new(overlay.navigation());
    let mut budget = PathBudget::new(2048, usize::MAX);
    let mut scratch = Bump::new();
    let mut path = Path::with_capacity(64);
    let mut find = |&[from, to]: &[Vec3; 2], path: &mut Path| {
        scratch.reset();
        budget.grant(i64::MAX / 2);
        path.ask(PathQuery { request: PathRequest { from, to, ..Default::default() }, ..Default::default() });
        router.serve(overlay, &scratch, &mut budget, path);
    };
    let seconds = best_seconds(rounds, || pairs.iter().for_each(|pair| find(pair, black_box(&mut path))));
    let routes = pairs.iter().map(|pair| {
        find(pair, &mut path);
        let teleports = path.waypoints().iter().any(|waypoint| waypoint.travel == Travel::Teleport);
        (path.state == PathState::Valid)
            .then(|| Route { length: length_as_the_peer_sees_it(overlay.navigation(), &path), teleports })
    });
    (routes.collect(), seconds * 1e9 / pairs.len() as f64)
}

/// The ratio of the total lengths, over the pairs that both sides joined and that `counts` accepts.
fn length_ratio(ours: &Measurement, theirs: &Measurement, counts: impl Fn(Route) -> bool) -> (f64, usize) {
    let both = ours.routes.iter().zip(&theirs.routes).filter_map(|(a, b)| a.zip(*b));
    let kept: Vec<_> = both.filter(|(a, b)| counts(*a) && counts(*b)).collect();
    (kept.iter().map(|(a, _)| a.length).sum::<f64>() / kept.iter().map(|(_, b)| b.length).sum::<f64>(), kept.len())
}

fn compare(peer_program: &str, names: &[String]) {
    println!(
        "| Map | Polygons, ours / Recast | Build ms | Query ns | Speed-up | Pairs joined | Length | No teleporter |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut our_total = 0.0;
    let mut their_total = 0.0;
    for name in names {
        let bytes = if name.ends_with(".bsp") { std::fs::read(name).unwrap() } else { maps::bytes(name) };
        let level = Level::from_bsp(&bytes).unwrap();
        let (navigation, build_ms) = build(&level);
        let overlay = Overlay::new(navigation.clone());
        let pairs = choose_pairs(&overlay);
        let theirs = peer::run(peer_program, &level, &navigation, &pairs);
        // Both sides are timed on the pairs that Detour joins.
        let timed: Vec<_> = pairs.iter().zip(&theirs.routes).filter_map(|(pair, route)| route.map(|_| *pair)).collect();
        let routes = query(&overlay, &pairs, 1).0;
        let query_ns = query(&overlay, &timed, OUR_QUERY_ROUNDS).1;
        let ours = Measurement { build_ms, query_ns, polygons: navigation.mesh.polygons.len(), routes };

        let joined = |side: &Measurement| side.routes.iter().flatten().count();
        let all = length_ratio(&ours, &theirs, |_| true);
        let walked = length_ratio(&ours, &theirs, |it| !it.teleports);
        print!("| {name} | {} / {} | {:.0} / {:.0} ", ours.polygons, theirs.polygons, ours.build_ms, theirs.build_ms);
        print!("| {:.0} / {:.0} | {:.1} ", ours.query_ns, theirs.query_ns, theirs.query_ns / ours.query_ns);
        println!("| {} / {} | {:.3} | {:.3} ({} pairs) |", joined(&ours), joined(&theirs), all.0, walked.0, walked.1);
        our_total += ours.build_ms;
        their_total += theirs.build_ms;
    }
    println!("\nAll builds: {our_total:.0} ms, {:.2} of Recast's {their_total:.0} ms.\n", our_total / their_total);
}

fn scale() {
    const MEGABYTE: f64 = (1 << 20) as f64;
    println!("| Rooms | Polygons | Links | Build ms | Peak MB | Kept MB | First query ns | Again ns |");
    println!("|---|---|---|---|---|---|---|---|");
    // A usual level, and ten times that.
    for side in [6, 19] {
        let level = rooms::level(side);
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let (navigation, build_ms) = build(&level);
        let [peak, kept] = [HEAP.peak_usage(), HEAP.current_usage()].map(|bytes| (bytes - before) as f64 / MEGABYTE);
        let overlay = Overlay::new(navigation.clone());
        let pairs = &choose_pairs(&overlay)[..PAIRS / 20];
        // The first query for a goal may have to compute its flow field.
        let [first_ns, query_ns] = [1, QUERY_ROUNDS].map(|rounds| query(&overlay, pairs, rounds).1);
        let rooms = side * side;
        let polygons = navigation.mesh.polygons.len();
        let links = navigation.mesh.links.len();
        println!(
            "| {rooms} | {polygons} | {links} | {build_ms:.0} | {peak:.1} | {kept:.1} | {first_ns:.0} | {query_ns:.0} |"
        );
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    match arguments.split_first() {
        Some((peer_program, names)) => compare(peer_program, names),
        None => scale(),
    }
}
