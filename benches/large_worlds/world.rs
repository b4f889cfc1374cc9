//! A world of 16 km² in 256 sections, each with hills, houses and a long wall. It is baked, and then streamed.

use std::path::PathBuf;

use ringer::level::{Level, LevelBuilder};
use ringer::math::{Angles, Bounds, Rng, Vec2, Vec3};
use ringer::session::{Handle, Session, Settings, SharedLevel};

use crate::field::*;
use crate::measure::*;
use crate::peer;

/// In metres.
const SECTION: f32 = 256.0;
const HOUSES: usize = 8;
/// A section is loaded when a bot is within the first of these distances, and unloaded when none is within the second.
const LOAD_WITHIN: f32 = 120.0;
const UNLOAD_BEYOND: f32 = 160.0;
/// Each of a bot's trips is about this long, and is given up after so many frames.
const TRIP: f32 = 100.0;
const TRIP_FRAMES: usize = 1200;
/// Less than the default, as a host that wants even frames would set.
const REBUILD_BUDGET: u32 = 500;
const PAIRS: usize = 300;

struct World {
    /// Sections along a side.
    across: usize,
    base: SharedLevel,
    folder: tempfile::TempDir,
}

#[derive(Default)]
struct Hour {
    frame_seconds: Vec<f64>,
    /// The greatest in each sixth of it.
    megabytes: Vec<f64>,
    loads: usize,
    trips: [usize; 2],
}

/// `WORLD_SECTIONS` and `WORLD_MINUTES` make a run shorter.
fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

impl World {
    fn count(&self) -> usize {
        self.across * self.across
    }

    fn corner(&self, section: usize) -> Vec2 {
        Vec2::new((section % self.across) as f32, (section / self.across) as f32) * SECTION
    }

    fn bounds(&self, section: usize) -> Bounds {
        Bounds::new(self.corner(section).extend(-20.0) * METRE, (self.corner(section) + SECTION).extend(20.0) * METRE)
    }

    fn add_buildings(&self, builder: &mut LevelBuilder, section: usize) {
        let mut rng = Rng::new(section as u64, 0);
        let corner = self.corner(section);
        // One to a plot, so that none overlap. The wall runs between the plots.
        for plot in 0..HOUSES {
            let plot = Vec2::new((plot % 4) as f32 * 64.0, (plot / 4) as f32 * 128.0);
            add_house(builder, corner + plot + Vec2::new(rng.between(8.0, 40.0), rng.between(12.0, 104.0)), &mut rng);
        }
        let start = rng.between(8.0, 120.0);
        let (from, size) = match rng.chance(0.5) {
            true => (corner + Vec2::new(start, 128.0), Vec2::new(120.0, 0.5)),
            false => (corner + Vec2::new(128.0, start), Vec2::new(0.5, 120.0)),
        };
        add_box(builder, from.extend(-4.0).to_array(), (from + size).extend(6.0).to_array());
    }

    fn solids(&self, section: usize) -> SharedLevel {
        let mut builder = LevelBuilder::new();
        add_hills(&mut builder, self.corner(section), SECTION);
        self.add_buildings(&mut builder, section);
        SharedLevel::new(builder.build().unwrap())
    }

    fn file(&self, section: usize) -> PathBuf {
        self.folder.path().join(section.to_string())
    }

    fn session(&self, rebuild_budget: u32, workers: usize) -> Session {
        Session::with_jobs(
            &self.base,
            soldier(),
            Settings { rebuild_budget, ..Settings::default() },
            Box::new(Threads(workers)),
        )
        .unwrap()
    }

    fn bake(&self) {
        let started = std::time::Instant::now();
        let mut session = self.session(u32::MAX, 2);
        (0..self.count()).for_each(|section| _ = session.load_section(Some(&self.solids(section)), None).unwrap());
        settle(&mut session);
        let built = started.elapsed().as_secs_f64();
        let save = |section: usize| {
            let bytes = session.bake_section(self.bounds(section)).unwrap();
            std::fs::write(self.file(section), &bytes).unwrap();
            bytes.len()
        };
        let stored = megabytes((0..self.count()).map(save).sum());
        println!(
            "A world of {} sections is built in {built:.0} s by two workers, and baked into {stored:.0} MB.",
            self.count()
        );
    }

