//! Picks out of each snapshot what can be put down to one shot of a bot's.

use super::evidence::{Evidence, first_guess};
use crate::collision::Scene;
use crate::frame::{Buttons, Command, Event, EventKind, Life, Missile, Player, PlayerId, Snapshot};
use crate::math::{Millis, Vec3, seconds};
use crate::movement;
use crate::rules::{MAX_WEAPONS, Powers, Rules, WeaponId, WeaponRules};

/// An explosion this near to a player's box, in units, was a direct hit.
const TOUCHING: f32 = 3.0;
/// A player who is unhurt within this share of the supposed radius speaks against it.
const SURELY_WITHIN: f32 = 0.5;
/// A missile whose level velocity changes by more than this has bounced, or steers.
const SWERVE: f32 = 1.0;
/// Loft cannot be read from an aim whose level part is shorter than this.
const LEVEL_ENOUGH: f32 = 0.5;
/// An unknown weapon that has never hurt anyone is given up after its trigger has been held this long with no shot.
const MOST_DRY_MS: Millis = 3000;
/// A weapon that is well known is watched in the hands of about so many players at a time, each for this long.
const SAMPLED_PLAYERS: usize = 2;
const SAMPLE_MS: Millis = 2000;

pub(crate) type Weapons = [Option<WeaponRules>; MAX_WEAPONS];

/// What must be remembered of a player from one frame to the next.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
struct LastFrame {
    origin: Vec3,
    /// It fired this, and no missile has been seen yet.
    fired: Option<WeaponId>,
    /// A missile that it launched.
    launched: Option<Missile>,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct WeaponLearner {
    /// The rules' weapons, with what has been learned.
    weapons: Weapons,
    /// They may differ from what was last taken.
    has_changed: bool,
    evidence: [Evidence; MAX_WEAPONS],
    /// For each weapon that is only a guess, until it hurts someone: how long it has been fired dry.
    dry_ms: [Option<Millis>; MAX_WEAPONS],
    /// By player.
    last: Vec<LastFrame>,
    /// The ids of the last frame's missiles, sorted.
    missiles: Vec<u32>,
}

/// One frame's inputs.
struct Observation<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    snapshot: &'a Snapshot,
    frame_ms: Millis,
}

/// The item of an iterator that has exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

impl Observation<'_> {
    fn events_of(&self, player: PlayerId) -> impl Iterator<Item = &Event> {
        self.snapshot.events.iter().filter(move |event| event.player == Some(player))
    }

    fn shots(&self, player: PlayerId) -> impl Iterator<Item = WeaponId> {
        self.events_of(player).filter_map(|event| match event.kind {
            EventKind::Fire { weapon } => Some(weapon),
            _ => None,
        })
    }

    fn explosions(&self, player: PlayerId) -> impl Iterator<Item = (WeaponId, Vec3)> {
        self.events_of(player).filter_map(|event| match event.kind {
            EventKind::Explosion { weapon } => Some((weapon, event.position)),
            _ => None,
        })
    }

    /// Who hurt the player in this frame, and by how much.
    fn damage_to(&self, player: PlayerId) -> Option<(Option<PlayerId>, f32)> {
        self.events_of(player).find_map(|event| match event.kind {
            EventKind::Damage { attacker, amount } => Some((attacker, amount as f32)),
            _ => None,
        })
    }

    /// Those whom a shot would hurt in full.
    fn targets(&self, shooter: &Player) -> impl Iterator<Item = &Player> {
        let is_ally = move |other: &Player| self.rules.mode.teams && other.team == shooter.team;
        self.snapshot.players.iter().filter(move |other| {
            !other.powers.intersects(Powers::PROTECTION | Powers::INVULNERABILITY)
                && (other.id == shooter.id || !is_ally(other))
        })
    }
}

impl WeaponLearner {
    pub fn new(rules: &Rules, max_players: usize) -> Self {
        Self {
            weapons: rules.weapons,
            has_changed: false,
            evidence: Default::default(),
            dry_ms: [None; MAX_WEAPONS],
            last: vec![LastFrame::default(); max_players],
            missiles: Vec::with_capacity(Snapshot::plenty_for(max_players)),
        }
    }

    pub fn weapons(&self) -> &Weapons {
        &self.weapons
    }

