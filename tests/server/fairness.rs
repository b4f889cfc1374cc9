//! A bot's real match is run again from its exact log, with lies about all that the bot could not sense.

use ringer::collision::World;
use ringer::frame::{BodyFlags, EventKind, Life, PlayerId, Snapshot};
use ringer::level::Level;
use ringer::math::{Angles, Rng, Vec3};
use ringer::replay::Replay;
use ringer::session::{Verdict, verify};

use crate::support::{Game, Server, maps, replays_in};

const BOT: PlayerId = 0;
/// Nearer than this, an item is felt underfoot.
const UNDERFOOT: f32 = 100.0;

#[derive(Debug, Default)]
struct Lies {
    players: u32,
    missiles: u32,
    items: u32,
}

struct Liar {
    world: World,
    rng: Rng,
    told: Lies,
    spares_the_visible: bool,
}

impl Liar {
    /// Whether walls hide these heights above `place` from someone at `watcher`, standing or crouched.
    fn is_hidden(&self, watcher: Vec3, place: Vec3, mut heights: impl Iterator<Item = i16>) -> bool {
        let sees = |eye: f32, height: i16| {
            self.world.scene().sees(watcher + Vec3::Z * eye, place + Vec3::Z * f32::from(height))
        };
        !self.spares_the_visible || !heights.any(|height| sees(26.0, height) || sees(12.0, height))
    }

    fn lie(&mut self, snapshot: &mut Snapshot) {
        let Some(bot) = snapshot.players.iter().find(|player| player.id == BOT) else { return };
        let watcher = bot.body.origin;
        for other in snapshot.players.iter_mut().filter(|other| other.id != BOT && other.life == Life::Alive) {
            let roll = self.rng.bits();
            (other.health, other.armor) = (1 + (roll % 200) as i32, (roll % 199) as i32);
            (other.weapons, other.weapon_wait_ms, other.holdable) = (1 << other.weapon, (roll % 997) as i32, None);
            other.ammo.fill(0);

            let spawns = &self.world.level().entities().spawns;
            let elsewhere = spawns[roll as usize % spawns.len()].position;
            let hurts_the_bot = snapshot.events.iter().any(|event| {
                let is_by_other =
                    matches!(event.kind, EventKind::Damage { attacker, .. } if attacker == Some(other.id));
                is_by_other && event.player == Some(BOT)
            });
            let is_hidden = |place| self.is_hidden(watcher, place, (-24..=32).step_by(2));
            if !hurts_the_bot && is_hidden(other.body.origin) && is_hidden(elsewhere) {
                (other.body.origin, other.body.velocity) = (elsewhere, Vec3::new(100.0, -200.0, 0.0));
                other.body.view = Angles::new(0.0, (roll % 180) as f32);
                other.body.flags.toggle(BodyFlags::GROUNDED | BodyFlags::CROUCHED);
                other.weapon = 1 + (roll % 7) as u8;
                self.told.players += 1;
            }
        }
        let (missiles, items) = (snapshot.missiles.len(), snapshot.items.len());
        snapshot.missiles.retain(|it| it.owner == Some(BOT) || !self.is_hidden(watcher, it.position, 0..1));
        snapshot.items.retain(|it| {
            it.position.truncate().distance(watcher.truncate()) < UNDERFOOT
                || !self.is_hidden(watcher, it.position, (-24..=24).step_by(2))
        });
        self.told.missiles += (missiles - snapshot.missiles.len()) as u32;
        self.told.items += (items - snapshot.items.len()) as u32;
    }
}

/// Ten minutes of one Ringer among three of the game's own bots.
fn recorded(map: &str) -> Replay {
    let home = tempfile::tempdir().unwrap();
    let server = Server::new(Game::OpenArena).set("ringer_record", 2).command(format!("map {map}")).ringers(1).play(1);
    let console = (0..3).fold(server, |server, _| server.command("addbot Sarge 5")).play(600).run_in(home.path());
    assert!(console.kills_by(0..1) > 10, "{console}");
    Replay::open(&replays_in(home.path())[0]).unwrap()
}

fn with_lies(map: &str, replay: &Replay, spares_the_visible: bool) -> (Verdict, Lies) {
    let world = World::new(Level::from_bsp(&maps::bytes(map)).unwrap());
    let mut liar = Liar { world, rng: Rng::new(1, 1), told: Lies::default(), spares_the_visible };
    (verify(replay, |snapshot| liar.lie(snapshot)).unwrap(), liar.told)
}

#[test]
fn hidden_state_changes_no_command_of_a_recorded_match() {
    // Rooms, doors, and pads over a void.
    for map in ["aggressor", "oa_dm1", "wrackdm17"] {
        let replay = recorded(map);
        let (verdict, lies) = with_lies(map, &replay, true);
        assert!(verdict.is_identical() && verdict.commands > 11_900, "{map}: {verdict:?}");
        assert!(lies.players > 1000 && lies.missiles > 100 && lies.items > 10_000, "{map}: {lies:?}");
        assert!(!with_lies(map, &replay, false).0.is_identical(), "{map}: lies about the visible went unnoticed");
    }
}