    fn side(&self) -> f32 {
        self.across as f32 * SECTION
    }

    /// Somewhere on the ground that is loaded, about a trip away.
    fn destination(&self, session: &Session, from: Vec3, rng: &mut Rng) -> Vec3 {
        let draw = |_| {
            let at = from.truncate() / METRE + Angles::new(0.0, rng.between(0.0, 360.0)).heading() * TRIP;
            let at = at.clamp(Vec2::splat(4.0), Vec2::splat(self.side() - 4.0));
            session.overlay().nearest_point(on_hills(at.x, at.y), metres(1.0, 1.0, 0.5)).map(|place| place.point)
        };
        (0..16).find_map(draw).unwrap_or(from)
    }

    /// The first section that should be loaded and is not, or is and should not be.
    fn next_change(&self, players: &[Vec3], loaded: &[Option<Handle>]) -> Option<usize> {
        (0..self.count()).find(|section| {
            let bounds = self.bounds(*section);
            let reach = if loaded[*section].is_some() { UNLOAD_BEYOND } else { LOAD_WITHIN } * METRE;
            players.iter().any(|at| bounds.nearest(*at).distance_squared(*at) < reach * reach)
                != loaded[*section].is_some()
        })
    }

    /// Loads or unloads a section, and gives the seconds that the session took. Making its level and reading its file are
    /// left out, as work for a host's loading thread.
    fn change(&self, session: &mut Session, section: usize, loaded: &mut [Option<Handle>]) -> f64 {
        if let Some(handle) = loaded[section].take() {
            return timed(|| session.remove_section(handle).unwrap()).1;
        }
        let solids = self.solids(section);
        let baked = std::fs::read(self.file(section)).unwrap();
        let (handle, seconds) = timed(|| session.load_section(Some(&solids), Some(&baked)).unwrap());
        loaded[section] = Some(handle);
        seconds
    }

    fn play(&self, frames: usize) -> Hour {
        let mut hour = Hour { frame_seconds: Vec::with_capacity(frames), ..Hour::default() };
        let mut host = Host::new(self.session(REBUILD_BUDGET, 1));
        let mut rng = Rng::new(1, 0);
        // One bot to every four sections.
        let across = self.across / 2;
        let spread = |bot: usize| {
            Vec2::new((bot % across) as f32 + 0.5, (bot / across) as f32 + 0.5) * self.side() / across as f32 + 3.0
        };
        let starts: Vec<Vec3> = (0..across * across).map(spread).map(|at| on_hills(at.x, at.y)).collect();
        let mut loaded = vec![None; self.count()];
        while let Some(section) = self.next_change(&starts, &loaded) {
            self.change(&mut host.session, section, &mut loaded);
            settle(&mut host.session);
        }
        let mut trips: Vec<(Vec3, usize)> =
            starts.iter().map(|start| (self.destination(&host.session, *start, &mut rng), 0)).collect();
        starts.iter().zip(&trips).for_each(|(start, (to, _))| host.add_bot(*start, *to));
        HEAP.reset_peak_usage();
        for frame in 0..frames {
            let players: Vec<Vec3> = (0..starts.len()).map(|bot| host.origin(bot)).collect();
            let change = self.next_change(&players, &loaded);
            hour.loads += usize::from(change.is_some_and(|section| loaded[section].is_none()));
            let streaming = change.map_or(0.0, |section| self.change(&mut host.session, section, &mut loaded));
            hour.frame_seconds.push(streaming + timed(|| host.think()).1);
            host.act();
            for (bot, (to, since)) in trips.iter_mut().enumerate() {
                let has_arrived = host.origin(bot).distance(*to) < 2.0 * METRE;
                if has_arrived || frame - *since > TRIP_FRAMES {
                    hour.trips[usize::from(!has_arrived)] += 1;
                    *to = self.destination(&host.session, host.origin(bot), &mut rng);
                    *since = frame;
                    host.session.send_bot(host.bots[bot], Some(*to)).unwrap();
                }
            }
            if (frame + 1) % (frames / 6) == 0 {
                hour.megabytes.push(megabytes(HEAP.peak_usage()).round());
                HEAP.reset_peak_usage();
            }
        }
        hour
    }

