//! A short match in which one of everything happens, between players with awkward names.

use ringer::frame::*;
use ringer::math::Vec3;
use ringer::replay::{self, Phase};
use ringer::session::{ChatScope, RecordingSettings};

use crate::scripted_host::{RAILGUN, ROCKETS, ScriptedHost, at};

pub const ADA: &str = "Ada \"é\", 日本";
pub const FORMULA: &str = "=1+1";
pub const MARKUP: &str = "</script><img src=x onerror=alert(1)>";
pub const CHAT: &str = "@all <b>gg</b>\n\u{1b}[2J#";

fn rail(host: &mut ScriptedHost, killer: PlayerId, victim: PlayerId, cause: Cause) {
    host.add_event(EventKind::Fire { weapon: RAILGUN }, killer);
    host.add_event(EventKind::Damage { attacker: Some(killer), amount: 100 }, victim);
    host.add_event(EventKind::Death { killer: Some(killer), cause }, victim);
    host.snapshot.players[usize::from(killer)].score += 1;
}

/// Player 2 is one of Ringer's bots, and player 3 a bot of the game's that never moves.
pub fn sample_match() -> Vec<u8> {
    let settings = RecordingSettings { map: "yard/one".into(), started_at: 1_700_000_000_000, ..Default::default() };
    let mut host = ScriptedHost::with(5, settings);
    for (player, name) in (0..).zip([ADA, MARKUP, "Bot", "Statue", FORMULA]) {
        host.session.set_name(player, name).unwrap();
    }
    let bot = host.add_bot(2);
    host.session.send_bot(bot, Some(at(-400.0, 300.0))).unwrap();
    host.body(3).flags |= BodyFlags::BOT;
    host.snapshot.movers.push(MoverState { model: 1, origin: Vec3::splat(-200.0), ..MoverState::default() });
    host.session.record_phase(Phase::Warmup);
    host.run(1000);
    rail(&mut host, 1, 0, Cause::Weapon(RAILGUN));
    host.run(1000);

    // At 2 s the match begins, with a miss and then a double kill, one of whose causes the game does not give.
    host.session.record_phase(Phase::Match);
    host.add_event(EventKind::Fire { weapon: RAILGUN }, 0);
    host.run(1000);
    rail(&mut host, 0, 4, Cause::Weapon(RAILGUN));
    host.run(1500);
    rail(&mut host, 0, 1, Cause::Unknown);
    host.run(500);

    let item = host.session.rules().item_named("item_quad").unwrap();
    let quad = Item { id: 7, kind: item, position: host.body(1).origin };
    host.snapshot.items.push(quad);
    host.snapshot.events.push(Event { kind: EventKind::ItemRespawn { item }, player: None, position: quad.position });
    host.run(2000);
    host.snapshot.items.clear();
    host.add_event(EventKind::Pickup { item }, 1);

    // At 7 s a rocket is fired at someone who has left the ground.
    host.body(4).flags = BodyFlags::empty();
    host.add_event(EventKind::Fire { weapon: ROCKETS }, 1);
    let position = host.body(1).origin;
    let target = host.body(4).origin;
    host.snapshot.missiles.push(Missile {
        id: 1,
        owner: Some(1),
        weapon: ROCKETS,
        position,
        velocity: target - position,
    });
    host.run(1000);
    host.snapshot.missiles.clear();
    host.snapshot.events.push(Event {
        kind: EventKind::Explosion { weapon: ROCKETS },
        player: Some(1),
        position: target,
    });
    host.add_event(EventKind::Damage { attacker: Some(1), amount: 90 }, 4);
    host.run(1000);
    host.add_event(EventKind::Death { killer: None, cause: Cause::Lava }, 4);
    host.session.hear_chat(4, ChatScope::All, CHAT).unwrap();
    host.run(1000);
    host.snapshot.players.pop();

    let position = Vec3::new(1.5, -2.0, 3.0);
    let rotation = Vec3::new(10.0, 20.0, 30.0);
    let text = "door#1 opened".into();
    let payload = vec![0, 255].into();
    host.session.record_event(replay::ReplayEvent { position, rotation, text, payload, ..Default::default() }).unwrap();
    host.run(5000);
    host.session.record_phase(Phase::Over);
    host.run(500);
    host.add_event(EventKind::Death { killer: None, cause: Cause::Suicide }, 0);
    host.run(550);
    host.bytes()
}
