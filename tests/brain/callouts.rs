//! What bots tell their team unasked, and that they tell and answer only what they know. A red bot stands at the spawn
//! and faces the blue base, with a wall to its right. Ann, on its side, is far behind it.

use crate::stage::*;
use ringer::brain::Tuning;
use ringer::frame::{EventKind, Objective, ObjectiveKind};
use ringer::math::{Millis, Vec3};
use ringer::rules::{Powers, Rules};
use ringer::session::{BotSettings, ChatScope};

const ANN: usize = 1;
const EVE: usize = 2;
const RED_FLAG: usize = 1;
const BLUE_FLAG: usize = 0;

fn in_view() -> Vec3 {
    at(600.0, 300.0)
}

fn hidden() -> Vec3 {
    at(600.0, -300.0)
}

fn scene(bot_at: Vec3, chatty: bool) -> Stage {
    let level = screened(|builder| {
        item(builder, "item_quad", at(0.0, 200.0));
        builder.add_location("^4Blue  ^7Ramp", at(700.0, 0.0)).unwrap();
        builder.add_location("Red Ramp", at(-700.0, 0.0)).unwrap();
    });
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(&level, 1, rules);
    stage.bot(bot_at, MACHINEGUN, BotSettings { chatty, ..BotSettings::default() });
    stage.session.send_bot(stage.bots[0], Some(bot_at)).unwrap();
    stage.puppet(at(-1100.0, 1100.0), MACHINEGUN);
    stage.puppet(hidden(), MACHINEGUN);
    for (id, name, team) in [(0, "Tenor", 1), (1, "Ann", 1), (2, "Eve", 2)] {
        stage.snapshot.players[usize::from(id)].team = team;
        stage.session.set_name(id, name).unwrap();
    }
    let base = |team: u32| at(if team == 1 { -1100.0 } else { 1100.0 }, 0.0);
    let objective = |kind, team: u32, position| Objective {
        id: team + 2 * kind as u32,
        kind,
        team,
        value: 1.0,
        position,
        destination: base(team),
        ..Default::default()
    };
    stage.snapshot.objectives.extend([1, 2].map(|team| objective(ObjectiveKind::Carry, team, base(3 - team))));
    stage.snapshot.objectives.extend([1, 2].map(|team| objective(ObjectiveKind::Defend, team, base(team))));
    stage.run(700);
    stage
}

fn team_lines(stage: &mut Stage, span: Millis) -> Vec<String> {
    let said = (0..span / stage.frame_ms).flat_map(|_| (stage.step(), stage.session.remarks().to_vec()).1);
    said.filter(|remark| remark.team_only).map(|remark| remark.text.to_string()).collect()
}

#[track_caller]
fn expect_one(lines: &[String], words: &[&str]) {
    assert!(lines.len() == 1 && words.iter().all(|word| lines[0].contains(word)), "{lines:?}");
}

fn ask(stage: &mut Stage, question: &str) -> Vec<String> {
    stage.session.hear_chat(ANN as u16, ChatScope::Team, question).unwrap();
    team_lines(stage, 1500)
}

fn steal_flag(stage: &mut Stage) {
    stage.snapshot.objectives[RED_FLAG].carrier = Some(EVE as u16);
}

#[test]
fn an_enemy_carrier_is_called_once_and_only_when_it_has_been_seen() {
    let mut stage = scene(at(0.0, 0.0), true);
    steal_flag(&mut stage);
    assert_eq!(team_lines(&mut stage, 10_000), [""; 0]);
    expect_one(&ask(&mut stage, "where is our flag?"), &["Eve has it, I don't know where"]);
    stage.body(EVE).origin = in_view();
    expect_one(&team_lines(&mut stage, 40_000), &["carrier", "at Blue Ramp"]);
    expect_one(&ask(&mut stage, "where is our flag?"), &["Eve has it at Blue Ramp"]);
}

#[test]
fn nothing_is_called_by_a_quiet_bot_or_to_a_team_without_people() {
    for chatty in [false, true] {
        let mut stage = scene(at(0.0, 0.0), chatty);
        stage.snapshot.players[ANN].team = if chatty { 2 } else { 1 };
        steal_flag(&mut stage);
        stage.body(EVE).origin = in_view();
        assert_eq!(team_lines(&mut stage, 10_000), [""; 0]);
    }
}

