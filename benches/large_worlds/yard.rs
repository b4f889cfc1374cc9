//! Crates in a yard, beside Detour's tile cache.

use ringer::math::{Bounds, Rng, Vec2, Vec3};
use ringer::session::{Handle, Session, Settings, SharedLevel};

use crate::field::*;
use crate::measure::*;
use crate::peer::{self, Point};

const SIDE: f32 = 128.0;
const LAYOUTS: u64 = 10;
const PAIRS: usize = 300;
const FRAMES: usize = 200;

struct Yard<'a> {
    peer: &'a str,
    level: SharedLevel,
    mesh: (Vec<Point>, Vec<[u32; 3]>),
}

fn crates(count: usize, seed: u64) -> Vec<Bounds> {
    let mut rng = Rng::new(seed, count as u64);
    (0..count).map(|_| random_crate(SIDE, &mut rng)).collect()
}

fn for_tile_cache(bounds: Bounds) -> peer::Obstacle {
    [bounds.min, bounds.max].map(for_peer)
}

/// Whether a soldier fits from corner to corner, by a flood fill of a grid of 5 cm that owes nothing to the library.
fn has_a_way(crates: &[Bounds]) -> bool {
    const PER_METRE: f32 = 20.0;
    let count = (SIDE * PER_METRE) as usize;
    let mut closed = vec![false; count * count];
    let boxes = crates.iter().map(|it| [it.min, it.max].map(|corner| corner.truncate() / METRE));
    for [min, max] in boxes.chain(pillars(SIDE).map(|corner| [corner, corner + 4.0])) {
        let span = |axis: usize| {
            ((min[axis] - 0.4) * PER_METRE).ceil() as usize..(((max[axis] + 0.4) * PER_METRE) as usize + 1).min(count)
        };
        span(1).for_each(|y| closed[y * count..][span(0)].fill(true));
    }
    let at = |metres: f32| (metres * PER_METRE) as usize * (count + 1);
    let mut open = vec![at(2.0)];
    while let Some(index) = open.pop() {
        if !std::mem::replace(&mut closed[index], true) {
            let sides = [
                (index % count > 0, -1),
                (index % count < count - 1, 1),
                (index >= count, -(count as isize)),
                (index < count * (count - 1), count as isize),
            ];
            open.extend(
                sides.into_iter().filter(|(inside, _)| *inside).map(|(_, offset)| index.wrapping_add_signed(offset)),
            );
        }
        if index == at(SIDE - 2.0) {
            return true;
        }
    }
    false
}

impl Yard<'_> {
    fn session(&self, crates: &[Bounds], rebuild_budget: u32) -> (Session, Vec<Handle>) {
        let mut session =
            Session::new(&self.level, soldier(), Settings { rebuild_budget, ..Settings::default() }).unwrap();
        let handles = crates.iter().map(|bounds| session.add_obstacle(*bounds).unwrap()).collect();
        (session, handles)
    }

    /// The bot is sent in the frame in which the crates are added.
    fn arrives(&self, crates: &[Bounds]) -> bool {
        let mut host = Host::new(self.session(crates, Settings::default().rebuild_budget).0);
        let goal = metres(SIDE - 2.0, SIDE - 2.0, WAIST);
        host.add_bot(metres(2.0, 2.0, WAIST + 0.01), goal);
        host.play_until_at(goal, 180.0, |_| {}).is_some()
    }

    fn paths(&self, count: usize) {
        let layouts: Vec<Vec<Bounds>> = (1..=LAYOUTS).map(|seed| crates(count, seed)).collect();
        let open: Vec<_> = layouts.iter().filter(|crates| has_a_way(crates)).collect();
        let arrived = open.iter().filter(|crates| self.arrives(crates)).count();
        let (mut session, _) = self.session(&layouts[0], u32::MAX);
        settle(&mut session);
        let mut place = || session.random_position(None).unwrap().unwrap();
        let pairs: Vec<[Vec3; 2]> = (0..PAIRS).map(|_| [place(), place()]).collect();
        let obstacles: Vec<_> = layouts[0].iter().copied().map(for_tile_cache).collect();
        let theirs = peer::yard(self.peer, &self.mesh.0, &self.mesh.1, &obstacles, &[], &pairs_for_peer(&pairs));
        let passes = (0..3).map(|_| compare(&find_paths(session.overlay(), &pairs), &theirs.routes));
        let found = find_paths(session.overlay(), &pairs).iter().filter(|route| route.length.is_some()).count();
        let (joined, [ours, _], length) = passes.min_by(|a, b| a.1[0].total_cmp(&b.1[0])).unwrap();
        println!(
            "| {count} | {arrived} of {} | {ours:.1} / {:.1} | {found} / {joined} | {length:.3} |",
            open.len(),
            theirs.path_ns / 1e3
        );
    }

    /// `chosen` gives the crates that move in a frame, by up to `reach` metres along each axis. The budget is unlimited, so each frame does all its work.
    fn updates(&self, name: &str, reach: f32, chosen: impl Fn(usize) -> std::ops::Range<usize>) {
        let first = crates(1000, 1);
        let mut now = first.clone();
        let mut rng = Rng::new(2, 0);
        let mut moved = |index: usize| {
            let step = Vec2::new(rng.between(-reach, reach), rng.between(-reach, reach));
            now[index] = now[index].moved(step.extend(0.0) * METRE);
            (index, now[index])
        };
        let frames: Vec<Vec<(usize, Bounds)>> =
            (0..FRAMES).map(|frame| chosen(frame).map(&mut moved).collect()).collect();
        let (mut session, handles) = self.session(&first, u32::MAX);
        (0..30).for_each(|_| session.step());
        let ((), seconds) = timed(|| {
            for frame in &frames {
                frame.iter().for_each(|(index, bounds)| session.move_obstacle(handles[*index], *bounds).unwrap());
                session.step();
            }
        });
        let obstacles: Vec<_> = first.into_iter().map(for_tile_cache).collect();
        let frames: Vec<Vec<_>> = frames
            .iter()
            .map(|frame| frame.iter().map(|(index, it)| (*index, for_tile_cache(*it))).collect())
            .collect();
        let theirs = peer::yard(self.peer, &self.mesh.0, &self.mesh.1, &obstacles, &frames, &[]);
        println!("| {name} | {:.3} | {:.3} |", seconds * 1e3 / FRAMES as f64, theirs.mean_update_seconds * 1e3);
    }
}

pub fn run(peer: &str) {
    let level = pillared_yard(SIDE);
    let mut mesh = Default::default();
    add_faces(&level, &mut mesh);
    let yard = Yard { peer, level: SharedLevel::new(level), mesh };
    println!(
        "| Crates | The bot arrives, of the layouts with a way | Path µs, Ringer / Detour | Pairs joined by Ringer / both | Length |\n|---|---|---|---|---|"
    );
    [20, 40, 200, 1000, 2000].into_iter().for_each(|count| yard.paths(count));
    println!("\n| Of 1,000 crates, in each frame | Ringer's ms | The tile cache's ms |\n|---|---|---|");
    yard.updates("The same 20 move", 0.25, |_| 0..20);
    let in_turn = |frame: usize| frame % 50 * 20..frame % 50 * 20 + 20;
    yard.updates("Another 20 are nudged, and then rest", 0.25, in_turn);
    yard.updates("Another 20 are put up to 8 m away", 8.0, in_turn);
}
