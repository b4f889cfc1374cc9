use ringer::collision::Target;
use ringer::level::Surface;
use ringer::math::{Millis, Rng, Vec3, seconds};
use ringer::predict::{FlightState, MissileFlight, Shot, intercept};
use ringer::rules::{Rules, WeaponRules};

use crate::levels::*;

fn grenade_and_rocket() -> [WeaponRules; 2] {
    [4, 5].map(|number| *Rules::quake3().weapon(number).unwrap())
}

#[test]
fn a_rocket_bursts_on_a_wall_and_is_lost_in_the_sky() {
    let world = yard(|builder| {
        solid(builder, [900, -99, 0], [999, 99, 999]);
        builder.set_surface(Surface::NO_IMPACT);
        solid(builder, [-999, -999, 950], [999, 999, 999]);
    });
    let [_, rocket] = grenade_and_rocket();
    for (aim, state) in [(Vec3::X, FlightState::Burst(Target::Level)), (Vec3::Z, FlightState::Lost)] {
        let mut flight = MissileFlight::launch(&rocket, v(0.0, 0.0, 50.0), aim);
        flight.advance(&world.scene(), &rocket, 5000);
        assert_eq!((flight.state, flight.age_ms), (state, 999));
    }
}

#[test]
fn a_grenade_bounces_lower_comes_to_rest_and_bursts_on_its_fuse() {
    let (world, [grenade, _]) = (yard(|_| {}), grenade_and_rocket());
    let mut flight = MissileFlight::seen(v(0.0, 0.0, 25.0), Vec3::ZERO, 0);
    flight.advance(&world.scene(), &grenade, 250);
    assert_eq!(flight.bounces, 1);
    assert_near(flight.velocity.z, 0.65 * 200.0, 1.0);
    flight.advance(&world.scene(), &grenade, 2200);
    assert!(flight.state == FlightState::Resting && flight.position.z < 0.2, "{flight:?}");
    flight.advance(&world.scene(), &grenade, 5000);
    assert_eq!((flight.state, flight.age_ms), (FlightState::Burst(Target::Nothing), 2500));
}

#[test]
fn a_missile_fired_at_the_intercept_arrives_with_the_target() {
    let (world, mut rng, muzzle) = (yard(|_| {}), Rng::new(9, 0), v(0.0, 0.0, 3000.0));
    for weapon in grenade_and_rocket() {
        for _ in 0..500 {
            let (start, velocity) = (muzzle + point_within(&mut rng, 150.0), point_within(&mut rng, 100.0));
            let target = |time: Millis| start + velocity * seconds(time - 7000);
            let meeting = intercept(&weapon, Shot { muzzle, time: 7000 }, target).unwrap();
            let mut flight = MissileFlight::launch(&weapon, muzzle, meeting.aim);
            flight.advance(&world.scene(), &weapon, meeting.time - 7000);
            assert!(meeting.aim.is_normalized() && flight.position.distance(target(meeting.time)) < 1.5, "{meeting:?}");
        }
    }
}

#[test]
fn there_is_no_intercept_out_of_range_or_in_the_middle_of_a_teleport() {
    let ([grenade, rocket], shot) = (grenade_and_rocket(), Shot::default());
    assert_eq!(intercept(&grenade, shot, |_| Vec3::X * 700.0), None);
    assert_eq!(intercept(&rocket, shot, |time| Vec3::X * (100 + time) as f32), None);
    assert_eq!(intercept(&rocket, shot, |time| Vec3::X * if time < 500 { 2000.0 } else { 100.0 }), None);
}