    /// True once after a weapon has changed.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// `commands` are the bots' from the frame before. The snapshot's lists must be sorted.
    pub fn observe<'a>(
        &mut self,
        scene: &Scene,
        rules: &Rules,
        (snapshot, frame_ms): (&Snapshot, Millis),
        commands: impl Iterator<Item = (PlayerId, &'a Command)>,
    ) {
        let seen = Observation { scene, rules, snapshot, frame_ms };
        let known = (0..MAX_WEAPONS).filter(|id| self.weapons[*id].is_some()).fold(0, |bits, id| bits | 1 << id);
        // A bit for each player, by its id's low bits, who may have done damage.
        let is_attack = |event: &&Event| matches!(event.kind, EventKind::Fire { .. } | EventKind::Explosion { .. });
        let bit = |id: PlayerId| 1u64 << (id % 64);
        let attackers =
            snapshot.events.iter().filter(is_attack).filter_map(|it| it.player).fold(0, |all, id| all | bit(id));
        let groups = (snapshot.players.len() / SAMPLED_PLAYERS).max(1) as Millis;
        let is_sampled = |id: PlayerId| (snapshot.time / SAMPLE_MS + Millis::from(id)) % groups == 0;
        for (bot, command) in commands.filter_map(|(id, command)| Some((snapshot.player_in_game(id)?, command))) {
            let unknown = bot.weapons & !known & !rules.grapple_bit();
            if unknown != 0 {
                self.guess_weapons(unknown);
            }
            let last = self.last[usize::from(bot.id)];
            if !is_sampled(bot.id) && self.evidence[usize::from(bot.weapon)].is_ample() {
                self.last[usize::from(bot.id)] = LastFrame { origin: last.origin, ..LastFrame::default() };
                continue;
            }
            let pulled = command.buttons.contains(Buttons::ATTACK);
            if pulled || last.fired.is_some() || last.launched.is_some() {
                self.watch_launch(&seen, bot);
            }
            if pulled {
                self.watch_trigger(&seen, bot);
            }
            if attackers & bit(bot.id) != 0 && !bot.powers.intersects(Powers::DAMAGE | Powers::DOUBLE_DAMAGE) {
                self.watch_damage(&seen, bot);
            }
        }
        snapshot.players.iter().for_each(|player| self.last[usize::from(player.id)].origin = player.body.origin);
        self.missiles.clear();
        self.missiles.extend(snapshot.missiles.iter().map(|missile| missile.id));
    }

    fn guess_weapons(&mut self, bits: u32) {
        for id in (0..MAX_WEAPONS).filter(|id| bits >> id & 1 != 0) {
            if self.weapons[id].is_none() {
                self.weapons[id] = Some(first_guess());
                self.dry_ms[id] = Some(0);
                self.has_changed = true;
            }
        }
    }

    fn with_weapon(&mut self, id: WeaponId, learn: impl FnOnce(&mut Evidence, &mut WeaponRules)) {
        if let Some(weapon) = &mut self.weapons[usize::from(id)] {
            let before = *weapon;
            learn(&mut self.evidence[usize::from(id)], weapon);
            self.has_changed |= *weapon != before;
        }
    }

    /// The rate of fire; and whether a guessed weapon is one at all, and not a hook or a tool.
    fn watch_trigger(&mut self, seen: &Observation, bot: &Player) {
        let fired = seen.shots(bot.id).any(|weapon| weapon == bot.weapon);
        if fired && bot.weapon_wait_ms > 0 && !bot.powers.intersects(Powers::HASTE | Powers::RESUPPLY) {
            self.with_weapon(bot.weapon, |evidence, weapon| evidence.wait(weapon, bot.weapon_wait_ms, seen.frame_ms));
        }
        let is_dry = !fired && bot.life == Life::Alive && bot.weapon_wait_ms == 0;
        if let Some(dry_ms) = self.dry_ms[usize::from(bot.weapon)].as_mut().filter(|_| is_dry) {
            *dry_ms += seen.frame_ms;
            if *dry_ms > MOST_DRY_MS {
                self.with_weapon(bot.weapon, |_, weapon| weapon.damage = 0.0);
            }
        }
    }

