//! Orders typed in chat. Ann has come east through a doorway, stands beside the yellow armour and looks at the floor
//! ahead. Bob and three bots are on her side, and Eve and a fourth bot are against her. The level names two of
//! its places, "Upper Bridge" and "Red Courtyard".

use crate::stage::*;
use ringer::frame::{EventKind, Objective, ObjectiveKind, Order, OrderState, Snapshot};
use ringer::math::{Angles, Vec3};
use ringer::rules::Rules;
use ringer::session::{BotSettings, ChatScope, Checkpoint, SharedLevel};

const NAMES: [&str; 7] = ["Tenor", "^3Treble", "[xx]Big Ben", "Knell", "Ann", "Bob", "Eve"];
const SHORT_NAMES: [&str; 7] = ["Tenor", "Treble", "Ben", "Knell", "Ann", "Bob", "Eve"];
pub const ANN: usize = 4;
const PLACES: [(&str, &str, f32, f32); 16] = [
    ("ra", "item_armor_body", -900.0, 900.0),
    ("ya", "item_armor_combat", 500.0, 150.0),
    ("mega", "item_health_mega", -900.0, -900.0),
    ("quad", "item_quad", 900.0, -900.0),
    ("rail", "weapon_railgun", 900.0, 900.0),
    ("here", "", 400.0, 100.0),
    ("own", "", 700.0, 300.0),
    ("there", "", 400.0, 386.0),
    ("door", "", -320.0, -80.0),
    ("back", "", -80.0, -80.0),
    ("home", "", -600.0, 400.0),
    ("away", "", -600.0, -500.0),
    ("A", "", 600.0, -400.0),
    ("mid", "", -600.0, -50.0),
    ("bridge", "", -250.0, 950.0),
    ("courtyard", "", 300.0, -900.0),
];
const LOCATIONS: [(&str, &str); 2] = [("bridge", "Upper Bridge"), ("courtyard", "Red Courtyard")];

pub fn place(name: &str) -> Vec3 {
    PLACES.iter().find(|place| place.0 == name).map(|place| at(place.2, place.3)).unwrap()
}

pub fn level() -> SharedLevel {
    platform(1200, |builder| {
        solid(builder, [-16, -1200, 0], [16, -140, 300]);
        solid(builder, [-16, -20, 0], [16, 1200, 300]);
        PLACES
            .iter()
            .filter(|place| !place.1.is_empty())
            .for_each(|place| item(builder, place.1, at(place.2, place.3)));
        LOCATIONS.iter().for_each(|(key, name)| builder.add_location(name, place(key)).unwrap());
    })
}

pub fn scene(level: &SharedLevel) -> Stage {
    let mut rules = Rules::quake3();
    rules.mode.teams = true;
    let mut stage = Stage::with_rules(level, 1, rules);
    for origin in [place("own"), at(800.0, 800.0), at(800.0, -700.0), at(-1000.0, 0.0)] {
        stage.bot(origin, MACHINEGUN, BotSettings::default());
    }
    for origin in [at(-400.0, -80.0), at(600.0, 600.0), at(-1000.0, 300.0)] {
        stage.puppet(origin, MACHINEGUN);
    }
    for (id, name) in (0..).zip(NAMES) {
        stage.snapshot.players[usize::from(id)].team = if id == 3 || id == 6 { 2 } else { 1 };
        stage.session.set_name(id, name).unwrap();
    }
    let objective = |id, kind, name| Objective {
        id,
        kind,
        team: 1,
        value: 1.0,
        position: place(name),
        destination: place("home"),
        ..Default::default()
    };
    let point = Objective { letter: b'A', ..objective(3, ObjectiveKind::Hold, "A") };
    stage.snapshot.objectives =
        vec![objective(1, ObjectiveKind::Carry, "away"), objective(2, ObjectiveKind::Defend, "home"), point];
    for step in -5..=4 {
        stage.body(ANN).origin = at(80.0 * step as f32, -80.0);
        stage.step();
    }
    (stage.body(ANN).origin, stage.body(ANN).view) = (place("here"), Angles::new(10.0, 90.0));
    stage.run(700);
    stage
}

/// The bots' answers over the next two seconds, each with its speaker.
pub fn answers(stage: &mut Stage) -> Vec<(usize, String)> {
    let said = (0..40).flat_map(|_| (stage.step(), stage.session.remarks().to_vec()).1);
    said.map(|remark| (usize::from(remark.speaker), remark.text.to_string())).collect()
}

