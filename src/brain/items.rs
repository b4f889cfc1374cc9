//! What items are worth to a bot, and which to go for: the most worth a second, two pickups ahead.

use arrayvec::ArrayVec;

use super::atlas::Atlas;
use super::beliefs::{Beliefs, LONG_AGO};
use super::tactics::Situation;
use super::weapons::shots_left;
use crate::math::{Dice, Millis, seconds};
use crate::nav::{Abilities, Place, Reach, Router};
use crate::rules::{ItemEffect, ItemKind, Powers};

/// Worth is counted in points of health. A point of damage a second is worth this many.
const FIREPOWER_WORTH: f32 = 3.0;
const DAMAGE_POWERUP_WORTH: f32 = 250.0;
const POWERUP_WORTH: f32 = 110.0;
const HOLDABLE_WORTH: f32 = 40.0;
/// Ammunition for this many seconds of fire is plenty.
const PLENTY_SECONDS: f32 = 12.0;
/// Added to every trip, so that a trifle next door does not always beat a prize down the hall.
const OVERHEAD_SECONDS: f32 = 2.0;
const LONGEST_WAIT: f32 = 4.0;
/// The present goal is kept unless another is better by this factor.
const LOYALTY: f32 = 1.35;
const SHORTLIST: usize = 6;
/// A spot is worth up to this much just for being somewhere that the bot has not seen for that long.
const CURIOSITY: (f32, Millis) = (12.0, 90_000);

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub spot: usize,
    pub worth_per_second: f32,
    pub seconds: f32,
}

#[derive(Clone, Debug)]
pub struct Shopper {
    /// By spot: not to be tried again before this time.
    shunned_until: Vec<Millis>,
    /// By kind.
    worths: Vec<f32>,
    /// Seeds this life's likes and dislikes, which vary its routes.
    mood: u64,
}

impl Shopper {
    pub fn new(spots: usize, kinds: usize) -> Self {
        Self { shunned_until: vec![LONG_AGO; spots], worths: vec![0.0; kinds], mood: 0 }
    }

    pub fn shun(&mut self, spot: usize, until: Millis) {
        self.shunned_until[spot] = until;
    }

    pub fn change_mood(&mut self, dice: &mut Dice) {
        self.mood = dice.bits();
    }

    pub fn worth_of(&self, kind: ItemKind) -> f32 {
        self.worths[usize::from(kind)]
    }

    pub fn appraise(&mut self, situation: &Situation, firepower: f32) {
        let Situation { atlas, beliefs, skill, arsenal, .. } = *situation;
        let (own, rules) = (&beliefs.own, atlas.rules());
        let frailty = 1.0 + (1.0 - own.health as f32 / rules.vitals.full_health as f32).max(0.0) * 2.0;
        let mut weapon_worths = [0.0; crate::rules::MAX_WEAPONS];
        rules
            .all_weapons()
            .for_each(|(id, weapon)| weapon_worths[usize::from(id)] = arsenal.worth(atlas, skill, id, weapon).max(0.0));
        let armament = |id, ammo: i32, is_weapon: bool| {
            let Some(weapon) = rules.weapon(id) else { return 0.0 };
            let (worth, plenty) = (weapon_worths[usize::from(id)], PLENTY_SECONDS / seconds(weapon.refire_ms.max(1)));
            let had = if own.owns(id) { (shots_left(own, id, weapon) / plenty).min(1.0) } else { 0.0 };
            let will_have = (had + ammo as f32 / weapon.ammo_per_shot.max(1) as f32 / plenty).min(1.0);
            let upgrade = if had == 0.0 { (worth - firepower).max(0.0) } else { 0.0 };
            let usable = is_weapon || own.owns(id);
            if usable { FIREPOWER_WORTH * (upgrade + 0.35 * worth * (will_have.sqrt() - had.sqrt())) } else { 0.0 }
        };
        for (worth, item) in self.worths.iter_mut().zip(&rules.items) {
            *worth = match item.effect {
                ItemEffect::Health { amount, limit } => {
                    amount.min(limit.saturating_sub(own.health)).max(0) as f32 * frailty
                }
                ItemEffect::Armor { amount, limit } => amount.min(limit.saturating_sub(own.armor)).max(0) as f32 * 1.2,
                ItemEffect::Weapon { weapon, ammo } => armament(weapon, ammo, true),
                ItemEffect::Ammo { weapon, amount } => armament(weapon, amount, false),
                // Paths are for walkers, and flight would only get in their way.
                ItemEffect::Powerup { powers, .. } if powers.contains(Powers::FLIGHT) => 0.0,
                ItemEffect::Powerup { powers, .. } if powers.contains(Powers::DAMAGE) => DAMAGE_POWERUP_WORTH,
                ItemEffect::Powerup { .. } => POWERUP_WORTH,
                ItemEffect::Holdable { .. } if own.holdable.is_none() => HOLDABLE_WORTH,
                ItemEffect::Holdable { .. } => 0.0,
            };
        }
    }

