//! Magazines, heat, bursts, charging, recoil, sights, hit zones and melee.

use ringer::frame::*;
use ringer::math::{Vec2, Vec3};
use ringer::rules::{Rules, WeaponHandling, WeaponId, WeaponRules};
use ringer::session::BotSettings;

use crate::stage::*;

pub const RIFLE: WeaponId = 1;
pub const PISTOL: WeaponId = 2;
pub const KNIFE: WeaponId = 3;
pub const GRENADE: WeaponId = 4;

pub fn magazine() -> WeaponHandling {
    WeaponHandling { magazine: 30, reload_ms: 2500, ..WeaponHandling::default() }
}

/// A rifle that handles so, a pistol, a knife and a grenade.
pub fn armoury(handling: WeaponHandling) -> Rules {
    let gun = WeaponRules { damage: 20.0, refire_ms: 100, range: 4000.0, ..WeaponRules::plain() };
    let quick = WeaponHandling { magazine: 12, reload_ms: 1500, draw_ms: 200, ..WeaponHandling::default() };
    let offhand = WeaponHandling { offhand: true, ..WeaponHandling::default() };
    let mut rules = Rules { commands_run_in_slot_order: false, missile_head_start_ms: 0, ..Rules::unarmed() };
    rules.weapons[usize::from(RIFLE)] = Some(WeaponRules { handling, ..gun });
    rules.weapons[usize::from(PISTOL)] = Some(WeaponRules { damage: 12.0, refire_ms: 250, handling: quick, ..gun });
    rules.weapons[usize::from(KNIFE)] =
        Some(WeaponRules { damage: 200.0, refire_ms: 800, range: 60.0, ammo_per_shot: 0, handling: offhand, ..gun });
    rules.weapons[usize::from(GRENADE)] = Some(WeaponRules {
        speed: 700.0,
        gravity: 800.0,
        bounce: 0.2,
        fuse_ms: 2500,
        splash_damage: 150.0,
        splash_radius: 200.0,
        handling: WeaponHandling { thrown: true, ..offhand },
        ..gun
    });
    rules
}

/// A bot with a loaded rifle at the spawn, and an enemy in front of it.
fn range(rules: Rules, skill: f32, distance: f32) -> Stage {
    let mut stage = Stage::with_rules(&yard(), 1, rules);
    stage.bot(at(0.0, 0.0), RIFLE, BotSettings { skill, ..BotSettings::default() });
    stage.puppet(at(distance, 0.0), PISTOL);
    stage.snapshot.players[0].magazines[usize::from(RIFLE)] = 30;
    stage
}

/// Plays the game's side of an automatic weapon: a shot is announced, heats it and kicks the view.
fn hold_fire_fight(stage: &mut Stage, frames: usize) -> Vec<Command> {
    let handling = stage.session.rules().weapon(RIFLE).unwrap().handling;
    let frame = |_| {
        let command = stage.step();
        let own = &mut stage.snapshot.players[0];
        own.weapon_wait_ms = (own.weapon_wait_ms - 50).max(0);
        own.heat = (own.heat - 0.05 * handling.cooling).max(0.0);
        if fires(&command) && own.weapon_wait_ms == 0 {
            own.weapon_wait_ms = 100;
            own.heat += handling.heat_per_shot;
            own.body.view.pitch -= handling.recoil_up;
            stage.sound(EventKind::Fire { weapon: RIFLE }, 0);
        }
        command
    };
    (0..frames).map(frame).collect()
}

/// The lengths, in frames, of the runs in which the trigger is down.
fn pulls(commands: &[Command]) -> Vec<usize> {
    commands.split(|command| !fires(command)).map(<[_]>::len).filter(|frames| *frames > 0).collect()
}

fn presses(commands: &[Command], button: Buttons) -> bool {
    commands.iter().any(|command| command.buttons.contains(button))
}

#[test]
fn single_shots_are_clicked_no_faster_than_a_finger_can() {
    let mut stage = range(armoury(WeaponHandling { burst: 1, ..magazine() }), 5.0, 400.0);
    let pulls = pulls(&stage.run(3500));
    assert!(pulls.iter().all(|frames| *frames == 1) && (15..=23).contains(&pulls.len()), "{pulls:?}");
}

