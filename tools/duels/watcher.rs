//! Takes each side's figures from a match's replay.

use ringer::collision::{MoverPose, Scene, World};
use ringer::frame::{BodyFlags, Life, ObjectiveKind, Player, PlayerId};
use ringer::math::{Millis, Vec3};
use ringer::replay::{About, Frame, Replay, ReplayEvent, ReplayEventKind};

use super::figures::Figures;

const ROCKET_LAUNCHER: &str = "rocketlauncher";
/// A player is in sight if the line to any of these heights above its origin is clear: shins, waist and head.
const BODY_HEIGHTS: [f32; 3] = [-20.0, 5.0, 30.0];
/// The farthest that a rocket explodes from where it was last seen, or from its shooter if it was never seen in flight.
const LAST_FLIGHT: f32 = 150.0;
/// How far beyond the splash radius a victim's origin may be, since splash is measured to its box, which it then moves.
const SPLASH_MARGIN: f32 = 64.0;
const ESCORT_RANGE: f32 = 500.0;
/// A sighting starts a fight after this long without one, and a first hit must come within this long.
const FIGHT_GAP_MS: Millis = 3000;

struct Rocket {
    owner: PlayerId,
    /// `None` if it exploded in the frame in which it was fired.
    id: Option<u32>,
    position: Vec3,
    is_blind: bool,
}

#[derive(Clone, Copy, Default)]
struct Duellist {
    /// When it last saw its enemy, or was dead or teleported.
    occupied_at: Millis,
    teleports: u32,
    sighted_at: Option<Millis>,
}

struct Watcher<'a> {
    about: &'a About,
    world: &'a World,
    /// On each side.
    players: u16,
    sides: [Figures; 2],
    rockets: Vec<Rocket>,
    carriers: Vec<PlayerId>,
    duellists: [Duellist; 2],
}

/// The figures of the first `players` slots, and then those of the rest.
pub fn watch(replay: &Replay, world: &World, players: u16) -> [Figures; 2] {
    let (start, end) = replay.span();
    let side = Figures { minutes: (end - start) as f64 / 60_000.0 * f64::from(players), ..Figures::default() };
    let mut watcher = Watcher {
        about: replay.about(),
        world,
        players,
        sides: [side.clone(), side],
        rockets: Vec::new(),
        carriers: Vec::new(),
        duellists: Default::default(),
    };
    let mut decoder = replay.decoder();
    while let Some(frame) = decoder.advance() {
        if players == 1 {
            watcher.note_sightings(frame);
        }
        frame.events.iter().for_each(|event| watcher.note_event(frame, event));
        watcher.follow_rockets(frame);
        watcher.note_grabs(frame);
    }
    watcher.sides
}

