//! A map's own table of what can be seen from where.

use ringer::frame::{Player, Snapshot};
use ringer::level::{Cluster, Level};
use ringer::math::Vec3;
use ringer::rules::Rules;
use ringer::session::{BotSettings, Session, Settings, SharedLevel};

use crate::levels::*;
use crate::map_file::MapFile;

const WEST: Vec3 = Vec3::new(-200.0, 0.0, STAND);
const EAST: Vec3 = Vec3::new(200.0, 0.0, STAND);

/// Two clusters, with a byte for each one's row.
fn table(east_sees: u32, west_sees: u32) -> Vec<u32> {
    vec![2, 1, east_sees | west_sees << 8]
}

fn halved(visibility: Vec<u32>) -> Level {
    let mut map = MapFile { visibility, ..MapFile::floor() };
    map.boxes.push(block([900, 900, 0], [964, 964, 64]));
    map.entities = "{ 'classname' 'info_player_start' 'origin' '-200 0 24' }".into();
    Level::from_bsp(&map.bytes()).unwrap()
}

fn hides(level: &Level, from: [Vec3; 2], to: [Vec3; 2]) -> bool {
    let mut clusters = [Cluster::UNKNOWN; 2];
    level.visibility().locate([from, to].into_iter().enumerate(), |index, cluster| clusters[index] = cluster);
    level.visibility().pvs_row(clusters[0]).hides(clusters[1])
}

#[test]
fn only_what_lies_wholly_in_a_hidden_cluster_is_hidden() {
    let level = halved(table(0b11, 0b10));
    assert!(hides(&level, [WEST; 2], [EAST; 2]));
    assert!(!hides(&level, [EAST; 2], [WEST; 2]) && !hides(&level, [WEST; 2], [WEST; 2]));
    assert!(!hides(&level, [WEST; 2], [EAST, WEST]) && !hides(&level, [WEST, EAST], [EAST; 2]));
    assert_ne!(level.fingerprint(), halved(table(0b11, 0b11)).fingerprint());
}

#[test]
fn a_map_whose_table_is_missing_or_does_not_fit_loads_and_hides_nothing() {
    for visibility in [vec![], vec![2], vec![2, 1], vec![1, 1, 0], vec![2, 0, 0], vec![!0, !0, 0]] {
        assert!(!hides(&halved(visibility), [WEST; 2], [EAST; 2]));
    }
}

#[test]
fn a_bot_does_not_see_what_the_map_hides_until_a_solid_is_destroyed() {
    let knows_of_the_other = |west_sees: u32, destroy: bool| {
        let level = SharedLevel::new(halved(table(0b11, west_sees)));
        let mut session = Session::new(&level, Rules::quake3(), Settings::default()).unwrap();
        let bot = session.add_bot(BotSettings::default()).unwrap();
        if destroy {
            session.destroy_solids(1..2).unwrap();
        }
        let player = |id, x| Player { id, body: standing(x, 0.0), health: 100, ..Player::default() };
        let players = vec![player(0, WEST.x), player(1, EAST.x)];
        for time in (0..1000).step_by(50) {
            session.submit(&Snapshot { time, players: players.clone(), ..Snapshot::default() }).unwrap();
            session.step();
        }
        session.beliefs(bot).unwrap().any(|belief| belief.player == 1)
    };
    assert!(knows_of_the_other(0b11, false));
    assert!(!knows_of_the_other(0b10, false));
    assert!(knows_of_the_other(0b10, true));
}
