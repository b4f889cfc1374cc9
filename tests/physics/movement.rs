use ringer::frame::{Body, BodyFlags, Buttons, Command};
use ringer::level::{Contents, Surface};
use ringer::math::{Angles, Vec3};
use ringer::movement;
use ringer::rules::MovementRules;

use crate::levels::*;

#[test]
fn top_speed_follows_the_stance_and_haste_but_not_the_number_of_keys() {
    let world = yard(|_| {});
    let none = BodyFlags::empty();
    for (command, flags, speed) in [
        (keys(127, 0, 0), none, 320.0),
        (keys(127, -127, 0), none, 320.0),
        (keys(127, 0, -127), none, 80.0),
        (keys(127, 0, 0), BodyFlags::HASTED, 416.0),
    ] {
        let mut body = Body { flags, ..standing(0.0, 0.0) };
        hold(&world, &mut body, command, 40);
        assert_near(body.velocity.length(), speed, 0.01);
        hold(&world, &mut body, keys(0, 0, 0), 10);
        assert_eq!(body.velocity, Vec3::ZERO);
    }
}

#[test]
fn a_jump_rises_by_the_rules_and_needs_the_key_let_go() {
    let (world, mut body) = (yard(|_| {}), standing(0.0, 0.0));
    let (mut jumps, mut top) = (0, 0.0f32);
    for _ in 0..40 {
        jumps += u32::from(hold(&world, &mut body, keys(0, 0, 127), 1).jumped);
        top = top.max(body.origin.z - STAND);
    }
    assert_near(top, 270.0 * 270.0 / 1600.0, 0.1);
    assert_eq!(jumps, 1);
}

#[test]
fn a_step_is_climbed_up_to_its_limit() {
    for (height, climbed) in [(18, true), (19, false)] {
        let (world, mut body) = (yard(|builder| solid(builder, [64, -99, 0], [999, 99, height])), standing(0.0, 0.0));
        let report = hold(&world, &mut body, running(0.0), 20);
        assert_eq!((body.origin.x > 64.0, report.blocked), (climbed, !climbed));
    }
}

#[test]
fn a_player_stands_on_a_gentle_slope_and_slides_off_a_steep_one() {
    for (rise, stays) in [(200.0, true), (300.0, false)] {
        let (world, mut body) = (yard(|builder| ramp(builder, 0.0, 256.0, rise)), standing(128.0, rise * 0.6));
        hold(&world, &mut body, keys(0, 0, 0), 60);
        assert_eq!(body.origin.z > 50.0, stays, "{}", body.origin);
    }
}

#[test]
fn ice_and_knockback_take_friction_away() {
    let world = yard(|builder| {
        builder.set_surface(Surface::SLICK);
        solid(builder, [1000, -99, 0], [4000, 99, 8]);
    });
    let knocked = Body { flags: BodyFlags::KNOCKED, timer_ms: 300, ..standing(0.0, 0.0) };
    for body in [standing(1100.0, 8.0), knocked] {
        let mut body = Body { velocity: Vec3::X * 300.0, ..body };
        hold(&world, &mut body, keys(0, 0, 0), 5);
        assert!(body.velocity.x >= 300.0, "{body:?}");
    }
}

#[test]
fn a_player_stays_crouched_under_a_low_ceiling() {
    let (world, mut body) = (yard(|builder| solid(builder, [32, -99, 48], [160, 99, 99])), standing(0.0, 0.0));
    hold(&world, &mut body, keys(127, 0, -127), 20);
    hold(&world, &mut body, keys(127, 0, 0), 1);
    assert!(body.crouched() && body.origin.x > 32.0);
    hold(&world, &mut body, keys(127, 0, 0), 40);
    assert!(!body.crouched());
}

#[test]
fn a_swimmer_sinks_swims_at_half_speed_and_jumps_out_at_the_bank() {
    let world = yard(|builder| {
        builder.add_box(block([-999, -999, 0], [400, 999, 296]), Contents::WATER).unwrap();
        solid(builder, [400, -999, 0], [4000, 999, 300]);
    });
    let mut body = Body::at(v(0.0, 0.0, 220.0));
    assert_eq!(hold(&world, &mut body, keys(0, 0, 0), 20).water_level, 3);
    assert_near(body.velocity.z, -60.0, 2.0);
    hold(&world, &mut body, running(0.0), 30);
    assert_near(body.velocity.x, 160.0, 2.0);
    let mut vaulted = false;
    for _ in 0..100 {
        hold(&world, &mut body, keys(127, 0, 127), 1);
        vaulted |= body.flags.contains(BodyFlags::WATER_JUMP);
    }
    assert!(vaulted && body.origin.x > 450.0 && body.origin.z > 300.0, "{body:?}");
}

#[test]
fn a_flyer_goes_where_it_looks() {
    let (world, mut body) = (yard(|_| {}), Body { flags: BodyFlags::FLYING, ..standing(0.0, 100.0) });
    let view = Angles::new(-30.0, 45.0);
    hold(&world, &mut body, Command { view, ..keys(127, 0, 0) }, 40);
    assert!(body.velocity.distance(view.forward() * 320.0) < 0.1, "{body:?}");
}

