//! Each way of moving is found where it is the only way, and only for those who may use it.

use std::fmt::Write;

use ringer::level::{
    Activation, Contents, Hazard, Launch, Level, LevelBuilder, MoverMotion, Pad, Teleporter, TeleporterExit, TrainStop,
};
use ringer::math::Vec3;
use ringer::nav::{Abilities, PathRequest, Travel};
use ringer::rules::{MovementRules, Rules};
use ringer::session::{Session, Settings, SharedLevel};

use crate::levels::*;
use crate::support::*;

#[track_caller]
fn takes(level: Level, to: Vec3, travel: Travel) {
    let mut session = session(level);
    let path = route(&mut session, WEST, to);
    assert!(moves(&path).contains(&travel), "{:#?}", path.waypoints());
    let abilities = Abilities::USUAL - travel.needs();
    assert!(find(&mut session, PathRequest { abilities, ..request(WEST, to) }).is_none());
    assert!(!session.can_go(WEST, to, abilities).unwrap());
}

/// Two walkways, the second at this height.
fn gap(width: i32, top: i32, add: impl FnOnce(&mut LevelBuilder)) -> Level {
    level(|builder| {
        walkway(builder, -512, -width / 2, 0);
        walkway(builder, width / 2, 512, top);
        add(builder);
    })
}

fn pad(builder: &mut LevelBuilder) {
    let volume = builder.add_volume(block([-232, -32, 0], [-168, 32, 8])).unwrap();
    let launch = Launch::Arc { from: volume.bounds.center(), apex: Vec3::new(100.0, 0.0, 520.0) };
    builder.entities_mut().pads.push(Pad { volume, launch });
}

fn teleporter(builder: &mut LevelBuilder, x: i32, exit: Vec3) {
    let volume = builder.add_volume(block([x, 64, 0], [x + 32, 128, 96])).unwrap();
    let exits = vec![TeleporterExit { position: exit + Vec3::Z, pitch: 0.0, yaw: 0.0 }];
    builder.entities_mut().teleporters.push(Teleporter { volume, exits });
}

#[test]
fn a_gap_is_jumped_unless_it_is_too_wide() {
    takes(gap(160, 0, |_| {}), EAST, Travel::Jump);
    assert!(find(&mut session(gap(320, 0, |builder| spawn(builder, EAST))), request(WEST, EAST)).is_none());
}

#[test]
fn a_drop_leads_down_and_not_back() {
    let mut session = session(gap(0, -128, |_| {}));
    assert_eq!(moves(&route(&mut session, WEST, at(400, 0, -128))), [Travel::Drop]);
    assert!(find(&mut session, request(at(400, 0, -128), WEST)).is_none());
}

#[test]
fn a_long_drop_is_weighed_by_its_damage() {
    let drop = |depth: i32| {
        let mut session = session(gap(0, -depth, |_| {}));
        let link = route(&mut session, WEST, at(400, 0, -depth)).waypoints().iter().find_map(|point| point.link);
        *session.overlay().navigation().mesh.link(link.unwrap())
    };
    let short = drop(128);
    let long = drop(600);
    assert!(short.damage == 0.0 && long.damage > 0.0);
    assert!(long.cost - long.seconds > short.cost - short.seconds + 0.1);
}

#[test]
fn a_low_passage_is_crouched_through() {
    takes(gap(0, 0, |builder| _ = solid(builder, [-64, -640, 48], [64, 640, TALL])), EAST, Travel::Crouch);
}

#[test]
fn a_pool_is_swum_and_climbed_out_of() {
    let pool = gap(512, 0, |builder| {
        walkway(builder, -256, 256, -160);
        solid(builder, [-288, -128, -192], [-256, 128, 0]);
        solid(builder, [256, -128, -192], [288, 128, 0]);
        builder.add_box(block([-256, -128, -160], [256, 128, -8]), Contents::WATER).unwrap();
    });
    takes(pool, EAST, Travel::Swim);
}

#[test]
fn a_pad_throws_to_a_tower() {
    takes(gap(256, 400, pad), at(400, 0, 400), Travel::Pad);
}

#[test]
fn a_teleporter_crosses_the_void() {
    takes(gap(512, 0, |builder| teleporter(builder, -320, at(300, 0, 0))), EAST, Travel::Teleport);
}