/// An order in the words of phrasings.txt.
fn in_words(order: &Order) -> String {
    let named = |point: Vec3| {
        PLACES
            .iter()
            .find(|place| at(place.2, place.3).distance(point) < 50.0)
            .map_or(format!("{point}"), |place| place.0.into())
    };
    let mut words = vec![format!("{:?}", order.kind)];
    words.extend([order.place, order.other_place].into_iter().flatten().map(named));
    words.extend(order.player.map(|id| SHORT_NAMES[usize::from(id)].into()));
    words.extend(order.duration_ms.map(|span| (span / 1000).to_string()));
    words.join(" ")
}

/// The bots that hold an order, and their orders, each once.
pub fn orders(stage: &Stage) -> (Vec<&'static str>, String) {
    let given = (0..4).filter_map(|bot| Some((SHORT_NAMES[bot], stage.session.order_of(stage.bots[bot]).unwrap()?)));
    let held = given.filter(|(_, status)| ![OrderState::Impossible, OrderState::Cancelled].contains(&status.state));
    let (bots, mut orders): (Vec<_>, Vec<_>) = held.map(|(bot, status)| (bot, in_words(&status.order))).unzip();
    orders.dedup();
    (bots, orders.join(" + "))
}

/// How a line was taken, with what the bots did if it was not right.
#[derive(Debug, PartialEq)]
pub enum RowVerdict {
    Right,
    /// No wrong order was given, but an order or an answer is lacking, or ordinary talk was answered.
    Missed(String),
    /// An order was given that is not one of the meanings, or to the wrong bots.
    Wrong(String),
}

/// The scene, which is put back before each row.
pub struct Rehearsal {
    stage: Stage,
    checkpoint: Checkpoint,
    snapshot: Snapshot,
}

impl Rehearsal {
    pub fn new(mut stage: Stage) -> Self {
        Self { checkpoint: stage.session.checkpoint(), snapshot: stage.snapshot.clone(), stage }
    }

    /// Has Ann say a row's line to her team. phrasings.txt describes the columns.
    pub fn check_row(&mut self, row: &str) -> RowVerdict {
        let stage = &mut self.stage;
        stage.session.restore(&self.checkpoint).unwrap();
        stage.snapshot = self.snapshot.clone();
        let (line, who, meanings) = match row.split(" | ").collect::<Vec<_>>()[..] {
            [line] => (line, "", "-"),
            [line, who, meanings] => (line, who, meanings),
            _ => panic!("a row has one column or three: {row}"),
        };
        stage.session.hear_chat(ANN as u16, ChatScope::Team, line).unwrap();
        let ((bots, order), answers) = (orders(stage), answers(stage));
        let speakers: Vec<&str> = answers.iter().map(|(speaker, _)| SHORT_NAMES[*speaker]).collect();
        // For an order, `count` is how many it went to.
        let are = |bots: &[&str], count: usize| {
            who.split(" / ").any(|who| match who {
                "any" => count == 1 && !bots.contains(&"Knell"),
                "two" => count == 2 && !bots.contains(&"Knell"),
                "all" => bots == &SHORT_NAMES[..3],
                named => bots.join(" ") == named,
            })
        };
        let is_ordered = |meaning: &str| meaning == order && are(&bots, bots.len());
        let fits = |meaning: &str| match meaning.strip_prefix('?').map(str::trim) {
            _ if meaning == "-" => bots.is_empty() && answers.is_empty(),
            Some("") => bots.is_empty() && !answers.is_empty() && are(&speakers, 1),
            Some(words) => {
                bots.is_empty() && are(&speakers, speakers.len()) && answers.iter().all(|(_, it)| it.contains(words))
            }
            None => {
                let acknowledged = answers.iter().filter(|(_, answer)| answer.starts_with("ok, ")).count();
                is_ordered(meaning) && acknowledged == order.split(" + ").count() && acknowledged == answers.len()
            }
        };
        let outcome = format!("{row}  =>  {bots:?} {order} {answers:?}");
        match () {
            () if meanings.split(" / ").any(fits) => RowVerdict::Right,
            () if bots.is_empty() || meanings.split(" / ").any(is_ordered) => RowVerdict::Missed(outcome),
            () => RowVerdict::Wrong(outcome),
        }
    }