#[test]
fn a_charge_is_held_until_it_is_full_and_then_let_go() {
    let mut stage = range(armoury(WeaponHandling { charge_ms: 600, ..magazine() }), 5.0, 400.0);
    let mut pulls = pulls(&stage.run(4000));
    pulls.pop();
    assert!(pulls.len() >= 3 && pulls.iter().all(|frames| (12..20).contains(frames)), "{pulls:?}");
}

#[test]
fn a_weapon_is_fired_nearly_to_overheating_and_no_further() {
    let handling = WeaponHandling { heat_per_shot: 0.1, cooling: 0.3, overheat_ms: 3000, ..WeaponHandling::default() };
    let mut stage = range(armoury(handling), 5.0, 400.0);
    let heats: Vec<f32> =
        (0..200).map(|_| (hold_fire_fight(&mut stage, 1), stage.snapshot.players[0].heat).1).collect();
    let most = heats.iter().copied().fold(0.0, f32::max);
    assert!((0.8..1.0).contains(&most), "{most}");
}

#[test]
fn bursts_are_shorter_at_long_range() {
    let blooming = WeaponHandling { bloom: 1.0, max_bloom: 5.0, bloom_recovery: 6.0, ..magazine() };
    let longest = |distance| pulls(&hold_fire_fight(&mut range(armoury(blooming), 5.0, distance), 120)).len();
    let (near, far) = (longest(100.0), longest(1100.0));
    assert!(near <= 2 && far >= 5, "{near} and {far} pulls");
}

#[test]
fn it_stops_crouches_and_aims_down_the_sights_only_for_a_long_shot() {
    let handling =
        WeaponHandling { move_spread: 8.0, crouch_spread: 0.5, sights_spread: 0.6, sights_ms: 200, ..magazine() };
    let play = |distance| {
        let mut rules = armoury(handling);
        rules.weapons[usize::from(RIFLE)].as_mut().unwrap().spread = 3.0;
        let mut stage = range(rules, 5.0, distance);
        stage.run(1000);
        stage.run(1000)
    };
    let steady = |it: &Command| it.wish() == Vec2::ZERO && it.up < 0 && it.buttons.contains(Buttons::SIGHTS);
    assert!(play(1100.0).iter().all(steady));
    let close = play(70.0);
    assert!(close.iter().all(|it| it.up >= 0) && !presses(&close, Buttons::SIGHTS));
}

#[test]
fn only_a_steady_hand_goes_for_the_head() {
    let aimed_height = |skill, head_damage| {
        let mut stage = range(armoury(WeaponHandling { head_damage, ..magazine() }), skill, 300.0);
        stage.run(2500);
        stage.lines(LineKind::Aim)[0].to.z
    };
    let eyes = STAND + Rules::quake3().movement.eye_height;
    assert!((aimed_height(5.0, 6.0) - eyes).abs() < 1.0);
    assert!((aimed_height(5.0, 1.0) + 2.0..eyes - 5.0).contains(&aimed_height(1.0, 6.0)));
}

#[test]
fn recoil_lifts_the_aim_and_an_expert_pulls_most_of_it_back() {
    let rise = |skill| {
        let mean_pitch = |recoil_up| {
            let mut stage = range(armoury(WeaponHandling { recoil_up, ..magazine() }), skill, 600.0);
            mean(hold_fire_fight(&mut stage, 1200).iter().filter(|it| fires(it)).map(|it| it.view.pitch))
        };
        mean_pitch(1e-4) - mean_pitch(2.0)
    };
    let (expert, beginner) = (rise(5.0), rise(2.0));
    assert!(expert > 0.1 && beginner > 2.0 * expert, "{expert} and {beginner} degrees");
}

#[test]
fn an_empty_rifle_gives_way_to_the_pistol_in_a_fight_and_is_reloaded_after_it() {
    let mut stage = range(armoury(magazine()), 5.0, 400.0);
    let own = &mut stage.snapshot.players[0];
    own.weapons |= 1 << PISTOL;
    own.magazines[usize::from(PISTOL)] = 12;
    assert!(stage.run(1000).iter().all(|command| command.weapon == RIFLE));
    stage.snapshot.players[0].magazines[usize::from(RIFLE)] = 0;
    assert_eq!(stage.run(250).last().unwrap().weapon, PISTOL);
    stage.snapshot.players[1].life = Life::Absent;
    let last = *stage.run(1000).last().unwrap();
    assert!(last.weapon == RIFLE && last.buttons.contains(Buttons::RELOAD));
}

