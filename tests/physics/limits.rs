//! Past each limit of `docs/limits.md` the refusal names it, and has taken little memory.

use std::io::Write;

use ringer::collision::World;
use ringer::frame::{Item, Objective, Snapshot};
use ringer::level::{Contents, Level, LevelBuilder, MAX_ENTITIES, MAX_FILE, MAX_SOLIDS, Spawn};
use ringer::lobby::read_roster;
use ringer::math::{Axes, Bounds, Vec2, Vec3};
use ringer::replay::Replay;
use ringer::rules::Rules;
use ringer::session::{ChatScope, Session, Settings, SharedLevel, verify};

use crate::gltf_file::GltfFile;
use crate::levels::{solid, v};
use crate::map_file::MapFile;
use crate::mutants::targets::replay::sealed;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const MIB: usize = 1 << 20;

/// Whether to go on with a test. The heap is counted for a whole process, so this first runs it in one of its own.
fn is_alone() -> bool {
    if std::env::var_os("TEST_IS_ALONE").is_some() {
        return true;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env("TEST_IS_ALONE", "1");
    let report = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
    false
}

#[track_caller]
fn within<T>(mebibytes: usize, work: impl FnOnce() -> T) -> T {
    HEAP.reset_peak_usage();
    let (before, result) = (HEAP.current_usage(), work());
    let taken = HEAP.peak_usage() - before;
    assert!(taken <= mebibytes * MIB, "it took {taken} bytes");
    result
}

#[track_caller]
fn refused<T, E: ToString>(words: &str, mebibytes: usize, read: impl FnOnce() -> Result<T, E>) {
    let message = within(mebibytes, read).err().expect("it was accepted").to_string();
    assert!(message.contains(words) && message.len() < 1000, "{message}");
}

/// A map in which a table is its last row so many times over, after `change` to that row's words.
fn with_table(mut map: Vec<u8>, (lump, words): (usize, usize), rows: usize, change: fn(&mut [[u8; 4]])) -> Vec<u8> {
    let [start, length] = [2, 3].map(|at| u32::from_le_bytes(map.as_chunks().0[2 * lump + at]) as usize);
    let mut row = map[start + length - 4 * words..][..4 * words].to_vec();
    change(row.as_chunks_mut().0);
    let place = [map.len(), rows * row.len()].map(|number| (number as u32).to_le_bytes());
    map.as_chunks_mut().0[2 * lump + 2..][..2].copy_from_slice(&place);
    [map, row.repeat(rows)].concat()
}

#[test]
fn maps() {
    if !is_alone() {
        return;
    }
    let refuses = |words, mebibytes, map: Vec<u8>| refused(words, mebibytes, || Level::from_bsp(&map));
    let floor = MapFile::floor().bytes();
    let mut vast = vec![0; MAX_FILE + 1];
    vast[..floor.len()].copy_from_slice(&floor);
    refuses("more than 536870912 bytes", 1, vast);

    let (brushes, sides, models, surfaces) = ((8, 3), (9, 2), (7, 10), (13, 26));
    let many_sided = with_table(floor.clone(), sides, 1000, |_| {});
    refuses("sides on its brushes", 1, with_table(many_sided, brushes, 20_000, |row| row[1] = 1000u32.to_le_bytes()));
    let many_sided = with_table(floor.clone(), sides, 1025, |_| {});
    refuses("1024 sides on one", 1, with_table(many_sided, brushes, 1, |row| row[1] = 1025u32.to_le_bytes()));
    let (nodes, leaves, leaf_brushes) = ((3, 9), (4, 12), (6, 1));
    let long_list = with_table(floor.clone(), leaf_brushes, 1000, |_| {});
    let listing_all = |row: &mut [[u8; 4]]| row[10..].copy_from_slice(&[0, 1000].map(u32::to_le_bytes));
    refuses("entries in the leaves", 1, with_table(long_list, leaves, 20_000, listing_all));
    let mut chain = with_table(floor.clone(), nodes, 1100, |_| {});
    for (node, next) in chain[floor.len()..].chunks_mut(4 * nodes.1).zip(1..1100u32) {
        node[4..8].copy_from_slice(&next.to_le_bytes());
    }
    refuses("1024 levels in its tree", 1, chain);
    refuses("65536 models", 1, with_table(floor.clone(), models, 65_537, |_| {}));
    refuses("claim more brushes", 1, with_table(floor, models, 60_000, |_| {}));
    let dome = std::array::from_fn(|at| v((at % 3) as f32, (at / 3) as f32, f32::from(at == 4)) * 1e5);
    let curved = MapFile { patch: Some(dome), ..MapFile::floor() }.bytes();
    refuses("points in its curves", 2, with_table(curved, surfaces, 1000, |_| {}));

    let peopled = |entities: String| MapFile { entities, models: MapFile::floor().boxes, ..MapFile::floor() }.bytes();
    refuses("16384 entities", 2, peopled("{ } ".repeat(20_000)));
    refuses("bytes of text", 1, peopled(" ".repeat(5 * MIB)));
    refuses("keys in one entity", 1, peopled(format!("{{ {} }}", "a b ".repeat(99_999))));
    refuses("bytes in one value", 1, peopled(format!("{{ a {} }}", "b".repeat(9000))));
    let pads = "{ classname trigger_multiple model *1 target a } { classname target_push targetname a } ";
    refuses("links between its entities", 64, peopled(pads.repeat(8000)));

    let mut archive = crate::pk3::archive(&["maps/a.bsp"], zip::CompressionMethod::Deflated);
    let listed = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let mut claiming = |size: usize| {
        archive[listed + 24..][..4].copy_from_slice(&(size as u32).to_le_bytes());
        Level::from_pk3(&archive, None)
    };
    refused("a map may have 536870912", 1, || claiming(MAX_FILE + 1));
    refused("damaged", 1, || claiming(9));
    within(1, || claiming(MAX_FILE)).unwrap();
}

#[test]
fn gltf_files() {
    if !is_alone() {
        return;
    }
    let refuses = |words, mebibytes, bytes: &[u8]| refused(words, mebibytes, || Level::from_gltf(bytes, Axes::GLTF));
    let mut shared = GltfFile::new(vec![serde_json::json!({ "mesh": 0 }); 1000].into());
    shared.json["accessors"][1]["count"] = 15_000.into();
    refuses("4194304 triangles", 2, &shared.glb());
    let mut instanced = GltfFile::floor();
    instanced.make_instanced(&[[0.0; 3]]);
    instanced.json["accessors"][4]["count"] = u64::MAX.into();
    refuses("4194304 triangles", 1, &instanced.glb());
    let mut sparse = GltfFile::floor();
    sparse.make_sparse(&[0], &[[0.0; 3]]);
    sparse.json["accessors"][0]["sparse"]["count"] = u32::MAX.into();
    refuses("12582912 values in sparse accessors", 1, &sparse.glb());
    refuses("1048576 objects", 1, format!("{{\"nodes\":[{}", "{},".repeat(MIB)).as_bytes());
    refuses("8388608 values", 1, format!("{{\"nodes\":[{}", "0,".repeat(8 * MIB)).as_bytes());
}

#[test]
fn meshes_and_ground() {
    if !is_alone() {
        return;
    }
    let metres = Axes::new(true, false, 1.0);
    let refuses =
        |words, mebibytes, text: String| refused(words, mebibytes, || Level::from_obj(text.as_bytes(), metres));
    refuses("4194304 triangles", 64, format!("f{}\n", " 1".repeat(4000)).repeat(1100));
    refuses("more than 4096 corners", 1, format!("f{}", " 1".repeat(MIB)));
    refuses("is not a finite number", 2, format!("v 1 1 {}", "x".repeat(MIB)));
    refuses("units per metre", 1, "v 9000 0 0".into());
    let vast = vec![b' '; MAX_FILE + 1];
    refused("more than 536870912 bytes", 1, || Level::from_obj(&vast, metres));
    refused("256 points", 1, || LevelBuilder::new().add_convex(&[Vec3::ZERO; 257], Contents::SOLID));
    let triangles = vec![[0, 1, 2]; MAX_SOLIDS + 1];
    refused("4194304 solids", 1, || LevelBuilder::new().add_mesh(&Vec3::AXES, &triangles, Contents::SOLID));

    // A yard of 100 metres, in centimetres that are taken for metres.
    let yard = "v -5000 0 -5000\nv -5000 0 5000\nv 5000 0 5000\nv 5000 0 -5000\nf 1 2 3 4";
    let level = SharedLevel::new(Level::from_obj(yard.as_bytes(), metres).unwrap());
    refused("too much ground", 8, || level.navigation(&Rules::quake3()));

    let mut builder = LevelBuilder::new();
    solid(&mut builder, [0; 3], [64; 3]);
    builder.entities_mut().spawns = vec![Spawn { position: Vec3::ZERO, yaw: 0.0, team: 0 }; MAX_ENTITIES];
    refused("65536 entities", 1, || builder.check_room_for_entity());
    builder.build().unwrap();
}

#[test]
fn a_triangle_takes_few_bytes_up_to_the_limit() {
    if !is_alone() {
        return;
    }
    for [columns, rows] in [[512, 512], [300, 420], [2048, 1024]] {
        let place = |at: u32| Vec2::new((at % (columns + 1)) as f32, (at / (columns + 1)) as f32) * 64.0;
        let vertex = |place: Vec2| place.extend(96.0 * libm::sinf(place.x / 640.0) * libm::cosf(place.y / 864.0));
        let vertices: Vec<Vec3> = (0..(columns + 1) * (rows + 1)).map(place).map(vertex).collect();
        let heights: Vec<f32> = vertices.iter().map(|vertex| vertex.z).collect();
        let square = |at: u32| [[at, at + 1, at + columns + 2], [at, at + columns + 2, at + columns + 1]];
        let triangles: Vec<_> = (0..columns * rows).flat_map(|at| square(at + at / columns)).collect();
        for (is_field, most_kept, most_at_peak) in [(false, 33.0, 48.0), (true, 12.0, 24.0)] {
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            let mut builder = LevelBuilder::new();
            if is_field {
                builder
                    .add_height_field(Vec3::ZERO, Vec2::splat(64.0), columns + 1, &heights, Contents::SOLID)
                    .unwrap();
            } else {
                builder.add_mesh(&vertices, &triangles, Contents::SOLID).unwrap();
            }
            let world = World::new(builder.build().unwrap());
            assert_eq!(world.level().solid_count() as usize, triangles.len());
            assert_eq!(world.solids_within(world.solid_bounds(7)).last().unwrap().0, 7);
            let [kept, peak] =
                [HEAP.current_usage(), HEAP.peak_usage()].map(|bytes| (bytes - before) as f32 / triangles.len() as f32);
            println!("{columns} by {rows}, height field {is_field}: {kept:.1} bytes a triangle, {peak:.1} at the peak");
            assert!(kept <= most_kept && peak <= most_at_peak);
        }
    }
}

#[test]
fn text_and_sessions() {
    if !is_alone() {
        return;
    }
    let (long, rules) = ("#".repeat(MIB + 1), Rules::quake3());
    refused("over a megabyte", 1, || Rules::from_toml(long.as_bytes()));
    refused("may have 1048576", 1, || read_roster(long.as_bytes(), &rules));
    let (deep, word) = (format!("a = {}", "[".repeat(99_999)), "a".repeat(99_999));
    refused("line 1", 32, || Rules::from_toml(deep.as_bytes()));
    refused("line 1", 32, || read_roster(deep.as_bytes(), &rules));
    refused("line 2", 8, || Rules::from_toml(format!("preset = 'quake3'\n{word} = 1").as_bytes()));
    refused("line 1", 8, || read_roster(format!("{word} = 1").as_bytes(), &rules));

    let effect = "effect = 'health'\namount = 1\nlimit = 1\nrespawn_ms = 1";
    let item = |number| format!("[[item]]\nclass_name = 'i{number}'\n{effect}\n");
    let items = format!("preset = 'unarmed'\n{}", (0..1025).map(item).collect::<String>());
    refused("the 1024 that rules hold", 8, || Rules::from_toml(items.as_bytes()));

    let mut builder = LevelBuilder::new();
    solid(&mut builder, [0; 3], [64; 3]);
    let level = SharedLevel::new(builder.build().unwrap());
    let start = |max_players, max_paths| {
        Session::new(&level, rules.clone(), Settings { max_players, max_paths, ..Settings::default() })
    };
    refused("from 1 to 4096", 1, || start(usize::MAX, 1));
    refused("at most 1048576", 1, || start(1, usize::MAX));
    let mut session = within(64, || start(4096, 1 << 20)).unwrap();
    refused("may have 65536", 1, || session.set_name(0, &long));
    refused("may have 65536", 1, || session.hear_chat(0, ChatScope::All, &long));
    let littered = Snapshot { items: vec![Item::default(); 65_537], ..Snapshot::default() };
    refused("at most 65536 things", 1, || session.submit(&littered));
    let busy = Snapshot { objectives: vec![Objective::default(); 4097], ..Snapshot::default() };
    refused("at most 4096 objectives", 1, || session.submit(&busy));
    let mut add_obstacle = || session.add_obstacle(Bounds::new(Vec3::splat(900.0), Vec3::splat(910.0)));
    (0..65_536).for_each(|_| assert!(add_obstacle().is_ok()));
    refused("no room for more obstacles", 1, add_obstacle);
    session.submit(&Snapshot::default()).unwrap();
}

/// A file of one block.
fn replay(kind: u16, last: i64, content: &[u8]) -> Replay {
    let head = [&1u16.to_le_bytes()[..], &kind.to_le_bytes(), &[0; 12], &last.to_le_bytes()].concat();
    Replay::from_bytes(sealed(&head, content)).unwrap()
}

fn whole(number: u64) -> Vec<u8> {
    postcard::to_allocvec(&number).unwrap()
}

#[test]
fn replays() {
    if !is_alone() {
        return;
    }
    let (shape, movie, log_start) = (2, 3, 6);
    let frames = |replay: &Replay| within(32, || usize::from(replay.decoder().advance().is_some()));
    assert_eq!(frames(&replay(movie, 0, &vec![0; 9 * MIB])), 1);
    assert_eq!(frames(&replay(movie, 0, &vec![0; 65 * MIB])), 0);
    let events = |count: usize| [&[0, 0, 1][..], &whole(count as u64), &vec![0; 2 * count]].concat();
    assert_eq!(frames(&replay(movie, 0, &[vec![0], events(1000)].concat())), 1);
    assert_eq!(frames(&replay(movie, 0, &[vec![0], events(MIB)].concat())), 0);
    let players = |count: usize| [&[0, 0, 0, 16][..], &vec![2; 2 * count], &[0]].concat();
    assert_eq!([4096, MIB].map(|count| frames(&replay(movie, 0, &players(count)))), [1, 0]);
    let crowded = replay(movie, 0, &[vec![0], events(50_000).repeat(50)].concat());
    refused("ask for a shorter span", 512, || crowded.events(-1, 1));

    let faceless = replay(shape, 0, &[&[0][..], &whole(u32::MAX.into()), &vec![0; 3 * MIB]].concat());
    assert!(within(8, || faceless.geometry()).faces.is_empty());
    let boastful = replay(log_start, 0, &[&[0; 6][..], &whole(u64::MAX).repeat(99)].concat());
    refused("cannot read it", 8, || verify(&boastful, |_| {}));

    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"\x89RPL").and_then(|()| file.as_file().set_len(5 << 30)).unwrap();
    refused("more than 4294967296 bytes", 1, || Replay::open(file.path()));
}
