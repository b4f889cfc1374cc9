//! Holds whole rules to the ranges that the header and the TOML reader keep, for rules that came by neither.

use super::fields::{Field, HULL_SIZES, LONGEST_NAME, MAX_ITEMS};
use super::{ItemEffect, ItemRules, MAX_CLASSES, MAX_WEAPONS, MovementRules, Rules};

type Checked = Result<(), String>;

/// A length that was at the end of its range in a host's units may lie this share beyond it in the library's.
const ROUNDING: f32 = 1e-5;

fn widened(range: std::ops::RangeInclusive<f32>) -> std::ops::RangeInclusive<f32> {
    range.start() - range.start().abs() * ROUNDING..=range.end() + range.end().abs() * ROUNDING
}

fn within_ranges(fields: Vec<Field>) -> Checked {
    fields.into_iter().try_for_each(|field| {
        let field = Field { range: widened(field.range.clone()), ..field };
        field.check_held(1.0).map_err(|fault| format!("{} {fault}", field.name))
    })
}

fn movement(mut rules: MovementRules) -> Checked {
    rules.check()?;
    if !rules.hull.size().to_array().iter().all(|size| widened(HULL_SIZES).contains(size)) {
        return Err(format!("the player's box measures {}", rules.hull.size()));
    }
    within_ranges(rules.fields())
}

fn item(ItemRules { class, mut effect, mut respawn_ms }: ItemRules) -> Checked {
    if class.len() > LONGEST_NAME || effect.weapon().is_some_and(|weapon| usize::from(weapon) >= MAX_WEAPONS) {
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
        ItemEffect::Powerup { duration_ms, .. } => vec![Field::wait("duration_ms", duration_ms)],
    })
}

impl Rules {
    /// Names the first number that is out of its range.
    pub fn check(&self) -> Checked {
        if self.items.len() > MAX_ITEMS || self.classes.len() >= MAX_CLASSES || self.mode.name.len() > LONGEST_NAME {
            return Err("there are too many items or classes, or the mode's name is too long".into());
        }
        let mut rules = self.clone();
        (0..=rules.classes.len() as u8).try_for_each(|class| movement(rules.class(class).movement))?;
        rules.weapons.iter_mut().flatten().try_for_each(|weapon| within_ranges(weapon.fields()))?;
        within_ranges(rules.vitals.fields())?;
        within_ranges(rules.timing_fields())?;
        rules.items.into_iter().try_for_each(item)
    }
}