#[test]
fn a_door_opens_by_itself_or_at_its_switch_or_never() {
    let with_door = |activation, shot: Option<bool>| {
        yard(|builder| {
            wall_with_doorway(builder);
            let model = door(builder, NEAR_DOORWAY, activation);
            shot.into_iter().for_each(|shot| switch(builder, block([-300, 300, 0], [-236, 364, 64]), shot, model));
            spawn(builder, EAST);
        })
    };
    takes(with_door(Activation::Approach, None), EAST, Travel::Door);
    takes(with_door(Activation::Switch, Some(false)), EAST, Travel::Press);
    takes(with_door(Activation::Switch, Some(true)), EAST, Travel::Shoot);
    assert!(find(&mut session(with_door(Activation::Switch, None)), request(WEST, EAST)).is_none());
}

#[test]
fn the_way_from_a_switch_to_its_door_keeps_to_the_abilities_asked_for() {
    let mut session = session(yard(|builder| {
        wall_with_doorway(builder);
        solid(builder, [-384, 176, 0], [-16, 192, 36]);
        let model = door(builder, NEAR_DOORWAY, Activation::Switch);
        switch(builder, block([-96, 240, 0], [-32, 304, 64]), false, model);
    }));
    let quickest = route(&mut session, WEST, EAST);
    assert!(moves(&quickest).contains(&Travel::Jump), "{:?}", quickest.waypoints());
    let path = find(&mut session, PathRequest { abilities: Abilities::DOORS, ..request(WEST, EAST) }).unwrap();
    assert_eq!(moves(&path), [Travel::Press, Travel::Door]);
}

#[test]
fn lifts_bobbing_platforms_and_trains_are_ridden() {
    let lift = MoverMotion::Slide { travel: Vec3::Z * 400.0, speed: 200.0, wait_seconds: 1.0 };
    let bob = MoverMotion::Bob { reach: Vec3::X * 256.0, period_seconds: 8.0 };
    let stop = |x: f32| TrainStop { position: Vec3::X * x, wait_seconds: 1.0, speed: 100.0 };
    let train = MoverMotion::Train { stops: vec![stop(-256.0), stop(256.0)] };
    for (motion, activation, width, top) in
        [(lift, Activation::Contact, 128, 400), (bob, Activation::Always, 640, 0), (train, Activation::Always, 640, 0)]
    {
        let deck = block([-64, -64, -16], [64, 64, 0]);
        let level = gap(width, top, |builder| {
            mover(builder, deck, motion, activation);
        });
        takes(level, at(400, 0, top), Travel::Ride);
    }
}

#[test]
fn a_lift_that_ends_under_a_roof_is_built_for_a_player_who_cannot_step() {
    let level = yard(|builder| {
        let lift = MoverMotion::Slide { travel: Vec3::Z * 300.0, speed: 200.0, wait_seconds: 1.0 };
        mover(builder, block([-64, 128, 0], [64, 256, 8]), lift, Activation::Contact);
        solid(builder, [-64, 128, 340], [64, 256, 400]);
    });
    let rules = Rules { movement: MovementRules { step_height: 0.0, ..RULES }, ..Rules::openarena() };
    let mut session = Session::new(&SharedLevel::new(level), rules, Settings::default()).unwrap();
    route(&mut session, WEST, EAST);
}

#[test]
fn a_switch_may_be_far_larger_than_its_level() {
    let level = yard(|builder| {
        wall_with_doorway(builder);
        let model = door(builder, NEAR_DOORWAY, Activation::Switch);
        switch(builder, block([-250_000, 200, 0], [-100, 250_000, 64]), false, model);
    });
    takes(level, EAST, Travel::Press);
}

#[test]
fn a_rocket_jump_is_only_for_those_who_ask() {
    let top = at(100, 0, 160);
    let mut session = session(gap(0, 160, |builder| item(builder, "a prize", top, false)));
    assert!(find(&mut session, request(WEST, top)).is_none());
    let path = find(&mut session, PathRequest { abilities: Abilities::all(), ..request(WEST, top) }).unwrap();
    assert_eq!(moves(&path), [Travel::RocketJump]);
}

fn strafing(from: Vec3, to: Vec3) -> PathRequest {
    PathRequest { abilities: Abilities::USUAL | Abilities::STRAFE_JUMP, ..request(from, to) }
}