impl Watcher<'_> {
    fn side(&self, player: PlayerId) -> usize {
        usize::from(player >= self.players)
    }

    fn figures(&mut self, player: PlayerId) -> &mut Figures {
        &mut self.sides[self.side(player)]
    }

    /// An enemy counts if it is alive, or has only just died.
    fn has_enemy_in_sight(&self, frame: &Frame, player: &Player) -> bool {
        let poses = frame.movers().map(|it| MoverPose { model: it.model, origin: it.origin, angles: it.angles });
        let scene = Scene { movers: &poses.collect::<Vec<_>>(), ..self.world.scene() };
        let eye_height = self.about.eye_heights[usize::from(player.body.flags.contains(BodyFlags::CROUCHED))];
        let eye = player.body.origin + Vec3::Z * eye_height;
        let has_died = |id| frame.events.iter().any(|it| it.kind == ReplayEventKind::DEATH && it.player == Some(id));
        frame
            .players()
            .filter(|it| self.side(it.id) != self.side(player.id) && (it.life == Life::Alive || has_died(it.id)))
            .any(|enemy| BODY_HEIGHTS.iter().any(|height| scene.sees(eye, enemy.body.origin + Vec3::Z * *height)))
    }

    /// Where the enemies are that this player has hurt in this frame.
    fn victims(&self, frame: &Frame, attacker: PlayerId) -> impl Iterator<Item = Vec3> {
        let is_enemy = move |victim| self.side(victim) != self.side(attacker);
        let hurts =
            frame.events.iter().filter(|it| matches!(it.kind, ReplayEventKind::DAMAGE | ReplayEventKind::DEATH));
        hurts.filter(move |it| it.other == Some(attacker) && it.player.is_some_and(is_enemy)).map(|it| it.position)
    }

    fn note_event(&mut self, frame: &Frame, event: &ReplayEvent) {
        let Some(player) = event.player else { return };
        match event.kind {
            ReplayEventKind::FIRE => self.note_shot(frame, player, event.thing),
            ReplayEventKind::SCORE => self.figures(player).captures += 1,
            ReplayEventKind::DEATH => {
                let cause = self.about.detail(event).unwrap_or_default().into_owned();
                let causes = match event.other.filter(|killer| self.side(*killer) != self.side(player)) {
                    Some(killer) => &mut self.figures(killer).kills,
                    None => &mut self.figures(player).own_faults,
                };
                *causes.entry(cause).or_default() += 1;
            }
            _ => {}
        }
    }

    fn note_shot(&mut self, frame: &Frame, shooter: PlayerId, weapon: u16) {
        let Some((kind, player)) = self.about.weapons.get(usize::from(weapon)).zip(frame.player(shooter)) else {
            return;
        };
        if kind.beam > 0.0 {
            let is_hit = self.victims(frame, shooter).next().is_some();
            self.figures(shooter).accuracy.entry(kind.name.clone()).or_default().count(is_hit);
            if is_hit && let Some(sighted_at) = self.duellists[self.side(shooter)].sighted_at.take() {
                let wait = frame.time - sighted_at;
                self.figures(shooter).first_hits_ms.extend((wait < FIGHT_GAP_MS).then_some(wait));
            }
        } else if kind.name == ROCKET_LAUNCHER {
            let is_blind = !self.has_enemy_in_sight(frame, &player);
            let is_known = |id| self.rockets.iter().any(|rocket| rocket.id == Some(id));
            let missile = frame
                .missiles()
                .find(|it| it.owner == Some(shooter) && u16::from(it.weapon) == weapon && !is_known(it.id));
            self.figures(shooter).blind_rockets.count(is_blind);
            self.rockets.push(Rocket {
                owner: shooter,
                id: missile.map(|it| it.id),
                position: player.body.origin,
                is_blind,
            });
        }
    }

    fn follow_rockets(&mut self, frame: &Frame) {
        for rocket in std::mem::take(&mut self.rockets) {
            match rocket.id.and_then(|id| frame.missile(id)) {
                Some(missile) => self.rockets.push(Rocket { position: missile.position, ..rocket }),
                None if rocket.is_blind && self.has_hurt(frame, &rocket) => self.figures(rocket.owner).blind_hits += 1,
                None => {}
            }
        }
    }

    fn has_hurt(&self, frame: &Frame, rocket: &Rocket) -> bool {
        let explosions = frame.events.iter().filter(|it| it.kind == ReplayEventKind::EXPLOSION);
        let mut own = explosions
            .filter(|it| it.player == Some(rocket.owner) && it.position.distance(rocket.position) < LAST_FLIGHT);
        own.any(|explosion| {
            let reach = self.about.weapons[usize::from(explosion.thing)].splash_radius + SPLASH_MARGIN;
            self.victims(frame, rocket.owner).any(|victim| victim.distance(explosion.position) < reach)
        })
    }

    fn note_grabs(&mut self, frame: &Frame) {
        let carriers = frame.objectives().filter(|it| it.kind == ObjectiveKind::Carry).filter_map(|it| it.carrier);
        let before = std::mem::replace(&mut self.carriers, carriers.collect());
        for carrier in frame.players().filter(|it| !before.contains(&it.id)) {
            if self.carriers.contains(&carrier.id) {
                let mut mates = frame
                    .players()
                    .filter(|it| it.id != carrier.id && it.team == carrier.team && it.life == Life::Alive);
                let is_escorted = mates.any(|mate| mate.body.origin.distance(carrier.body.origin) <= ESCORT_RANGE);
                self.figures(carrier.id).escorted_grabs.count(is_escorted);
            }
        }
    }

    fn note_sightings(&mut self, frame: &Frame) {
        for player in frame.players() {
            let is_in_sight = self.has_enemy_in_sight(frame, &player);
            let duellist = &mut self.duellists[self.side(player.id)];
            if player.life != Life::Alive || player.teleports != duellist.teleports {
                *duellist = Duellist { occupied_at: frame.time, teleports: player.teleports, sighted_at: None };
            } else if is_in_sight {
                if frame.time - duellist.occupied_at > FIGHT_GAP_MS {
                    duellist.sighted_at = Some(frame.time);
                }
                duellist.occupied_at = frame.time;
            }
        }
    }
}
