use ringer::frame::{Activity, Body, Cause, EventKind, Missile, MoverState, Player};
use ringer::math::{Rng, Vec3, wrap_degrees};
use ringer::replay::{Replay, ReplayEventKind, Sampler};
use ringer::session::ChatScope;

use crate::sample_match::sample_match;
use crate::scripted_host::{FRAME_MS, START, ScriptedHost, at, frames};

/// How far the view turns in all, when watched at a tenth of the speed.
fn turn_played_back(step: f32, steps: i64) -> f32 {
    let mut host = ScriptedHost::new(1);
    for frame in 0..=steps {
        host.body(0).view.yaw = wrap_degrees(170.0 + step * frame as f32);
        host.step();
    }
    let mut sampler = Sampler::new(host.replay());
    let times = (START..=START + steps * FRAME_MS).step_by(5);
    let yaws: Vec<f32> = times.map(|time| sampler.sample(time as f64).players[0].body.view.yaw).collect();
    let turns = yaws.windows(2).map(|pair| wrap_degrees(pair[1] - pair[0]));
    turns.inspect(|turn| assert!((turn - step / 10.0).abs() < 0.02, "{turn}")).sum()
}

#[test]
fn a_spin_turns_as_far_and_the_same_way() {
    for (step, steps) in [(36.0, 20), (-36.0, 20), (144.0, 5), (6.0, 120), (-30.0, 3), (30.0, 3)] {
        assert!((turn_played_back(step, steps) - step * steps as f32).abs() < 0.1);
    }
}

#[test]
fn everything_is_interpolated_but_a_teleport() {
    let mut host = ScriptedHost::new(2);
    host.snapshot.movers.push(MoverState { model: 1, ..MoverState::default() });
    host.snapshot.missiles.push(Missile { velocity: Vec3::X * 900.0, ..Missile::default() });
    host.run(5000);
    host.snapshot.players[0].teleports += 1;
    host.body(0).origin = at(40.0, 0.0);
    host.body(1).origin = at(120.0, 50.0);
    host.snapshot.movers[0].origin.z = 10.0;
    host.step();

    // These two frames are in different blocks.
    let mut sampler = Sampler::new(host.replay());
    let between = sampler.sample((START + 4975) as f64);
    assert_eq!([0, 1].map(|id| between.players[id].body.origin), [at(0.0, 0.0), at(110.0, 50.0)]);
    assert_eq!(between.players[1].body.velocity.round(), Vec3::X * 400.0);
    assert_eq!((between.movers[0].origin.z, between.missiles[0].position.x), (5.0, 4477.5));
    assert_eq!(sampler.sample((START + 5000) as f64).players[0].body.origin, at(40.0, 0.0));
}

#[test]
fn missiles_stay_within_an_eighth_of_a_unit_whether_they_fly_straight_or_fall() {
    let mut host = ScriptedHost::new(0);
    let mut rng = Rng::new(3, 3);
    let mut truth = Vec::new();
    let mut any = || (rng.bits() % 200_000) as f32 / 100.3 - 1000.0;
    let missile = |id| Missile { id, velocity: Vec3::new(any(), any(), any()), ..Missile::default() };
    host.snapshot.missiles = (0..40).map(missile).collect();
    for _ in 0..300 {
        host.snapshot.missiles.iter_mut().for_each(|missile| missile.velocity.z -= 0.1 * missile.id.min(9) as f32);
        truth.extend(host.snapshot.missiles.iter().map(|missile| missile.position));
        host.step();
    }
    let shown: Vec<_> = frames(&host.replay()).iter().flat_map(|it| it.missiles().collect::<Vec<_>>()).collect();
    assert_eq!(shown.len(), truth.len());
    assert!(shown.iter().zip(truth).all(|(shown, truth)| shown.position.distance(truth) <= 0.125));
}