#[test]
fn a_powerup_is_called_shortly_before_it_is_back_by_a_bot_that_heard_it_taken() {
    for is_heard in [false, true] {
        let mut stage = scene(at(0.0, 0.0), true);
        stage.frame_ms = 100;
        stage.tune(&[("skill.beginner_miscount", 0.001), ("skill.expert_miscount", 0.001)]);
        let quad = stage.snapshot.items.pop().unwrap();
        if is_heard {
            let kind = EventKind::Pickup { item: quad.kind };
            stage.snapshot.events.push(ringer::frame::Event {
                kind,
                player: Some(ANN as u16),
                position: quad.position,
            });
        }
        let respawn_ms = stage.session.rules().item(quad.kind).unwrap().respawn_ms;
        assert_eq!(team_lines(&mut stage, respawn_ms - 31_500), [""; 0]);
        expect_one(&ask(&mut stage, "when is quad"), &[if is_heard { "quad in 31 seconds" } else { "don't know" }]);
        assert_eq!(team_lines(&mut stage, 15_000), [""; 0]);
        let lines = team_lines(&mut stage, 20_000);
        if is_heard { expect_one(&lines, &["quad", "15 seconds"]) } else { assert_eq!(lines, [""; 0]) }
    }
}

#[test]
fn a_carrier_asks_for_an_escort_only_while_it_is_alone_and_cannot_drop_the_flag() {
    let mut stage = scene(at(200.0, 300.0), true);
    stage.snapshot.objectives[BLUE_FLAG].carrier = Some(0);
    stage.body(ANN).origin = at(0.0, 500.0);
    assert_eq!(team_lines(&mut stage, 5000), [""; 0]);
    stage.body(ANN).origin = at(-1100.0, 1100.0);
    expect_one(&team_lines(&mut stage, 20_000), &["need an escort", "at Blue Ramp"]);
    expect_one(&ask(&mut stage, "tenor drop the flag"), &["can't drop it"]);
    expect_one(&ask(&mut stage, "who has the flag"), &["I have it at Blue Ramp"]);
}

#[test]
fn an_enemy_who_nears_the_base_is_called_and_so_is_one_with_quad() {
    let mut stage = scene(at(-1000.0, 0.0), true);
    stage.body(ANN).origin = at(1100.0, 1100.0);
    stage.body(EVE).origin = at(200.0, 0.0);
    assert_eq!(team_lines(&mut stage, 5000), [""; 0]);
    stage.body(EVE).origin = at(-600.0, 0.0);
    expect_one(&team_lines(&mut stage, 30_000), &["incoming", "at Red Ramp"]);
    stage.snapshot.players[EVE].powers = Powers::DAMAGE;
    expect_one(&team_lines(&mut stage, 20_000), &["quad", "at Red Ramp"]);
}

#[test]
fn however_much_happens_a_team_hears_only_so_many_call_outs_a_minute() {
    for most in [0, 1, 3] {
        let mut stage = scene(at(-1000.0, 0.0), true);
        let mut tuning = Tuning::default();
        tuning.set("callouts.most_a_minute", most as f32).unwrap();
        stage.session.set_tuning(stage.bots[0], tuning.into()).unwrap();
        steal_flag(&mut stage);
        stage.snapshot.players[EVE].powers = Powers::DAMAGE;
        let mut count = 0;
        for turn in 0..60 {
            stage.body(EVE).origin = at(if turn % 2 == 0 { -200.0 } else { 200.0 }, 100.0);
            count += team_lines(&mut stage, 3000).len();
        }
        assert!((2 * most..=3 * most).contains(&count), "{count} of {most}");
    }
}

#[test]
fn a_bot_tells_where_an_enemy_is_only_if_it_has_seen_it() {
    let mut stage = scene(at(0.0, 0.0), false);
    expect_one(&ask(&mut stage, "where is eve"), &["haven't seen Eve"]);
    stage.body(EVE).origin = in_view();
    stage.run(2000);
    stage.body(EVE).origin = at(-600.0, 0.0);
    expect_one(&ask(&mut stage, "where is eve"), &["I saw Eve at Blue Ramp"]);
}