#[test]
fn a_half_empty_magazine_is_filled_only_when_all_is_quiet() {
    let mut stage = range(armoury(magazine()), 5.0, 400.0);
    stage.run(1000);
    stage.snapshot.players[0].magazines[usize::from(RIFLE)] = 15;
    assert!(!presses(&stage.run(4000), Buttons::RELOAD));
    stage.body(1).origin = at(400.0, 0.0) - Vec3::Z * 5000.0;
    assert!(!presses(&stage.run(2500), Buttons::RELOAD));
    assert!(presses(&stage.run(1500), Buttons::RELOAD));
}

#[test]
fn the_knife_is_used_in_reach_and_never_held() {
    for (distance, strikes) in [(50.0, true), (200.0, false)] {
        let mut stage = range(armoury(magazine()), 5.0, distance);
        stage.snapshot.players[0].weapons |= 1 << KNIFE | 1 << GRENADE;
        stage.snapshot.players[0].ammo[usize::from(GRENADE)] = 2;
        let commands = stage.run(2000);
        assert_eq!(presses(&commands, Buttons::MELEE), strikes);
        assert!(commands.iter().all(|command| command.weapon == RIFLE) && !presses(&commands, Buttons::THROW));
    }
}

#[test]
fn shields_count_in_the_odds_and_come_back() {
    let mut rules = armoury(magazine());
    (rules.vitals.shield, rules.vitals.shield_recharge, rules.vitals.shield_delay_ms) = (100, 100.0, 2000);
    let mut stage = range(rules, 5.0, 400.0);
    let odds = |stage: &mut Stage, span| (stage.run(span), stage.explain().odds.unwrap()).1;
    let bare = odds(&mut stage, 1000);
    stage.snapshot.players[0].shield = 100;
    let shielded = odds(&mut stage, 400);
    for _ in 0..5 {
        stage.sound(EventKind::Damage { attacker: Some(0), amount: 20 }, 1);
        stage.step();
    }
    let ahead = odds(&mut stage, 400);
    assert!(bare < shielded - 0.1 && shielded < ahead - 0.05, "{bare}, {shielded}, {ahead}");
    assert!((odds(&mut stage, 3500) - shielded).abs() < 0.02);
}

#[test]
fn a_fight_is_worth_less_in_a_round_with_no_respawn() {
    let worth = |elimination| {
        let mut rules = armoury(WeaponHandling::default());
        (rules.mode.teams, rules.mode.elimination) = (true, elimination);
        let mut stage = range(rules, 5.0, 400.0);
        (stage.snapshot.players[0].team, stage.snapshot.players[1].team) = (1, 2);
        stage.run(1000);
        let choices = stage.session.choices(stage.bots[0]).unwrap();
        choices.iter().find(|choice| choice.activity == Activity::Fighting).unwrap().score_per_second
    };
    assert!(worth(true) < 0.95 * worth(false));
}

#[test]
fn a_rules_file_gives_the_handling_and_names_what_is_out_of_range() {
    let file = |line: &str| {
        let head = "preset = 'unarmed'\nunits_per_metre = 1\n[[weapon]]\nnumber = 1\ndamage = 9\nrange = 50\n";
        Rules::from_toml(format!("{head}{line}").as_bytes())
    };
    let handling = file("magazine = 30\nfalloff_end = 10\nthrown = true").unwrap().weapon(1).unwrap().handling;
    assert_eq!(handling, WeaponHandling { magazine: 30, falloff_end: 320.0, thrown: true, ..Default::default() });
    assert!(file("sights_spread = 2").unwrap_err().to_string().contains("sights_spread is 2"));
}

#[test]
fn a_replay_has_magazines_reloading_and_shields() {
    let mut stage = Stage::with_rules(&yard(), 1, armoury(magazine()));
    stage.record();
    stage.post(at(0.0, 0.0), RIFLE, 5.0);
    let own = &mut stage.snapshot.players[0];
    (own.magazines[usize::from(RIFLE)], own.is_reloading, own.shield) = (7, true, 35);
    stage.step();
    let replay = stage.verified_replay();
    let shown = replay.decoder().advance().unwrap().players().next().unwrap();
    assert_eq!((shown.magazines[usize::from(RIFLE)], shown.is_reloading, shown.shield), (7, true, 35));
}