    /// Speed and loft from a missile's first frame, and gravity from its second. A shot that shows no missile in two
    /// frames is hitscan.
    fn watch_launch(&mut self, seen: &Observation, bot: &Player) {
        let LastFrame { fired, launched, .. } = self.last[usize::from(bot.id)];
        let missiles = &seen.snapshot.missiles;
        if let Some(before) = launched
            && let Ok(at) = missiles.binary_search_by_key(&before.id, |missile| missile.id)
            && let change = missiles[at].velocity - before.velocity
            && change.truncate().length() <= SWERVE
        {
            let gravity = -change.z / seconds(seen.frame_ms);
            self.with_weapon(before.weapon, |evidence, weapon| evidence.fall(weapon, gravity));
        }

        let shot = seen.shots(bot.id).next();
        let is_new = |missile: &&Missile| {
            missile.owner == Some(bot.id)
                && [fired, shot].contains(&Some(missile.weapon))
                && self.missiles.binary_search(&missile.id).is_err()
        };
        let first = missiles.iter().find(is_new).copied();
        let pull = first.and_then(|missile| self.weapons[usize::from(missile.weapon)]).map_or(0.0, |it| it.gravity);
        let at_launch =
            |missile: &Missile| missile.velocity + Vec3::Z * pull * seconds(seen.rules.missile_head_start_ms);
        let speeds = missiles.iter().filter(is_new).map(|missile| at_launch(missile).length());
        let (count, total) = speeds.fold((0, 0.0), |(count, total), speed| (count + 1, total + speed));
        if let Some(missile) = first {
            self.with_weapon(missile.weapon, |evidence, weapon| evidence.launch(weapon, total / count as f32, count));
            let aim = bot.body.view.forward();
            let velocity = at_launch(&missile);
            let loft = aim.truncate().length() * velocity.z / velocity.truncate().length() - aim.z;
            if count == 1 && aim.truncate().length() > LEVEL_ENOUGH && loft.is_finite() {
                self.with_weapon(missile.weapon, |evidence, weapon| evidence.loft(weapon, loft));
            }
        }

        let left_no_trace = |id: &WeaponId| first.is_none() && seen.explosions(bot.id).all(|(weapon, _)| weapon != *id);
        if let Some(id) = fired.filter(left_no_trace) {
            self.with_weapon(id, |evidence, weapon| evidence.launch(weapon, 0.0, 0));
        }
        let last = &mut self.last[usize::from(bot.id)];
        last.fired = shot.filter(left_no_trace);
        last.launched = first;
    }

    /// Only a frame with exactly one cause of damage tells anything: one explosion, or one hitscan shot.
    fn watch_damage(&mut self, seen: &Observation, bot: &Player) {
        let is_hitscan = |id: &WeaponId| self.weapons[usize::from(*id)].is_some_and(|weapon| weapon.is_hitscan());
        let shots = seen.shots(bot.id).filter(is_hitscan).map(|weapon| (weapon, None));
        let explosions = seen.explosions(bot.id).map(|(weapon, place)| (weapon, Some(place)));
        let Some((id, explosion)) = only(shots.chain(explosions)) else { return };
        let Some(radius) = self.weapons[usize::from(id)].map(|weapon| weapon.splash_radius) else { return };
        // A hitscan shot that missed tells nothing.
        let has_hit = || {
            seen.snapshot
                .events
                .iter()
                .any(|it| matches!(it.kind, EventKind::Damage { attacker, .. } if attacker == Some(bot.id)))
        };
        if explosion.is_none() && !has_hit() {
            return;
        }
        for target in seen.targets(bot) {
            let is_self = target.id == bot.id;
            let damage = match seen.damage_to(target.id) {
                Some((attacker, amount)) if attacker == Some(bot.id) => amount,
                None if !is_self && target.life == Life::Alive => 0.0,
                _ => continue,
            };
            if damage > 0.0 && !is_self {
                self.dry_ms[usize::from(id)] = None;
            }
            let then = self.last[usize::from(target.id)].origin;
            let origin = if seen.rules.missiles_hit_previous_frame { then } else { target.body.origin };
            let hull = movement::hull(&seen.rules.class(target.class).movement, &target.body).moved(origin);
            let distance = explosion.map_or(0.0, |place| hull.nearest(place).distance(place));
            let share = if is_self { seen.rules.self_damage() } else { 1.0 };
            if distance <= TOUCHING {
                if damage > 0.0 && !is_self {
                    self.with_weapon(id, |evidence, weapon| evidence.hit(weapon, damage));
                }
            } else if share > 0.0
                && (damage > 0.0
                    || distance < SURELY_WITHIN * radius && explosion.is_some_and(|at| seen.scene.sees(at, origin)))
            {
                self.with_weapon(id, |evidence, weapon| evidence.splash(weapon, distance, damage / share));
            }
        }
    }
}
