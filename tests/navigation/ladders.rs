//! Ladders in a level, and a host's links to places that nothing else reaches.

use ringer::level::{Contents, Level, LevelBuilder};
use ringer::math::{Bounds, Vec3};
use ringer::nav::{CustomLink, Travel};
use ringer::rules::Rules;
use ringer::session::{Session, Settings, SharedLevel};

use crate::bodies::{START, both_builds, character, level, moves_to};
use crate::field::{Host, METRE, add_box, metres, settle};
use crate::support::{find, moves, request};

const ROOF: Vec3 = Vec3::new(14.0 * METRE, 4.0 * METRE, 9.0 * METRE);

fn add_ladder(builder: &mut LevelBuilder, min: [f32; 3], max: [f32; 3]) {
    builder.add_box(Bounds::new(Vec3::from(min) * METRE, Vec3::from(max) * METRE), Contents::LADDER).unwrap();
}

fn house(add: impl FnOnce(&mut LevelBuilder)) -> Level {
    level(|builder| {
        add_box(builder, [10.0, 0.0, -3.0], [18.0, 8.0, 9.0]);
        add(builder);
    })
}

/// Quake's movement and box, with the origin at the feet.
fn quake_climber() -> Rules {
    let keys = "bottom = 0\ntop = 56\ncrouch_top = 40\nladder_speed = 200";
    Rules::from_toml(format!("preset = 'unarmed'\nunits_per_metre = 32\n[movement]\n{keys}").as_bytes()).unwrap()
}

#[test]
fn a_ladder_is_climbed_by_whoever_can() {
    for top in [9.0, 10.0] {
        let level = house(|builder| add_ladder(builder, [9.9, 5.7, 0.0], [10.0, 6.3, top]));
        for rules in [character("ladder_speed = 3"), quake_climber()] {
            assert_eq!(moves_to(&level, &rules, ROOF), Some(vec![Travel::Climb]), "{top}");
        }
        assert_eq!(moves_to(&level, &character(""), ROOF), None);
    }
}

#[test]
fn a_ladder_may_hang_from_a_balcony_or_stand_at_an_angle() {
    let balcony = level(|builder| {
        add_box(builder, [8.0, 0.0, 8.7], [18.0, 8.0, 9.0]);
        add_ladder(builder, [7.9, 3.7, 0.0], [8.0, 4.3, 9.5]);
    });
    let turned = level(|builder| {
        let mut prism = |outline: &[(f32, f32)], contents| {
            let corners = outline.iter().flat_map(|(x, y)| [0.0, 9.0].map(|z| metres(*x, *y, z)));
            builder.add_convex(&corners.collect::<Vec<_>>(), contents).unwrap();
        };
        prism(&[(5.0, 0.0), (9.0, 8.0), (18.0, 8.0), (18.0, 0.0)], Contents::SOLID);
        prism(&[(6.85, 3.7), (7.15, 4.3), (7.05, 4.35), (6.75, 3.75)], Contents::LADDER);
    });
    for level in [balcony, turned] {
        assert_eq!(moves_to(&level, &character("ladder_speed = 3"), ROOF), Some(vec![Travel::Climb]));
    }
}

#[test]
fn a_bot_that_comes_along_the_wall_takes_hold_only_once_it_faces_the_ladder() {
    let level = house(|builder| add_ladder(builder, [9.8, 5.5, 0.0], [10.0, 6.5, 9.0]));
    let rules = character("ladder_speed = 3");
    let mut host = Host::new(Session::new(&SharedLevel::new(level), rules, Settings::default()).unwrap());
    host.add_bot(metres(9.4, 0.5, 0.01), ROOF);
    let faces_it = |host: &mut Host| {
        let body = host.snapshot.players[0].body;
        assert!(body.view.pitch > -15.0 || body.origin.y > 5.3 * METRE || body.origin.x > 10.0 * METRE, "{body:?}");
    };
    assert!(host.play_until_at(ROOF, 7.0, faces_it).is_some(), "{}", host.origin(0) / METRE);
}

#[test]
fn a_fall_that_would_hurt_is_climbed_down() {
    let level = house(|builder| add_ladder(builder, [9.9, 5.7, 0.0], [10.0, 6.3, 9.0]));
    for mut session in
        both_builds(&level, &character("ladder_speed = 3\nfall_speed = [10, 12]\nfall_damage = [50, 100]"))
    {
        assert_eq!(moves(&find(&mut session, request(ROOF, START)).unwrap()), [Travel::Climb]);
        let mut host = Host::new(session);
        host.add_bot(ROOF + Vec3::Z * 0.2, START);
        let is_controlled = |host: &mut Host| assert!(host.snapshot.players[0].body.velocity.z > -6.0 * METRE);
        assert!(host.play_until_at(START, 10.0, is_controlled).is_some(), "{}", host.origin(0) / METRE);
    }
}

fn link(from: Vec3, to: Vec3) -> CustomLink {
    CustomLink { from, to, seconds: 3.0, tag: 7 }
}

#[test]
fn a_hosts_link_finds_a_bare_roof_and_the_ways_off_it() {
    // On the roof, and in the air at the top of the wall.
    for end in [metres(10.6, 4.0, 9.0), metres(9.5, 4.0, 9.2)] {
        for mut session in both_builds(&house(|_| ()), &character("")) {
            session.add_link(link(metres(9.5, 4.0, 0.0), end)).unwrap();
            settle(&mut session);
            let up = find(&mut session, request(START, ROOF)).unwrap();
            assert!(moves(&up) == [Travel::Custom] && up.waypoints().last().unwrap().position.distance(ROOF) < 1.0);
            assert_eq!(moves(&find(&mut session, request(ROOF, START)).unwrap()), [Travel::Drop]);
        }
    }
}

#[test]
fn a_link_that_cannot_work_is_refused() {
    let mut session = Session::new(&SharedLevel::new(house(|_| ())), character(""), Settings::default()).unwrap();
    let mut refusal = |to| session.add_link(link(START, to)).unwrap_err().to_string();
    assert!(refusal(START + Vec3::Z * 9.0 * METRE).contains("one is in mid-air"));
    assert!(refusal(metres(-20.0, 4.0, 0.0)).contains("the link's end is not near any ground"));
}
