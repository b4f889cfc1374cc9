//! A short match in which one of everything happens, between players with awkward names.

use ringer::frame::*;
use ringer::math::Vec3;
use ringer::replay::{self, Phase};
use ringer::session::{ChatScope, RecordingSettings};

use crate::studio::{RAILGUN, ROCKETS, Studio, at};

pub const ADA: &str = "Ada \"é\", 日本";
pub const FORMULA: &str = "=1+1";
pub const MARKUP: &str = "</script><img src=x onerror=alert(1)>";
pub const CHAT: &str = "@all <b>gg</b>\n\u{1b}[2J#";

fn rail(studio: &mut Studio, killer: PlayerId, victim: PlayerId, cause: Cause) {
    studio.tell(EventKind::Fire { weapon: RAILGUN }, killer);
    studio.tell(EventKind::Damage { attacker: Some(killer), amount: 100 }, victim);
    studio.tell(EventKind::Death { killer: Some(killer), cause }, victim);
    studio.snapshot.players[usize::from(killer)].score += 1;
}

/// Player 2 is one of Ringer's bots, and player 3 a bot of the game's that never moves.
pub fn story() -> Vec<u8> {
    let settings = RecordingSettings { map: "yard/one".into(), started_at: 1_700_000_000_000, ..Default::default() };
    let mut studio = Studio::with(5, settings);
    for (player, name) in (0..).zip([ADA, MARKUP, "Bot", "Statue", FORMULA]) {
        studio.session.set_name(player, name).unwrap();
    }
    let bot = studio.add_bot(2);
    studio.session.send_bot(bot, Some(at(-400.0, 300.0))).unwrap();
    studio.body(3).flags |= BodyFlags::BOT;
    studio.snapshot.movers.push(MoverState { model: 1, origin: Vec3::splat(-200.0), ..MoverState::default() });
    studio.session.record_phase(Phase::Warmup);
    studio.run(1000);
    rail(&mut studio, 1, 0, Cause::Weapon(RAILGUN));
    studio.run(1000);

    // At 2 s the match begins, with a miss and then a double kill, one of whose causes the game does not give.
    studio.session.record_phase(Phase::Match);
    studio.tell(EventKind::Fire { weapon: RAILGUN }, 0);
    studio.run(1000);
    rail(&mut studio, 0, 4, Cause::Weapon(RAILGUN));
    studio.run(1500);
    rail(&mut studio, 0, 1, Cause::Unknown);
    studio.run(500);

    let item = studio.session.rules().item_named("item_quad").unwrap();
    let quad = Item { id: 7, kind: item, position: studio.body(1).origin };
    studio.snapshot.items.push(quad);
    studio.snapshot.events.push(Event { kind: EventKind::ItemRespawn { item }, player: None, position: quad.position });
    studio.run(2000);
    studio.snapshot.items.clear();
    studio.tell(EventKind::Pickup { item }, 1);

    // At 7 s a rocket is fired at someone who has left the ground.
    studio.body(4).flags = BodyFlags::empty();
    studio.tell(EventKind::Fire { weapon: ROCKETS }, 1);
    let (position, target) = (studio.body(1).origin, studio.body(4).origin);
    studio.snapshot.missiles.push(Missile {
        id: 1,
        owner: Some(1),
        weapon: ROCKETS,
        position,
        velocity: target - position,
    });
    studio.run(1000);
    studio.snapshot.missiles.clear();
    studio.snapshot.events.push(Event {
        kind: EventKind::Explosion { weapon: ROCKETS },
        player: Some(1),
        position: target,
    });
    studio.tell(EventKind::Damage { attacker: Some(1), amount: 90 }, 4);
    studio.run(1000);
    studio.tell(EventKind::Death { killer: None, cause: Cause::Lava }, 4);
    studio.session.hear_chat(4, ChatScope::All, CHAT).unwrap();
    studio.run(1000);
    studio.snapshot.players.pop();

    let (position, rotation) = (Vec3::new(1.5, -2.0, 3.0), Vec3::new(10.0, 20.0, 30.0));
    let (text, payload) = ("door#1 opened".into(), vec![0, 255].into());
    studio
        .session
        .record_event(replay::ReplayEvent { position, rotation, text, payload, ..Default::default() })
        .unwrap();
    studio.run(5000);
    studio.session.record_phase(Phase::Over);
    studio.run(500);
    studio.tell(EventKind::Death { killer: None, cause: Cause::Suicide }, 0);
    studio.run(550);
    studio.bytes()
}
