//! Navigation for round bodies, and for the moves of the kinematic model.

use ringer::level::{Contents, Level, LevelBuilder};
use ringer::math::{Bounds, Vec3};
use ringer::nav::Travel;
use ringer::rules::Rules;
use ringer::session::{Session, Settings, SharedLevel};

use crate::field::{Host, METRE, add_box, add_spawn, metres, settle};
use crate::support::{find, moves, request};

pub const START: Vec3 = Vec3::new(2.0 * METRE, 4.0 * METRE, 0.2);

pub fn character(keys: &str) -> Rules {
    Rules::from_toml(format!("preset = 'character'\nunits_per_metre = 1\n[movement]\n{keys}").as_bytes()).unwrap()
}

/// A floor 10 m by 8, with more.
pub fn level(add: impl FnOnce(&mut LevelBuilder)) -> Level {
    let mut builder = LevelBuilder::new();
    add_box(&mut builder, [0.0, 0.0, -3.0], [10.0, 8.0, 0.0]);
    add_spawn(&mut builder, START);
    add(&mut builder);
    builder.build().unwrap()
}

/// One whose ground is found by flood fill, and one whose ground is found by tiles.
pub fn both_builds(level: &Level, rules: &Rules) -> [Session; 2] {
    let session = |level: Level| Session::new(&SharedLevel::new(level), rules.clone(), Settings::default()).unwrap();
    let mut empty = LevelBuilder::new();
    add_box(&mut empty, [1.0, 1.0, -2.0], [2.0, 2.0, -1.0]);
    add_spawn(&mut empty, START);
    let mut tiled = session(empty.build().unwrap());
    tiled.load_section(Some(&SharedLevel::new(level.clone())), None).unwrap();
    settle(&mut tiled);
    [session(level.clone()), tiled]
}

/// The moves other than walking that lead to a place, if any do. A bot must then get there.
pub fn moves_to(level: &Level, rules: &Rules, to: Vec3) -> Option<Vec<Travel>> {
    let [flooded, tiled] = both_builds(level, rules).map(|mut session| {
        let is_there = |path: &ringer::nav::Path| path.waypoints().last().unwrap().position.distance(to) < 0.3 * METRE;
        let found = moves(&find(&mut session, request(START, to)).filter(is_there)?);
        let mut host = Host::new(session);
        host.add_bot(START, to);
        assert!(host.play_until_at(to, 8.0, |_| ()).is_some(), "{found:?} left it at {}", host.origin(0) / METRE);
        Some(found)
    });
    assert_eq!(flooded, tiled);
    flooded
}

#[test]
fn the_ground_ends_where_the_shape_can_stand() {
    let expected = [
        ("shape = 'box'", 10.18..10.4),
        ("shape = 'capsule'", 9.78..10.03),
        ("shape = 'cylinder'", 9.78..10.03),
        ("shape = 'capsule'\nledge_margin = 0.5", 9.28..9.53),
        ("shape = 'box'\nledge_margin = 0.3", 9.48..9.73),
    ];
    for (keys, range) in expected {
        for session in both_builds(&level(|_| ()), &character(keys)) {
            let nearest = session.overlay().nearest_point(metres(11.0, 4.0, 0.0), metres(2.0, 2.0, 1.0)).unwrap();
            assert!(range.contains(&(nearest.point.x / METRE)), "{keys}: {}", nearest.point / METRE);
        }
    }
}

#[test]
fn a_margin_keeps_from_drops_but_not_from_walls() {
    let corridor = level(|builder| {
        add_box(builder, [4.0, 0.0, 0.0], [6.0, 3.4, 3.0]);
        add_box(builder, [4.0, 4.6, 0.0], [6.0, 8.0, 3.0]);
    });
    assert_eq!(moves_to(&corridor, &character("ledge_margin = 0.7"), metres(8.0, 4.0, 0.0)), Some(vec![]));
    let bridge = level(|builder| {
        add_box(builder, [10.0, 3.5, -1.0], [16.0, 4.5, 0.0]);
        add_box(builder, [16.0, 0.0, -1.0], [20.0, 8.0, 0.0]);
    });
    let crosses = |keys| moves_to(&bridge, &character(keys), metres(18.0, 4.0, 0.0));
    assert_eq!(["", "ledge_margin = 0.7"].map(crosses), [Some(vec![]), None]);
}

