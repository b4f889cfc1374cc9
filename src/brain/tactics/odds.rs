//! How a fight with one enemy is likely to go, and at what range it would go best.

use super::Situation;
use crate::brain::accuracy::{Band, RANGES};
use crate::brain::beliefs::Contact;
use crate::brain::senses::DAMAGE_BOOST;
use crate::brain::weapons::RANGE_SHARES;
use crate::math::Millis;
use crate::rules::Powers;

/// What a death costs beside a kill's point: in a duel a point and all that it had gathered, and in a crowd little but time.
const CAUTION: (f32, f32) = (1.3, 0.3);
/// In a crowd a kill that is put off goes to someone else, so a fight matters up to this share more.
const RIVALRY: f32 = 1.2;
/// Anyone who was in view this recently is counted into a team's fight.
const PRESENT_MS: Millis = 1500;
/// An enemy's unseen weapons are taken to deal at least this share of what the bot's own do.
const UNSEEN_ARMS: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub struct Odds {
    /// Of winning.
    pub chance: f32,
    /// In points of score; negative for a fight that is better avoided.
    pub worth: f32,
    /// To kill it.
    pub seconds: f32,
    /// In units.
    pub best_range: f32,
}

impl Odds {
    /// `own` is the bot's damage a second in each band of range.
    pub fn against(situation: &Situation, enemy: &Contact, own: [f32; RANGES.len()]) -> Self {
        let Situation { atlas, beliefs, skill, arsenal, .. } = *situation;
        let (rules, body) = (atlas.rules(), &beliefs.own.body);
        // It knows what a weapon does only from its own use of it.
        let shown = rules.weapon(enemy.weapon).map(|weapon| arsenal.firepower(atlas, (enemy.weapon, weapon)));
        let theirs: [f32; RANGES.len()] =
            std::array::from_fn(|band| shown.map_or(0.0, |shown| shown[band]).max(UNSEEN_ARMS * own[band]).max(1.0));
        let boost = |powers: Powers| if powers.contains(Powers::DAMAGE) { DAMAGE_BOOST } else { 1.0 };
        let now = (enemy.seen_at == atlas.now).then(|| Band::of(enemy.position - body.origin).range);
        let blend = |damage: [f32; RANGES.len()]| {
            let usual: f32 = damage.iter().zip(RANGE_SHARES).map(|(damage, share)| damage * share).sum();
            now.map_or(usual, |band| usual.midpoint(damage[band])).max(1.0)
        };
        let seconds = enemy.stack(atlas.now, &rules.vitals) / (blend(own) * boost(beliefs.own.powers));
        let lifetime = beliefs.stack(atlas) / (blend(theirs) * boost(enemy.powers));
        // However uneven the arms, each side needs a moment to react.
        let about = |enemy: bool| {
            beliefs
                .contacts
                .iter()
                .filter(|other| other.enemy == enemy && atlas.now - other.seen_at < PRESENT_MS)
                .count() as f32
        };
        let numbers = if rules.mode.teams { (1.0 + 0.5 * about(false)) / about(true).max(1.0) } else { 1.0 };
        let lead = numbers * (lifetime + 0.3) / (seconds + 0.3);
        let chance = lead * lead / (1.0 + lead * lead);
        let crowd = atlas.scoreboard.opponents(rules.mode.teams.then_some(beliefs.own.team)).max(1) as f32;
        let usual = if rules.mode.teams { CAUTION.0 } else { CAUTION.1 + (CAUTION.0 - CAUTION.1) / crowd };
        let caution = usual * skill.prudence * (1.0 - 0.7 * skill.personality.aggression);
        // The best trade of damage, leaning to the range that it already has.
        let trade = |band: usize| {
            own[band] / (theirs[band] + 0.3 * own[band]).sqrt() * if now == Some(band) { 1.1 } else { 1.0 }
        };
        let best = (0..RANGES.len()).max_by(|a, b| trade(*a).total_cmp(&trade(*b))).unwrap_or(0);
        let reach = rules.weapon(arsenal.wanted(&beliefs.own)).map_or(f32::INFINITY, |weapon| 0.7 * weapon.range);
        Self {
            chance,
            worth: (chance - caution * (1.0 - chance))
                * if rules.mode.teams { 1.0 } else { 1.0 + RIVALRY * (1.0 - 1.0 / crowd) },
            seconds: seconds.min(6.0),
            best_range: RANGES[best].min(reach),
        }
    }
}
