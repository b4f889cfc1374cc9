//! Orders typed in chat. Ann has come east through a doorway, stands beside the yellow armour and looks at the floor
//! ahead. Bob and three bots are on her side, and Eve and a fourth bot are against her.

use crate::stage::*;
use ringer::frame::{EventKind, Objective, ObjectiveKind, OrderState};
use ringer::math::{Angles, Vec3};
use ringer::rules::Rules;
use ringer::session::{BotSettings, ChatScope, SharedLevel};

const NAMES: [&str; 7] = ["Tenor", "^3Treble", "[xx]Big Ben", "Knell", "Ann", "Bob", "Eve"];
const SHORT_NAMES: [&str; 7] = ["Tenor", "Treble", "Ben", "Knell", "Ann", "Bob", "Eve"];
const ANN: usize = 4;
const PLACES: [(&str, &str, f32, f32); 13] = [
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
];

fn place(name: &str) -> Vec3 {
    PLACES.iter().find(|place| place.0 == name).map(|place| at(place.2, place.3)).unwrap()
}

fn level() -> SharedLevel {
    platform(1200, |builder| {
        solid(builder, [-16, -1200, 0], [16, -140, 300]);
        solid(builder, [-16, -20, 0], [16, 1200, 300]);
        PLACES
            .iter()
            .filter(|place| !place.1.is_empty())
            .for_each(|place| item(builder, place.1, at(place.2, place.3)));
    })
}

fn scene(level: &SharedLevel) -> Stage {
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
fn answers(stage: &mut Stage) -> Vec<(usize, String)> {
    let said = (0..40).flat_map(|_| (stage.step(), stage.session.remarks().to_vec()).1);
    said.map(|remark| (usize::from(remark.speaker), remark.text.to_string())).collect()
}

/// The bots that have an order, and that order in the words of phrasings.txt.
fn orders(stage: &Stage) -> (Vec<&'static str>, String) {
    let given = (0..4).filter_map(|bot| Some((SHORT_NAMES[bot], stage.session.order_of(stage.bots[bot]).unwrap()?)));
    let (bots, statuses): (Vec<_>, Vec<_>) = given.filter(|(_, status)| status.state != OrderState::Impossible).unzip();
    let Some(order) = statuses.first().map(|status| status.order) else { return Default::default() };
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
    (bots, words.join(" "))
}

#[test]
fn every_phrasing_is_understood_and_ordinary_talk_is_ignored() {
    let (mut stage, mut faults, mut counts) = (scene(&level()), Vec::new(), [0, 0]);
    let (checkpoint, snapshot) = (stage.session.checkpoint(), stage.snapshot.clone());
    for row in include_str!("phrasings.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        stage.session.restore(&checkpoint).unwrap();
        stage.snapshot = snapshot.clone();
        let columns: Vec<&str> = row.split(" | ").collect();
        stage.session.hear_chat(ANN as u16, ChatScope::Team, columns[0]).unwrap();
        let ((bots, order), answers) = (orders(&stage), answers(&mut stage));
        let are = |who: &str, bots: &[&str]| match who {
            "any" => bots.len() == 1 && bots[0] != "Knell",
            "all" => bots == &SHORT_NAMES[..3],
            named => bots.join(" ") == named,
        };
        let right = match (&columns[1..], &answers[..]) {
            ([], []) => bots.is_empty(),
            ([who, meaning], [(speaker, answer)]) => match meaning.strip_prefix("? ") {
                Some(words) => bots.is_empty() && are(who, &[SHORT_NAMES[*speaker]]) && answer.contains(words),
                None => are(who, &bots) && order == *meaning && answer.starts_with("ok, "),
            },
            _ => false,
        };
        counts[usize::from(columns.len() == 1)] += 1;
        faults.extend((!right).then(|| format!("{row}  =>  {bots:?} {order} {answers:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(counts[0] >= 100 && counts[1] >= 30, "{counts:?}");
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