#[test]
fn a_capsule_walks_steps_and_cracks_and_jumps_what_is_higher_or_wider() {
    let beyond = |gap: f32, height: f32| {
        let level = level(|builder| add_box(builder, [10.0 + gap, 0.0, -3.0], [18.0, 8.0, height]));
        moves_to(&level, &character(""), metres(16.0, 4.0, height))
    };
    assert_eq!([beyond(0.0, 0.34), beyond(0.15, 0.0), beyond(0.0, -0.34)], [(); 3].map(|()| Some(vec![])));
    for (gap, height) in [(0.0, 0.42), (0.0, 0.6), (0.0, 0.9), (0.7, 0.0), (2.0, 0.0), (1.5, 0.5)] {
        assert_eq!(beyond(gap, height), Some(vec![Travel::Jump]), "{gap} {height}");
    }
    assert_eq!(beyond(0.0, -2.0), Some(vec![Travel::Drop]));
    assert_eq!([beyond(0.0, 1.2), beyond(3.7, 0.0)], [None, None]);
}

#[test]
fn a_capsule_climbs_steep_stairs_and_ramps() {
    let stairs = level(|builder| {
        (0..10)
            .map(|step| step as f32)
            .for_each(|step| add_box(builder, [10.0 + 0.25 * step, 0.0, -3.0], [18.0, 8.0, 0.25 * (step + 1.0)]));
    });
    assert_eq!(moves_to(&stairs, &character(""), metres(16.0, 4.0, 2.5)), Some(vec![]));
    let ramp = |height: f32| {
        let level = level(|builder| {
            let side = [(10.0, 0.0), (14.0, height), (18.0, height), (18.0, -1.0), (10.0, -1.0)];
            let corners = side.into_iter().flat_map(|(x, z)| [0.0, 8.0].map(|y| metres(x, y, z)));
            builder.add_convex(&corners.collect::<Vec<_>>(), Contents::SOLID).unwrap();
        });
        moves_to(&level, &character("slope_limit = 45"), metres(16.0, 4.0, height))
    };
    assert_eq!([ramp(4.0), ramp(4.6)], [Some(vec![]), None]);
}

#[test]
fn a_round_body_fits_a_slanting_corridor_that_its_box_would_not() {
    let corridor = level(|builder| {
        // 1.1 m wide, at 45 degrees. A box of 0.8 m needs 1.13 m.
        let half = 0.55 * std::f32::consts::SQRT_2;
        let walls = [
            [(4.0, -1.0), (4.0, 3.0 - half), (6.0, 5.0 - half), (6.0, -1.0)],
            [(4.0, 9.0), (4.0, 3.0 + half), (6.0, 5.0 + half), (6.0, 9.0)],
        ];
        for wall in walls {
            let corners = wall.into_iter().flat_map(|(x, y)| [0.0, 3.0].map(|z| metres(x, y, z)));
            builder.add_convex(&corners.collect::<Vec<_>>(), Contents::SOLID).unwrap();
        }
    });
    let passes =
        |shape| moves_to(&corridor, &character(&format!("shape = '{shape}'")), metres(8.0, 6.0, 0.0)).is_some();
    assert_eq!(["box", "cylinder", "capsule"].map(passes), [false, true, true]);
}

#[test]
fn each_extra_move_opens_what_a_jump_does_not() {
    let cases = [
        ("sprint_scale = 1.8", (3.8, 0.0), Travel::SprintJump),
        ("air_jump_speed = 6.5", (3.8, 0.0), Travel::DoubleJump),
        ("air_jump_speed = 6.5", (0.0, 1.7), Travel::DoubleJump),
        ("mantle_height = 1.5", (0.0, 1.4), Travel::Mantle),
        ("mantle_height = 1.5", (0.0, 2.2), Travel::Mantle),
    ];
    for (keys, (gap, height), travel) in cases {
        let level = level(|builder| add_box(builder, [10.0 + gap, 0.0, -3.0], [20.0, 8.0, height]));
        let with = |keys| moves_to(&level, &character(keys), metres(18.0, 4.0, height));
        assert_eq!([with(""), with(keys)], [None, Some(vec![travel])], "{keys}, {gap} m across and {height} m up");
    }
}

#[test]
fn a_bot_sprints_on_a_long_straight() {
    let field = level(|builder| {
        _ = builder.add_box(Bounds::new(metres(10.0, 0.0, -1.0), metres(64.0, 8.0, 0.0)), Contents::SOLID)
    });
    let to = metres(62.0, 4.0, 0.0);
    let seconds = ["", "sprint_scale = 1.5"].map(|keys| {
        let mut host =
            Host::new(Session::new(&SharedLevel::new(field.clone()), character(keys), Settings::default()).unwrap());
        host.add_bot(START, to);
        host.play_until_at(to, 20.0, |_| ()).unwrap()
    });
    assert!(seconds[0] < 12.5 && seconds[1] < 9.0, "{seconds:?}");
}