    /// Fails unless every row is right. Gives how many ask something, and how many are ordinary talk.
    pub fn check_all(&mut self, phrasings: &str) -> (usize, usize) {
        let rows: Vec<&str> = phrasings.lines().filter(|row| !row.is_empty() && !row.starts_with('#')).collect();
        let verdicts = rows.iter().map(|row| self.check_row(row)).filter(|verdict| *verdict != RowVerdict::Right);
        let faults: Vec<String> = verdicts.map(|verdict| format!("{verdict:?}").replace("\\\"", "'")).collect();
        assert!(faults.is_empty(), "{} of {} rows:\n{}", faults.len(), rows.len(), faults.join("\n"));
        let asking = rows.iter().filter(|row| row.contains(" | ")).count();
        (asking, rows.len() - asking)
    }
}

#[test]
fn every_phrasing_is_understood_and_ordinary_talk_is_ignored() {
    let (asking, talk) = Rehearsal::new(scene(&level())).check_all(include_str!("phrasings.txt"));
    assert!(asking >= 100 && talk >= 30, "{asking} {talk}");
}

#[test]
fn so_are_slang_needs_roles_and_questions_and_talk_that_only_looks_like_an_order_is_not() {
    let (asking, talk) = Rehearsal::new(scene(&level())).check_all(include_str!("phrasings-loose.txt"));
    assert!(asking >= 350 && talk >= 250, "{asking} {talk}");
}