    /// What a spot is worth on arriving after `travel` seconds, and the seconds until its item is in hand.
    fn prospect(&self, situation: &Situation, spot: usize, travel: f32) -> (f32, f32) {
        let (atlas, belief) = (situation.atlas, &situation.beliefs.items[spot]);
        let wait = (seconds(belief.due_at - atlas.now) - travel).max(0.0);
        let stale = ((atlas.now - belief.checked_at) as f32 / CURIOSITY.1 as f32).min(1.0);
        let whim = 1.0 + situation.skill.misjudgement * Dice::new(self.mood, spot as u64).between(-1.0, 1.0);
        let worth = self.worth_of(atlas.knowledge.spots[spot].kind) / f32::from(1 + belief.letdowns);
        let in_time = wait <= if belief.timed && worth > HOLDABLE_WORTH { LONGEST_WAIT } else { 0.0 };
        if in_time { ((worth + CURIOSITY.0 * stale) * whim, travel + wait) } else { (0.0, travel) }
    }

    pub fn choose(
        &self,
        situation: &Situation,
        router: &mut Router,
        here: Place,
        abilities: Abilities,
        current: Option<usize>,
    ) -> Option<Pick> {
        let (atlas, navigation) = (situation.atlas, situation.atlas.navigation);
        let least_reach = if abilities.contains(Abilities::ROCKET_JUMP) { Reach::RocketJump } else { Reach::Usual };
        let mut shortlist: ArrayVec<(Pick, f32, Place), SHORTLIST> = ArrayVec::new();
        for spot in (0..self.shunned_until.len()).filter(|spot| atlas.now >= self.shunned_until[*spot]) {
            let site = atlas.site(spot);
            let Some((place, catch)) = navigation.approach(site) else { continue };
            // A bot that starts somewhere with no way back to it may take what lies there.
            let reach = navigation
                .item_reach(site)
                .ok()
                .or((navigation.reach(here.polygon) < least_reach && catch.is_none()).then_some(Reach::Usual));
            let Some(reach) = reach.filter(|reach| *reach >= least_reach) else { continue };
            let with = if reach == Reach::Usual { Abilities::USUAL } else { abilities };
            let Some(travel) = router.travel_time(atlas.overlay, here, place, with) else { continue };
            let (worth, seconds) =
                self.prospect(situation, spot, travel + catch.map_or(0.0, |link| navigation.mesh.link(link).cost));
            let worth = worth * if current == Some(spot) { LOYALTY } else { 1.0 };
            let pick = Pick { spot, worth_per_second: worth / (seconds + OVERHEAD_SECONDS), seconds };
            let rank = shortlist.partition_point(|(other, ..)| other.worth_per_second >= pick.worth_per_second);
            if worth > 0.0 && rank < SHORTLIST {
                shortlist.truncate(SHORTLIST - 1);
                shortlist.insert(rank, (pick, worth, place));
            }
        }
        let mut with_sequel = |&(first, worth, from): &(Pick, f32, Place)| {
            let others = shortlist.iter().filter(|(second, ..)| second.spot != first.spot);
            let chains = others.filter_map(|(second, _, to)| {
                let onward = router.travel_time(atlas.overlay, from, *to, Abilities::USUAL)?;
                let (more, seconds) = self.prospect(situation, second.spot, first.seconds + onward);
                Some((worth + 0.7 * more) / (seconds + OVERHEAD_SECONDS))
            });
            Pick { worth_per_second: chains.fold(first.worth_per_second, f32::max), ..first }
        };
        shortlist.iter().map(&mut with_sequel).max_by(|a, b| a.worth_per_second.total_cmp(&b.worth_per_second))
    }
}

/// Whether to use the holdable item now.
pub fn wants_to_use(atlas: &Atlas, beliefs: &Beliefs, fighting: bool) -> bool {
    let (own, rules) = (&beliefs.own, atlas.rules());
    let low = own.health * 5 < rules.vitals.full_health * 2;
    match own.holdable.and_then(|kind| rules.item(kind)).map(|item| item.effect) {
        Some(ItemEffect::Holdable { heals_to, escapes }) => low && (heals_to > own.health || (escapes && fighting)),
        _ => false,
    }
}
