//! Short seeded duels, with margins wide enough for their length. `make duels` measures the same things properly.

use crate::support::{Game, Server};

/// The first player's share of the kills.
fn share(first: &str, second: &str, fps: u32) -> f32 {
    let server = Server::new(Game::OpenArena).set("sv_fps", fps).command("map q3dm6ish").play(3);
    let console = server.command(first).play(1).command(second).play(1800).run();
    let (ours, theirs) = (console.kills_by(0..1), console.kills_by(1..2));
    assert!(ours + theirs > 15, "{ours} to {theirs}");
    ours as f32 / (ours + theirs) as f32
}

#[test]
fn the_best_beats_the_best_stock_bot_at_any_frame_rate() {
    for fps in [20, 40, 60, 125] {
        let share = share("ringer add Best 5", "addbot Sarge 5", fps);
        assert!(share > 0.7, "{share} at {fps} frames a second");
    }
}

#[test]
fn the_dial_spans_from_losing_to_a_middling_stock_bot_upwards() {
    let worst = share("ringer add Worst 1", "addbot Sarge 3", 20);
    assert!((0.03..0.5).contains(&worst), "{worst}");
    assert!(share("ringer add Middling 3", "ringer add Worst 1", 20) > 0.65);
    assert!(share("ringer add Best 5", "ringer add Middling 3", 20) > 0.65);
}

#[test]
fn a_bot_explains_itself_on_the_console() {
    let console = Server::new(Game::OpenArena)
        .command("map aggressor")
        .ringers(4)
        .play(120)
        .command("ringer explain ringer2")
        .run();
    for words in ["Ringer2 is ", " a second", "hits of "] {
        console.expect(words);
    }
}
