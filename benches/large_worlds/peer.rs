//! Hands jobs to `recast_tiles.cpp`, and reads back what it measured, in processor time.
//!
//! Everything is in metres with Z up. Ground is wound anticlockwise from above, and a path's ends are at the feet.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::process::{Command, Stdio};

pub type Point = [f32; 3];
/// A path's start and end.
pub type Pair = [Point; 2];
/// An axis-aligned box's least and greatest corners.
pub type Obstacle = [Point; 2];

pub struct Build {
    pub seconds: f64,
    /// The whole process's resident memory, with the mesh that it was given.
    pub peak_mb: f64,
    pub stored_mb: f64,
    pub polygons: usize,
}

pub struct Route {
    /// `None` if the path falls short of its end.
    pub length: Option<f64>,
    /// The best of three passes over all the pairs.
    pub nanoseconds: f64,
}

pub struct Paths {
    /// Summed over the threads.
    pub build_seconds: f64,
    pub polygons: usize,
    pub routes: Vec<Route>,
}

pub struct Yard {
    /// For one frame; 0 if there are none.
    pub mean_update_seconds: f64,
    /// The mean over the pairs that are joined, since a search that fails visits all that it can; 0 if none is.
    pub path_ns: f64,
    /// Among the obstacles as they were before the first frame.
    pub routes: Vec<Route>,
}

/// The bytes for the program's standard input.
struct Job(Vec<u8>);

impl Job {
    fn new(vertices: &[Point], triangles: &[[u32; 3]]) -> Self {
        let mut job = Self(Vec::with_capacity(8 + size_of_val(vertices) + size_of_val(triangles)));
        job.list(vertices, Self::point);
        job.list(triangles, |job, triangle| triangle.iter().for_each(|index| job.word(*index)));
        job
    }

    fn word(&mut self, word: u32) {
        self.0.extend(word.to_ne_bytes());
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.word(items.len().try_into().unwrap());
        items.iter().for_each(|item| write(self, item));
    }

    /// Recast has Y up. Rotating the axes keeps the winding, and each box's least corner.
    fn point(&mut self, &[x, y, z]: &Point) {
        [y, z, x].iter().for_each(|coordinate| self.word(coordinate.to_bits()));
    }

    fn two_points(&mut self, points: &[Point; 2]) {
        points.iter().for_each(|point| self.point(point));
    }

    fn run(self, program: &str, arguments: &[&str]) -> Vec<f64> {
        let started = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let written = child.stdin.take().unwrap().write_all(&self.0);
        drop(self);
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && written.is_ok(), "{program} failed");
        String::from_utf8(output.stdout).unwrap().split_whitespace().map(|it| it.parse().unwrap()).collect()
    }
}

fn routes(numbers: &[f64]) -> Vec<Route> {
    let route = |&[length, nanoseconds]: &[f64; 2]| Route { length: (length >= 0.0).then_some(length), nanoseconds };
    numbers.as_chunks().0.iter().map(route).collect()
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |sum, number| sum + number) / numbers.len().max(1) as f64
}

/// Builds tiles of 32 m on one thread.
pub fn build(program: &str, vertices: &[Point], triangles: &[[u32; 3]]) -> Build {
    let [seconds, peak, stored, polygons] = Job::new(vertices, triangles).run(program, &["build"]).try_into().unwrap();
    Build { seconds, peak_mb: peak / 1e6, stored_mb: stored / 1e6, polygons: polygons as usize }
}

/// Builds tiles of 64 m on every core, and finds paths. The tiles are kept beside the program for the next run.
pub fn paths(program: &str, vertices: &[Point], triangles: &[[u32; 3]], pairs: &[Pair]) -> Paths {
    let mut job = Job::new(vertices, triangles);
    let mut hasher = DefaultHasher::new();
    job.0.hash(&mut hasher);
    // The program holds the build's settings.
    std::fs::read(program).unwrap_or_else(|error| panic!("cannot read {program}: {error}")).hash(&mut hasher);
    job.list(pairs, Job::two_points);
    let numbers = job.run(program, &["paths", &format!("{program}-{:016x}.tiles", hasher.finish())]);
    let (&[build_seconds, polygons], rest) = numbers.split_first_chunk().unwrap();
    Paths { build_seconds, polygons: polygons as usize, routes: routes(rest) }
}

/// Finds paths among obstacles in Detour's tile cache. Then each frame moves some of them, by their indices.
pub fn yard(
    program: &str,
    vertices: &[Point],
    triangles: &[[u32; 3]],
    obstacles: &[Obstacle],
    frames: &[Vec<(usize, Obstacle)>],
    pairs: &[Pair],
) -> Yard {
    let mut job = Job::new(vertices, triangles);
    job.list(pairs, Job::two_points);
    job.list(obstacles, Job::two_points);
    job.list(frames, |job, frame| {
        job.list(frame, |job, (index, obstacle)| {
            job.word(*index as u32);
            job.two_points(obstacle);
        });
    });
    let numbers = job.run(program, &["yard"]);
    let (of_pairs, updates) = numbers.split_at(2 * pairs.len());
    let routes = routes(of_pairs);
    let joined: Vec<f64> = routes.iter().filter(|it| it.length.is_some()).map(|it| it.nanoseconds).collect();
    Yard { mean_update_seconds: mean(updates), path_ns: mean(&joined), routes }
}
