use super::*;
use crate::math::Rng;
use crate::replay::format::block;
use crate::replay::format::delta::COLUMNS;
use crate::replay::{Frame, Replay};

const LIMIT: usize = 1 << 20;

/// A block whose rows come, go and take any value, with events in any order.
fn wild_block(rng: &mut Rng) -> Vec<u8> {
    let mut pick = |values: &[i32]| values[rng.below(values.len())];
    let (mut content, mut tables) = (vec![0], FrameTables::default());
    for _ in 0..30 {
        content.extend([0, pick(&[0, 50, 127]) as u8]);
        for (number, table) in tables.iter_mut().enumerate() {
            let mut rows = Vec::new();
            for id in [0, 1, 2, 70, 4096, 4097, u32::MAX] {
                let mut cells = table.get(id).map_or([0; COLUMNS], |row| row.cells);
                let changes = [0, 0, 0, 0, 1, -1, 1440, -40_000, i32::MIN, i32::MAX];
                let count = pick(&[0, 5, 20]) as usize;
                cells[..count].iter_mut().for_each(|cell| *cell = cell.wrapping_add(pick(&changes)));
                rows.extend((pick(&[0, 1, 1, 1]) == 1).then(|| EntityRow::new(id, cells)));
            }
            if schema::is_moving(number) {
                table.extrapolate();
            }
            table.write(&mut rows, schema::is_moving(number), 0, schema::FIRST_TABLE + number as u64, &mut content);
        }
        let mut events = vec![EventFields::default(); pick(&[1, 2, 9]) as usize];
        for event in &mut events {
            event.kind = pick(&[0, 2, 5, 6, 7, 10, -1]) as u32;
            [0, 1, 2, 3, 4, 6, 11].into_iter().for_each(|place| event.cells[place] = pick(&[0, 0, 1, 2, i32::MIN]));
        }
        write_events(&mut events, &mut content);
    }
    content
}

#[test]
fn any_rows_and_events_are_unpacked_as_they_were() {
    let (mut rng, mut packer) = (Rng::new(1, 1), MoviePacker::new([0; _]));
    for _ in 0..20 {
        let content = wild_block(&mut rng);
        assert!(unpack(packer.finish(&content).unwrap(), LIMIT) == Some(content));
    }
}

#[test]
fn a_body_that_is_cut_or_too_large_is_refused_and_a_changed_one_is_safe() {
    let mut rng = Rng::new(2, 1);
    let content = wild_block(&mut rng);
    let body = MoviePacker::new([0; _]).finish(&content).unwrap().to_vec();
    assert!(unpack(&body[..body.len() / 2], LIMIT).is_none() && unpack(&body, content.len() - 1).is_none());
    for _ in 0..50 {
        let mut changed = body.clone();
        changed[rng.below(body.len() - 8)] ^= 1 << rng.below(8);
        assert!(unpack(&changed, LIMIT).is_none_or(|found| found != content));
    }
}

/// Stored files depend on every prediction of the model. This one is of the C arena's heist.
#[test]
fn a_stored_file_of_version_2_is_unpacked_as_it_always_was() {
    let replay = Replay::from_bytes(include_bytes!("version_2.replay").into()).unwrap();
    let content: Vec<u8> = replay.movie.iter().flat_map(|it| block::decompress(&replay.bytes, it).unwrap()).collect();
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&content), 0x15dd_795f_6b34_26cc);
    let mut frames = replay.decoder();
    assert_eq!(std::iter::from_fn(|| frames.advance().map(Frame::phase)).count(), 301);
}

/// Goes through the files' blocks side by side, keeping what each teaches: once quickly, and once slowly.
#[test]
#[ignore = "`make replay-prior` runs it, for a new version of the format"]
fn train_the_prior() {
    let folder = std::fs::read_dir(std::env::var("REPLAYS").unwrap()).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let replays: Vec<_> = paths.iter().map(|path| Replay::open(path).unwrap()).collect();
    let mut packer = MoviePacker::new([0; _]);
    for rate in [24, 5] {
        packer.model.numbers.learning_rate = rate;
        for place in 0..replays.iter().map(|replay| replay.movie.len()).max().unwrap() {
            for content in replays.iter().filter_map(|it| block::decompress(&it.bytes, it.movie.get(place)?)) {
                packer.restart();
                packer.code_new_frames(&content).unwrap();
            }
        }
    }
    let byte = |weight: &i32| ((weight + (1 << PRIOR_SHIFT >> 1)) >> PRIOR_SHIFT).clamp(-127, 127) as u8;
    let prior: Vec<u8> = packer.model.numbers.weights.iter().map(byte).collect();
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/replay/format/packing/prior.bin"), prior).unwrap();
}