    /// The match repeats exactly, so the lesser of two times for each frame leaves out the machine's own hiccups.
    fn stream(&self) {
        let frames = setting("WORLD_MINUTES", 60) * 60_000 / FRAME_MS as usize;
        let [first, second] = [(); 2].map(|()| self.play(frames));
        assert_eq!((first.trips, first.loads), (second.trips, second.loads));
        let seconds: Vec<f64> = first.frame_seconds.iter().zip(&second.frame_seconds).map(|(a, b)| a.min(*b)).collect();
        let mean = seconds.iter().sum::<f64>() / frames as f64;
        let worst = |seconds: &[f64]| seconds.iter().copied().fold(0.0, f64::max);
        println!(
            "{} bots for {frames} frames: {} sections loaded, {} trips made and {} given up.",
            self.count() / 4,
            first.loads,
            first.trips[0],
            first.trips[1]
        );
        println!("The heap's peak in each sixth of that: {:?} MB.", first.megabytes);
        let [both, single] = [worst(&seconds), worst(&first.frame_seconds)];
        println!(
            "A frame takes {:.3} ms, and the longest {:.2} ms: {:.1} times as long. In one run alone: {:.2} ms.",
            mean * 1e3,
            both * 1e3,
            both / mean,
            single * 1e3
        );
    }

    fn cross(&self, peer: &str) {
        let mut session = self.session(u32::MAX, 1);
        let mut loaded = vec![None; self.count()];
        for section in 0..self.count() {
            self.change(&mut session, section, &mut loaded);
            settle(&mut session);
        }
        let navigation = session.overlay().navigation();
        let polygons = navigation.mesh.polygons.iter().filter(|polygon| !polygon.is_vacant()).count();
        let links = navigation.mesh.usable_links().count();
        println!(
            "All loaded: {:.0} MB, of which {:.0} are navigation; {polygons} polygons and {links} links.",
            megabytes(HEAP.current_usage()),
            megabytes(navigation.bytes())
        );
        let mut rng = Rng::new(3, 0);
        let mut place = || loop {
            let at = on_hills(rng.between(2.0, self.side() - 2.0), rng.between(2.0, self.side() - 2.0));
            if let Some(place) = session.overlay().nearest_point(at, metres(0.1, 0.1, 0.3)) {
                break place.point;
            }
        };
        let all = std::iter::repeat_with(|| [place(), place()]);
        let pairs: Vec<[Vec3; 2]> =
            all.filter(|[from, to]| from.distance(*to) > 0.5 * self.side() * METRE).take(PAIRS).collect();
        let ours = find_paths(session.overlay(), &pairs);
        drop(session);
        let mut mesh = hills_mesh(self.side());
        let mut buildings = LevelBuilder::new();
        (0..self.count()).for_each(|section| self.add_buildings(&mut buildings, section));
        add_faces(&buildings.build().unwrap(), &mut mesh);
        let theirs = peer::paths(peer, &mesh.0, &mesh.1, &pairs_for_peer(&pairs));
        let (joined, [our_time, their_time], length) = compare(&ours, &theirs.routes);
        let found = ours.iter().filter(|route| route.length.is_some()).count();
        println!(
            "Recast builds it in {:.0} s of processor time, with {} polygons.",
            theirs.build_seconds, theirs.polygons
        );
        println!(
            "Paths over half its width, each a first query: {our_time:.0} µs to Detour's {their_time:.0}, {:.1} times as fast.",
            their_time / our_time
        );
        println!("Of {PAIRS} pairs Ringer joins {found}, and both {joined}; its paths are {length:.3} as long.");
    }
}

/// A level must have a solid, so the world's own has a slab under its first corner.
fn base() -> Level {
    let mut builder = LevelBuilder::new();
    add_box(&mut builder, [1.0, 1.0, -9.0], [2.0, 2.0, -8.0]);
    add_spawn(&mut builder, on_hills(4.0, 4.0));
    builder.build().unwrap()
}

pub fn run(peer: &str) {
    let world = World {
        across: setting("WORLD_SECTIONS", 16),
        base: SharedLevel::new(base()),
        folder: tempfile::tempdir().unwrap(),
    };
    world.bake();
    world.stream();
    world.cross(peer);
}