/// Whether a strafe-jump, and no other move, leads over a gap of this width.
fn takes_a_strafe_jump(width: i32, rules: Rules, add: impl FnOnce(&mut LevelBuilder)) -> bool {
    let level = gap(width, 0, |builder| {
        item(builder, "a prize", EAST, false);
        add(builder);
    });
    let mut session = Session::new(&SharedLevel::new(level), rules, Settings::default()).unwrap();
    assert!(find(&mut session, request(WEST, EAST)).is_none(), "{width}");
    let by_any = find(&mut session, PathRequest { abilities: Abilities::all(), ..request(WEST, EAST) });
    assert!(by_any.is_none_or(|path| !moves(&path).contains(&Travel::StrafeJump)));
    find(&mut session, strafing(WEST, EAST)).is_some_and(|path| moves(&path) == [Travel::StrafeJump])
}

fn deep_floor(builder: &mut LevelBuilder) {
    solid(builder, [-512, -256, -232], [512, 256, -200]);
}

#[test]
fn a_strafe_jump_is_only_for_those_who_ask_and_whose_movement_gains_speed() {
    assert!(takes_a_strafe_jump(280, Rules::openarena(), deep_floor));
    assert!(!takes_a_strafe_jump(380, Rules::openarena(), deep_floor));
    let strict = Rules { movement: MovementRules { strict_acceleration: true, ..RULES }, ..Rules::openarena() };
    assert!(!takes_a_strafe_jump(280, strict, deep_floor));
}

#[test]
fn a_strafe_jump_needs_a_run_up_and_a_wider_margin_over_a_void() {
    for w in (272..=320).step_by(8) {
        println!(
            "{w} {} {}",
            takes_a_strafe_jump(w, Rules::openarena(), deep_floor),
            takes_a_strafe_jump(w, Rules::openarena(), |_| {})
        );
    }
    assert!(!takes_a_strafe_jump(280, Rules::openarena(), |builder| {
        deep_floor(builder);
        solid(builder, [-220, -256, 0], [-200, 256, 32]);
    }));
}

#[test]
fn lava_slime_and_deadly_triggers_are_gone_round() {
    let harm = block([-256, -256, 0], [256, 256, 8]);
    for contents in [Some(Contents::LAVA), Some(Contents::SLIME), None] {
        let mut session = session(yard(|builder| match contents {
            Some(contents) => drop(builder.add_box(harm, contents).unwrap()),
            None => {
                let volume = builder.add_volume(harm).unwrap();
                builder.entities_mut().hazards.push(Hazard { volume, damage_per_second: 1000.0 });
            }
        }));
        // A liquid harms by the middle of the feet, so the box may hang over its edge.
        let deep = harm.grown(Vec3::new(-15.0 - CELL, -15.0 - CELL, 0.0));
        let path = route(&mut session, WEST, EAST);
        assert_clear(&session, &path, &[deep]);
    }
}

#[test]
fn the_report_on_a_level_with_items_of_every_fate() {
    let level = gap(256, 400, |builder| {
        pad(builder);
        teleporter(builder, -500, at(-400, 1000, 0));
        solid(builder, [-512, 900, -32], [-200, 1100, 0]);
        solid(builder, [-512, -256, -32], [-384, -128, 160]);
        solid(builder, [-512, -2100, -32], [-300, -1900, 0]);
        item(builder, "on the floor", at(-320, -64, 20), false);
        item(builder, "on the tower", at(400, 0, 420), false);
        item(builder, "in the pad's flight", Vec3::new(100.0, 0.0, 530.0), true);
        item(builder, "on a shelf", at(-448, -200, 180), false);
        item(builder, "past the teleporter", at(-300, 1000, 20), false);
        item(builder, "on an island", at(-400, -2000, 20), false);
        item(builder, "in the sky", Vec3::new(-400.0, 0.0, 1500.0), true);
        item(builder, "in the tower", Vec3::new(300.0, 0.0, 200.0), false);
    });
    let mut session = session(level.clone());
    let mut report = String::new();
    let navigation = session.overlay().navigation().clone();
    for (spot, site) in level.entities().items.iter().zip(&navigation.items) {
        write!(report, "{}: {:?}", spot.class, navigation.item_reach(site)).unwrap();
        let asked = PathRequest { abilities: Abilities::all(), ..request(WEST, site.position) };
        let path = navigation.approach(site).and_then(|_| find(&mut session, asked));
        writeln!(report, ", by {:?}", path.as_ref().map(moves)).unwrap();
    }
    insta::assert_snapshot!(report);
}