#[test]
fn a_long_command_is_the_same_as_its_steps() {
    let world = yard(stairs);
    for rules in [MovementRules::QUAKE3, MovementRules { max_step_ms: 8, ..RULES }] {
        let [mut whole, mut cut] = [standing(-40.0, 0.0); 2];
        movement::step(&world.scene(), &rules, &mut whole, &running(10.0), 7 * rules.max_step_ms + 5);
        for msec in [rules.max_step_ms; 7].into_iter().chain([5]) {
            movement::step(&world.scene(), &rules, &mut cut, &running(10.0), msec);
        }
        assert_eq!(whole, cut);
        assert_eq!(whole.velocity == whole.velocity.round(), rules.round_velocity);
    }
}

#[test]
fn a_landing_reports_its_speed_and_what_it_costs() {
    let (world, mut body) = (yard(|_| {}), Body::at(v(0.0, 0.0, 300.0 + STAND)));
    let landing = (0..40).map(|_| hold(&world, &mut body, keys(0, 0, 0), 1)).find(|step| step.landing_speed.is_some());
    assert_near(landing.unwrap().landing_speed.unwrap(), (2.0f32 * 800.0 * 300.0).sqrt(), 1.0);
    assert_eq!(landing.unwrap().fall_damage(&RULES, &body), 5.0);
}

#[test]
fn rules_that_make_no_sense_are_named() {
    assert_eq!(RULES.check(), Ok(()));
    assert!(MovementRules { friction: f32::NAN, ..RULES }.check().unwrap_err().starts_with("friction is NaN"));
}

#[test]
fn carrying_the_look_for_ground_from_step_to_step_changes_nothing() {
    use ringer::movement::{Underfoot, step, step_on};
    let mut rng = ringer::math::Rng::new(4, 4);
    let (world, mut body, mut underfoot) = (rubble(&mut rng, true), standing(0.0, 300.0), Underfoot::default());
    for _ in 0..3000 {
        let mut key = || [-127, 0, 127][rng.below(3)];
        let (command, mut twin) = (keys(key(), key(), key()), body);
        let report = step_on(&world.scene(), &RULES, &mut body, &command, 50, &mut underfoot);
        assert_eq!((step(&world.scene(), &RULES, &mut twin, &command, 50), twin), (report, body));
    }
}

#[test]
fn a_spent_jump_key_does_not_slow_the_run_but_one_that_cannot_jump_yet_does() {
    let world = yard(|_| {});
    for (flag, speed) in [(BodyFlags::JUMP_HELD, 320.0), (BodyFlags::JUST_SPAWNED, 320.0 / 2f32.sqrt())] {
        let mut body = standing(0.0, 0.0);
        body.flags.insert(flag);
        hold(&world, &mut body, Command { buttons: Buttons::ATTACK, ..keys(127, 0, 127) }, 40);
        assert_near(body.velocity.length(), speed, 0.01);
    }
}

#[test]
fn wading_takes_a_sixth_off_the_top_speed() {
    let world = yard(|builder| {
        builder.add_box(block([-999, -999, 0], [999, 999, 8]), Contents::WATER).unwrap();
    });
    let mut body = standing(0.0, 0.0);
    assert_eq!(hold(&world, &mut body, running(0.0), 30).water_level, 1);
    assert_near(body.velocity.x, 320.0 * 5.0 / 6.0, 0.01);
}

#[test]
fn a_wall_takes_no_speed_away_while_the_timer_runs() {
    let world = yard(|builder| solid(builder, [20, -99, 0], [99, 99, 999]));
    for (timer_ms, speed) in [(0, 0.0), (200, 300.0)] {
        let mut body = Body { velocity: Vec3::X * 300.0, timer_ms, ..Body::at(v(0.0, 0.0, 300.0)) };
        assert!(hold(&world, &mut body, keys(0, 0, 0), 1).blocked);
        assert_near(body.velocity.x, speed, 0.5);
    }
}

#[test]
fn a_player_who_falls_into_the_crease_of_two_walls_runs_down_it() {
    let world = yard(|builder| {
        for side in [-1.0, 1.0] {
            let wall = [0.0, 999.0].map(|z| [v(100.0, 0.0, z), v(-100.0, 80.0 * side, z), v(100.0, 80.0 * side, z)]);
            builder.add_convex(wall.as_flattened(), Contents::SOLID).unwrap();
        }
    });
    let mut body = Body { velocity: v(400.0, 20.0, -100.0), ..Body::at(v(35.0, 0.0, 500.0)) };
    hold(&world, &mut body, keys(0, 0, 0), 1);
    assert!(body.velocity.distance(Vec3::Z * -140.0) < 0.01, "{body:?}");
}