#[test]
fn half_an_hour_of_running_into_a_wall_goes_nowhere_and_costs_little() {
    let mut host = ScriptedHost::new(1);
    host.body(0).origin = at(584.875, 3.0);
    host.body(0).velocity = Vec3::X * 320.0;
    host.run(1_800_000);
    let mut sampler = Sampler::new(host.replay());
    assert!(sampler.replay().byte_count() < 40_000 && !sampler.replay().is_truncated());
    assert_eq!(sampler.replay().span(), (START, START + 1_800_000 - FRAME_MS));
    // From the end backwards, through more than one page of the index.
    for time in (0..1_900_000).rev().step_by(4321) {
        assert_eq!(sampler.sample(time.into()).players[0].body.origin, at(584.875, 3.0));
        assert_eq!(sampler.frame().time, (i64::from(time) / 50 * 50).clamp(START, START + 1_799_950));
    }
}

#[test]
fn seeking_equals_playing_through_for_every_frame_in_any_order() {
    let replay = Replay::from_bytes(sample_match()).unwrap();
    let played = frames(&replay);
    let mut sampler = Sampler::new(&replay);
    let mut rng = Rng::new(1, 2);
    let between: Vec<_> = played.iter().map(|frame| sampler.sample(frame.time as f64 + 12.5).clone()).collect();
    let mut shuffled: Vec<usize> = (0..played.len()).collect();
    shuffled.sort_by_cached_key(|_| rng.bits());
    for place in shuffled.into_iter().chain((0..played.len()).rev()) {
        assert_eq!(*sampler.sample(played[place].time as f64 + 12.5), between[place]);
        assert!(
            sampler
                .sample(played[place].time as f64)
                .players
                .iter()
                .map(|it| it.body.origin)
                .eq(played[place].players().map(|it| it.body.origin))
        );
        // Only a frame that was reached from the block before knows how long after that it came.
        let mut shown = sampler.frame().clone();
        shown.elapsed = played[place].elapsed;
        assert_eq!(shown, played[place]);
    }
}

#[test]
fn a_pause_leaves_a_gap_in_which_the_world_stands_still() {
    let mut host = ScriptedHost::new(1);
    host.run(1000);
    host.session.hear_chat(0, ChatScope::Team, "before").unwrap();
    host.session.recorder().unwrap().set_paused(true);
    host.session.hear_chat(0, ChatScope::Team, "during").unwrap();
    host.body(0).origin = at(300.0, 0.0);
    host.run(2000);
    host.session.recorder().unwrap().set_paused(false);
    host.run(1000);
    host.session.hear_chat(0, ChatScope::Team, "at the end").unwrap();

    let replay = host.replay();
    let said = replay.events(0, i64::MAX).unwrap().into_iter().filter(|event| event.kind == ReplayEventKind::TEAM_CHAT);
    assert_eq!(said.map(|event| event.text).collect::<Vec<_>>(), ["before", "at the end"]);
    assert_eq!(frames(&replay).len(), 40);
    assert_eq!(Sampler::new(replay).sample((START + 2990) as f64).players[0].body.origin, at(0.0, 0.0));
}

#[test]
fn a_bots_goal_path_and_beliefs_are_kept() {
    let played = frames(&Replay::from_bytes(sample_match()).unwrap());
    let going = played.iter().find(|frame| frame.goal(2).unwrap().activity == Activity::Sent as u32).unwrap();
    assert!(going.goal(2).unwrap().place.unwrap().distance(at(-400.0, 300.0)) < 14.0);
    assert!(played.iter().filter_map(|frame| frame.path(2).last()).any(|end| end.distance(at(-400.0, 300.0)) < 14.0));
    assert!(played.iter().any(|frame| frame.beliefs(2).any(|belief| belief.in_view && belief.enemy)));
    assert_eq!(going.goal(0), None);
}

#[test]
fn a_bot_is_recorded_out_of_turn_when_it_dies() {
    let mut host = ScriptedHost::new(2);
    let other = host.snapshot.players.pop().unwrap();
    host.add_bot(0);
    host.run(1050);
    let ahead = host.body(0).origin + host.body(0).view.forward() * 150.0;
    host.snapshot.players.push(Player { body: Body::at(ahead), ..other });
    host.run(300);
    host.add_event(EventKind::Death { killer: Some(1), cause: Cause::Unknown }, 0);
    host.step();
    let frames = frames(&host.replay());
    let [.., before, death] = &frames[..] else { panic!("there are too few frames") };
    assert_eq!([before, death].map(|frame| frame.beliefs(0).any(|belief| belief.in_view)), [false, true]);
}
