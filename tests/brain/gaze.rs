//! The view of a bot with nobody to aim at.

use crate::stage::*;
use ringer::math::Angles;
use ringer::session::{BotSettings, Personality};

fn views(seed: u64, personality: Personality) -> Vec<Angles> {
    let mut stage = Stage { free: true, ..Stage::new(&walled(), seed) };
    stage.bot(at(0.0, 0.0), ROCKETS, BotSettings { skill: 5.0, personality, ..BotSettings::default() });
    stage.run(120_000).into_iter().map(|command| command.view).collect()
}

fn usual_pitch(views: &[Angles]) -> f32 {
    mean(views.iter().map(|view| view.pitch))
}

#[test]
fn it_looks_a_little_down_and_rests_between_turns() {
    let views: Vec<_> = (0..8).flat_map(|seed| views(seed, Personality::default())).collect();
    let share = |count: usize| count as f32 / views.len() as f32;
    let level = share(views.iter().filter(|view| view.pitch.abs() < 1.0).count());
    let still = share(views.windows(2).filter(|pair| pair[0].turn_to(pair[1]).length() < 0.25).count());
    let pitch = usual_pitch(&views);
    assert!((3.0..10.0).contains(&pitch) && level < 0.1 && (0.1..0.6).contains(&still), "{pitch}, {level}, {still}");
}

#[test]
fn a_personality_keeps_its_own_manner_from_match_to_match() {
    let pitches = [-0.9, -0.5, -0.1, 0.3, 0.7].map(|aggression| {
        [1, 2].map(|seed| usual_pitch(&views(seed, Personality { aggression, ..Personality::default() })))
    });
    let within = mean(pitches.map(|[first, second]| (first - second).abs()));
    let between = mean(pitches.windows(2).map(|pair| (pair[0][0] - pair[1][0]).abs()));
    assert!(between > 2.0 * within, "{pitches:?}");
}
