use ringer::frame::{Body, BodyFlags};
use ringer::math::{Angles, Millis, Rng, Vec3};
use ringer::predict::{History, Sample};

fn sample(time: Millis, x: f32, teleports: u32) -> Sample {
    Sample::new(time, &Body::at(Vec3::X * x), teleports)
}

#[test]
fn half_a_second_is_readable_at_any_rate_of_updates() {
    for longest_gap in [1, 8, 30, 120] {
        let (mut history, mut rng, mut now) = (History::default(), Rng::new(3, 0), 0);
        while now < 5000 {
            now += 1 + rng.below(longest_gap) as Millis;
            assert!(history.record(sample(now, now as f32 * 0.25, 0)));
            for time in [now - 500, now - 137, now].into_iter().filter(|time| *time > 200) {
                let found = history.at(time).unwrap();
                assert!(
                    found.time == time && (found.origin.x - time as f32 * 0.25).abs() < 0.01,
                    "{found:?} at {time}"
                );
            }
        }
    }
}

#[test]
fn a_teleport_is_never_crossed() {
    let mut history = History::default();
    for (time, x, teleports) in [(0, 0.0, 0), (4, 1.0, 0), (8, 900.0, 1), (12, 901.0, 1), (16, 902.0, 1)] {
        history.record(sample(time, x, teleports));
    }
    assert_eq!([2, 7, 8, 10].map(|time| history.at(time).unwrap().origin.x), [0.5, 1.0, 900.0, 900.5]);
}

#[test]
fn the_past_is_refused_and_the_ends_are_held() {
    let mut history = History::default();
    assert_eq!(history.at(0), None);
    assert!(history.record(sample(100, 1.0, 0)) && history.record(sample(100, 2.0, 0)));
    assert!(history.record(sample(150, 3.0, 0)) && !history.record(sample(149, 4.0, 0)));
    assert_eq!((history.at(0), history.at(999)), (Some(sample(100, 2.0, 0)), Some(sample(150, 3.0, 0))));
}

#[test]
fn the_view_turns_the_short_way() {
    let mut history = History::default();
    for (time, yaw) in [(0, 170.0), (40, -170.0)] {
        history.record(Sample { view: Angles::new(0.0, yaw), ..sample(time, 0.0, 0) });
    }
    assert_eq!(history.at(10).unwrap().view.yaw, 175.0);
}

#[test]
fn a_sample_holds_nothing_that_cannot_be_seen() {
    let hidden = Body { flags: BodyFlags::JUMP_HELD | BodyFlags::KNOCKED, timer_ms: 90, ..Body::default() };
    assert_eq!(Sample::new(0, &hidden, 0), Sample::new(0, &Body::default(), 0));
}
