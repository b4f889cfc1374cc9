//! Checks rules that came from neither the C interface nor a TOML file against the ranges that those two enforce.

use super::fields::{Field, HULL_SIZES, MAX_ITEMS, MAX_NAME_BYTES};
use super::{ItemEffect, ItemRules, MAX_CLASSES, MAX_WEAPONS, MovementRules, Rules};

type RulesCheck = Result<(), String>;

/// Converting units may push a length at the end of its range beyond it by this fraction.
const ROUNDING: f32 = 1e-5;

fn widened(range: std::ops::RangeInclusive<f32>) -> std::ops::RangeInclusive<f32> {
    range.start() - range.start().abs() * ROUNDING..=range.end() + range.end().abs() * ROUNDING
}

fn within_ranges(fields: Vec<Field>) -> RulesCheck {
    fields.into_iter().try_for_each(|field| {
        let field = Field { range: widened(field.range.clone()), ..field };
        field.check_held(1.0).map_err(|fault| format!("{} {fault}", field.name))
    })
}

fn movement(mut rules: MovementRules) -> RulesCheck {
    rules.check()?;
    if !rules.hull.size().to_array().iter().all(|size| widened(HULL_SIZES).contains(size)) {
        return Err(format!("the player's box measures {}", rules.hull.size()));
    }
    within_ranges(rules.fields())
}

fn item(ItemRules { class, mut effect, mut respawn_ms }: ItemRules) -> RulesCheck {
    if class.len() > MAX_NAME_BYTES || effect.weapon().is_some_and(|weapon| usize::from(weapon) >= MAX_WEAPONS) {
        return Err("an item has too long a name, or an impossible weapon".into());
    }
    within_ranges(vec![Field::wait("respawn_ms", &mut respawn_ms)])?;
    within_ranges(match &mut effect {
        ItemEffect::Health { amount, limit } | ItemEffect::Armor { amount, limit } => {
            vec![Field::amount("amount", amount), Field::amount("limit", limit)]
        }
        ItemEffect::Weapon { ammo: amount, .. }
        | ItemEffect::Ammo { amount, .. }
        | ItemEffect::Holdable { heals_to: amount, .. } => vec![Field::amount("amount", amount)],
        ItemEffect::Powerup { duration_ms, .. } | ItemEffect::Shield { duration_ms } => {
            vec![Field::wait("duration_ms", duration_ms)]
        }
        ItemEffect::Bomb { damage, radius } => vec![Field::amount("amount", damage), Field::distance("radius", radius)],
        ItemEffect::Rune { .. } => Vec::new(),
    })
}

impl Rules {
    /// Names the first number that is out of its range.
    pub fn check(&self) -> RulesCheck {
        if self.items.len() > MAX_ITEMS || self.classes.len() >= MAX_CLASSES || self.mode.name.len() > MAX_NAME_BYTES {
            return Err("there are too many items or classes, or the mode's name is too long".into());
        }
        self.factions.check()?;
        let mut rules = self.clone();
        (0..=rules.classes.len() as u8).try_for_each(|class| movement(rules.class(class).movement))?;
        rules.weapons.iter_mut().flatten().try_for_each(|weapon| within_ranges(weapon.fields()))?;
        within_ranges(rules.vitals.fields())?;
        within_ranges(rules.timing_fields())?;
        within_ranges(rules.grapple.fields())?;
        if usize::from(rules.grapple.weapon) >= MAX_WEAPONS {
            return Err("the grappling hook has an impossible weapon number".into());
        }
        rules.items.into_iter().try_for_each(item)
    }
}