#[test]
fn a_rising_player_climbs_a_stair_only_near_the_ground() {
    for (height, climbed) in [(10, true), (30, false)] {
        let world = yard(|builder| solid(builder, [20, -99, 0], [999, 99, height + 16]));
        let mut body = Body { velocity: v(300.0, 0.0, 100.0), ..Body::at(v(0.0, 0.0, height as f32 + STAND)) };
        hold(&world, &mut body, keys(0, 0, 0), 1);
        assert_eq!(body.origin.x > 10.0, climbed, "{body:?}");
    }
}

#[test]
fn a_trapped_player_stays_put_and_gathers_no_fall() {
    let world = yard(|builder| solid(builder, [-99, -99, 0], [99, 99, 999]));
    let mut body = Body::at(v(0.0, 0.0, 300.0));
    assert!(hold(&world, &mut body, keys(0, 0, 0), 10).blocked);
    assert_eq!((body.origin, body.velocity), (v(0.0, 0.0, 300.0), Vec3::ZERO));
}

#[test]
fn strict_acceleration_gains_nothing_from_strafing() {
    let world = yard(|_| {});
    for strict_acceleration in [false, true] {
        let rules = MovementRules { strict_acceleration, ..RULES };
        let mut body = Body { velocity: Vec3::X * 320.0, ..Body::at(v(0.0, 0.0, 300.0)) };
        movement::step(&world.scene(), &rules, &mut body, &running(45.0), 50);
        assert_eq!(body.velocity.truncate().length() > 320.0, !strict_acceleration);
    }
}

/// CPM's handling without the rounding, which would hide small errors.
const CPM: MovementRules = MovementRules { round_velocity: false, ..MovementRules::CPM };

/// Checks the level velocity that one step in mid-air makes of 400 along X, and that only gravity acts upwards.
#[track_caller]
fn assert_air_step(rules: &MovementRules, command: Command, msec: i32, [x, y]: [f32; 2]) {
    let mut body = Body { velocity: v(400.0, 0.0, 100.0), ..Body::at(v(0.0, 0.0, 300.0)) };
    movement::step(&yard(|_| {}).scene(), rules, &mut body, &command, msec);
    let wanted = v(x, y, 100.0 - 0.8 * msec as f32);
    assert!(body.velocity.distance(wanted) < 0.01, "{} is not {wanted}", body.velocity);
}

#[test]
fn a_side_key_alone_accelerates_sharply_up_to_the_side_speed() {
    // 70 × 30 × 0.01 is 21, and a longer step stops at 30.
    assert_air_step(&CPM, keys(0, 127, 0), 10, [400.0, -21.0]);
    assert_air_step(&CPM, keys(0, -127, 0), 50, [400.0, 30.0]);
    // With no side speed it is like any other key: 1 × 320 × 0.05.
    assert_air_step(&MovementRules { side_speed: 0.0, ..CPM }, keys(0, -127, 0), 50, [400.0, 16.0]);
}

#[test]
fn the_forward_or_back_key_alone_turns_without_changing_speed() {
    // The wish is (0.8, 0.6), along which the player already has 320, so nothing is gained.
    // k = 32 × 150 × 0.8² × 0.05 = 153.6, and (522.88, 92.16) scaled to 400 is (393.928, 69.432).
    let yaw = ringer::math::Angles::along(v(0.8, 0.6, 0.0)).yaw;
    assert_air_step(&CPM, running(yaw), 50, [393.928, 69.432]);
    assert_air_step(&CPM, Command { forward: -127, ..running(yaw - 180.0) }, 50, [393.928, 69.432]);
    // The same wish from two keys does not turn.
    assert_air_step(&CPM, Command { right: 127, ..running(yaw + 45.0) }, 50, [400.0, 0.0]);
    // A light press wishes for 320 × 6 / 127 = 15.118, so k = 153.6 × 15.118 / 30 = 77.405.
    assert_air_step(&CPM, Command { forward: 6, ..running(yaw) }, 50, [397.993, 40.015]);
}

#[test]
fn air_braking_grows_as_the_keys_oppose_the_velocity() {
    // Straight back: (1 + 1.5) × 320 × 0.05 = 40.
    assert_air_step(&CPM, keys(-127, 0, 0), 50, [360.0, 0.0]);
    // At 120 degrees: (1 + 1.5 × 0.5) × 320 × 0.05 = 28, along (−0.5, 0.866).
    assert_air_step(&CPM, running(120.0), 50, [386.0, 24.249]);
    assert_air_step(&RULES, keys(-127, 0, 0), 50, [384.0, 0.0]);
}

#[test]
fn an_additive_jump_keeps_upward_speed_but_not_downward() {
    let world = yard(|_| {});
    for (rules, before, take_off) in [(CPM, 8.0, 278.0), (CPM, -8.0, 270.0), (RULES, 8.0, 270.0)] {
        let mut body = Body { velocity: Vec3::Z * before, ..standing(0.0, 0.0) };
        assert!(movement::step(&world.scene(), &rules, &mut body, &keys(0, 0, 127), 50).jumped);
        assert_near(body.velocity.z, take_off - 800.0 * 0.05, 0.01);
    }
}