#[test]
fn of_lines_that_the_grammar_was_not_made_for_nine_in_ten_are_right_and_none_is_a_wrong_order() {
    let mut rehearsal = Rehearsal::new(scene(&level()));
    let rows = include_str!("phrasings-unseen.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    let verdicts: Vec<RowVerdict> = rows.map(|row| rehearsal.check_row(row)).collect();
    let faults: Vec<&RowVerdict> = verdicts.iter().filter(|verdict| **verdict != RowVerdict::Right).collect();
    println!("{faults:#?}");
    assert_eq!(verdicts.len(), 100);
    assert!(faults.len() <= 10 && !faults.iter().any(|verdict| matches!(verdict, RowVerdict::Wrong(_))));
}

#[test]
fn a_row_is_right_missed_or_wrong() {
    let mut rehearsal = Rehearsal::new(scene(&level()));
    for row in ["tenor hold mid | Tenor | Guard mid / Camp mid", "tenor report | Tenor | ?", "gg"] {
        assert_eq!(rehearsal.check_row(row), RowVerdict::Right);
    }
    for row in ["gg | any | Camp mid", "gg | any | ?", "tenor report", "tenor report | Treble | ?"] {
        assert!(matches!(rehearsal.check_row(row), RowVerdict::Missed(_)), "{row}");
    }
    for row in
        ["tenor roam", "tenor roam | Treble | Roam", "tenor roam | Tenor | TakeFlag / ?", "all roam | any | Roam"]
    {
        assert!(matches!(rehearsal.check_row(row), RowVerdict::Wrong(_)), "{row}");
    }
}

#[test]
fn the_other_team_bots_and_open_chat_give_no_orders_but_a_private_line_does() {
    let mut stage = scene(&level());
    for (speaker, reach) in
        [(6, ChatScope::Team), (6, ChatScope::Player(0)), (1, ChatScope::Team), (ANN as u16, ChatScope::All)]
    {
        stage.session.hear_chat(speaker, reach, "tenor follow me").unwrap();
    }
    assert_eq!((orders(&stage), answers(&mut stage)), Default::default());
    stage.session.hear_chat(ANN as u16, ChatScope::Player(1), "guard ra for 2 minutes").unwrap();
    assert_eq!(answers(&mut stage), [(1, "ok, guarding the red armor for 2 minutes".into())]);
}

#[test]
fn the_armor_is_the_one_that_is_pointed_at_and_is_asked_about_when_neither_is_nearer() {
    let mut stage = scene(&level());
    stage.body(ANN).origin = at(-200.0, 500.0);
    for (yaw, answer) in [(-90.0, "which one?"), (150.0, "ok, guarding the red armor")] {
        stage.body(ANN).view = Angles::new(0.0, yaw);
        stage.step();
        stage.session.hear_chat(ANN as u16, ChatScope::Team, "tenor guard the armor").unwrap();
        assert_eq!(answers(&mut stage), [(0, answer.into())]);
    }
}

pub fn say(stage: &mut Stage, scope: ChatScope, line: &str) -> Vec<(usize, String)> {
    stage.session.hear_chat(ANN as u16, scope, line).unwrap();
    answers(stage)
}

#[test]
fn a_negation_ends_only_the_kind_of_order_that_it_names() {
    let mut stage = scene(&level());
    say(&mut stage, ChatScope::Team, "tenor defend, treble follow me");
    for line in ["tenor don't take the quad", "stop camping", "nobody on d", "no offense"] {
        assert_eq!(say(&mut stage, ChatScope::Team, line), [], "{line}");
    }
    assert_eq!(orders(&stage).0, ["Tenor", "Treble"]);
    assert_eq!(say(&mut stage, ChatScope::Team, "stop following me"), [(1, "ok, back to normal".into())]);
    assert_eq!(say(&mut stage, ChatScope::Team, "no need to defend"), [(0, "ok, back to normal".into())]);
    assert_eq!(orders(&stage), Default::default());
}

#[test]
fn an_enemy_bot_returns_a_greeting_in_open_chat_and_tells_nothing_else() {
    let mut stage = scene(&level());
    for line in ["knell where are you", "where is knell", "knell go mid", "hi all"] {
        assert_eq!(say(&mut stage, ChatScope::All, line), [], "{line}");
        assert!(line == "hi all" || say(&mut stage, ChatScope::Player(3), line).is_empty(), "{line}");
    }
    stage.session.hear_chat(ANN as u16, ChatScope::All, "hello Knell").unwrap();
    let said: Vec<_> = (0..40).flat_map(|_| (stage.step(), stage.session.remarks().to_vec()).1).collect();
    assert!(matches!(said[..], [it] if it.speaker == 3 && !it.team_only && it.text.ends_with(" Ann")), "{said:?}");
}

#[test]
fn without_bases_mid_is_the_centre_of_the_ground() {
    let mut stage = scene(&level());
    stage.snapshot.objectives.clear();
    stage.run(700);
    assert_eq!(say(&mut stage, ChatScope::Team, "tenor go to base"), [(0, "there is no base here".into())]);
    assert_eq!(say(&mut stage, ChatScope::Team, "tenor go mid"), [(0, "ok, going to mid".into())]);
    let order = stage.session.order_of(stage.bots[0]).unwrap().unwrap().order;
    assert!(order.place.unwrap().distance(at(0.0, 0.0)) < 100.0, "{order:?}");
}

#[test]
fn small_talk_is_sparse_does_not_repeat_and_is_off_unless_asked_for() {
    for chatty in [false, true] {
        let mut stage = Stage::new(&screened(|_| {}), 1);
        stage.frame_ms = 200;
        stage.bot(at(0.0, 0.0), MACHINEGUN, BotSettings { chatty, ..BotSettings::default() });
        let (enemy, mut said) = (stage.puppet(at(600.0, -300.0), MACHINEGUN), Vec::new());
        for death in 0..120 {
            let (killer, victim) = if death % 2 == 0 { (0, enemy) } else { (enemy, 0) };
            stage.sound(EventKind::Death { killer: Some(killer as u16), cause: ringer::frame::Cause::Unknown }, victim);
            said.extend(answers(&mut stage).into_iter().map(|(_, text)| text));
        }
        let distinct: std::collections::BTreeSet<&String> = said.iter().collect();
        assert!(
            distinct.len() == said.len() && if chatty { (4..=16).contains(&said.len()) } else { said.is_empty() },
            "{said:?}"
        );
    }
}

#[test]
fn any_jumble_of_words_is_answered_in_one_line_or_not_at_all() {
    let (mut stage, mut rng, mut answered) = (scene(&level()), ringer::math::Rng::new(5, 5), 0);
    let odd = ["", "^", "^^1", "é", "１", "1e39", "0.0.5m", "\n", "\0", "\"", "İ", "9999999999999999999999s", "🙂"];
    let lines = include_str!("phrasings.txt").lines().filter_map(|row| row.split(" | ").next());
    let vocabulary: Vec<&str> = lines.flat_map(|line| line.split(' ')).chain(odd.repeat(10)).collect();
    for _ in 0..5000 {
        let words: Vec<&str> = (0..rng.below(6)).map(|_| vocabulary[rng.below(vocabulary.len())]).collect();
        let reach = [ChatScope::Team, ChatScope::Player(0)][rng.below(2)];
        stage.session.hear_chat(ANN as u16, reach, &words.join(" ")).unwrap();
        stage.step();
        assert!(
            stage
                .session
                .remarks()
                .iter()
                .all(|remark| !remark.text.is_empty() && !remark.text.contains(char::is_control))
        );
        answered += stage.session.remarks().len();
    }
    assert!(answered > 100, "{answered}");
}
