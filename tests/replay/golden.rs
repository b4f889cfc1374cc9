//! `golden-1.replay` was recorded in version 1 of the format. Neither it nor what is read from it may ever change.

use ringer::replay::export::{Format, Rows};
use ringer::replay::{Replay, Sampler};

use crate::export::exported;

#[test]
fn the_golden_file_reads_as_it_always_has() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/golden-1.replay");
    let replay = Replay::open(path.as_ref()).unwrap();
    assert!(!replay.is_truncated() && replay.damaged_blocks() == 0);
    let rows = [Rows::Events, Rows::Positions(4025)].map(|rows| exported(&replay, rows, Format::Csv, None));
    let mut read = rows.concat().replace(&format!("\"{}\",", replay.id()), "").replace('\u{1b}', "ESC");
    replay.geometry().faces.iter().for_each(|face| read += &format!("face {:?}\n", face.corners));
    let mut sampler = Sampler::new(replay);
    for time in [10_500.0, 11_000.0, 16_000.0, 17_525.0] {
        let world = sampler.sample(time).clone();
        let frame = sampler.frame();
        let places = world.missiles.iter().map(|it| it.position);
        let places =
            places.chain(world.items.iter().map(|it| it.position)).chain(world.movers.iter().map(|it| it.origin));
        let beliefs: Vec<_> = frame.beliefs(2).map(|it| (it.player, it.in_view, it.position, it.health)).collect();
        read += &format!(
            "{time}: things {:?}\n  path {:?}\n",
            places.collect::<Vec<_>>(),
            frame.path(2).collect::<Vec<_>>()
        );
        read += &format!(
            "  goal {:?}\n  beliefs {beliefs:?}\n",
            frame.goal(2).map(|it| (it.activity, it.place, it.target))
        );
    }
    insta::assert_snapshot!(read);
}
