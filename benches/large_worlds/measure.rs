//! Clocks, the heap, and timed paths.

use bumpalo::Bump;
use cpu_time::ThreadTime;
use ringer::level::{Contents, Level};
use ringer::math::Vec3;
use ringer::nav::{Overlay, Path, PathBudget, PathQuery, PathRequest, PathState, Router};

use crate::field::{METRE, WAIST};
use crate::peer::{Pair, Point, Route};

#[global_allocator]
pub static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

pub fn megabytes(bytes: usize) -> f64 {
    bytes as f64 / 1e6
}

/// With this thread's processor time, in seconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = ThreadTime::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Finds each path once, in turn. A query locates both ends, routes, and straightens the path.
pub fn find_paths(overlay: &Overlay, pairs: &[[Vec3; 2]]) -> Vec<Route> {
    let mut router = Router::new(overlay.navigation());
    let mut budget = PathBudget::new(2048, usize::MAX);
    let mut scratch = Bump::new();
    let mut path = Path::with_capacity(64);
    let find = |&[from, to]: &[Vec3; 2]| {
        let started = std::time::Instant::now();
        scratch.reset();
        budget.grant(i64::MAX / 2);
        path.ask(PathQuery { request: PathRequest { from, to, ..Default::default() }, ..Default::default() });
        router.serve(overlay, &scratch, &mut budget, &mut path);
        let nanoseconds = started.elapsed().as_nanos() as f64;
        Route { length: (path.state == PathState::Valid).then(|| f64::from(path.length() / METRE)), nanoseconds }
    };
    pairs.iter().map(find).collect()
}

/// Over the pairs that both sides join: how many, each side's mean microseconds, and the ratio of their total lengths.
pub fn compare(ours: &[Route], theirs: &[Route]) -> (usize, [f64; 2], f64) {
    let both: Vec<_> =
        ours.iter().zip(theirs).filter(|(a, b)| a.length.and(b.length).is_some()).map(|(a, b)| [a, b]).collect();
    let total = |side: usize, of: fn(&Route) -> f64| both.iter().map(|pair| of(pair[side])).sum::<f64>();
    let length = |side| total(side, |route| route.length.unwrap_or(0.0));
    (
        both.len(),
        [0, 1].map(|side| total(side, |route| route.nanoseconds) / 1e3 / both.len() as f64),
        length(0) / length(1),
    )
}

pub fn for_peer(point: Vec3) -> Point {
    (point / METRE).to_array()
}

pub fn pairs_for_peer(pairs: &[[Vec3; 2]]) -> Vec<Pair> {
    pairs.iter().map(|pair| pair.map(|end| for_peer(end - Vec3::Z * WAIST * METRE))).collect()
}

/// Appends a level's faces to a mesh in metres.
pub fn add_faces(level: &Level, (vertices, triangles): &mut (Vec<Point>, Vec<[u32; 3]>)) {
    for corners in level.triangles(Contents::SOLID) {
        let first = vertices.len() as u32;
        vertices.extend(corners.map(for_peer));
        triangles.push([first, first + 1, first + 2]);
    }
}

/// A square of the hills as a mesh in metres, as a height field would cut it.
pub fn hills_mesh(side: f32) -> (Vec<Point>, Vec<[u32; 3]>) {
    let count = (side / crate::field::SAMPLE) as u32 + 1;
    let sample = |index: u32| [index % count, index / count].map(|at| at as f32 * crate::field::SAMPLE);
    let vertices = (0..count * count).map(sample).map(|[x, y]| [x, y, crate::field::height(x, y)]);
    let squares = (0..count * (count - 1)).filter(|first| first % count < count - 1);
    let halves = |first: u32| [[first, first + 1, first + count + 1], [first, first + count + 1, first + count]];
    (vertices.collect(), squares.flat_map(halves).collect())
}
