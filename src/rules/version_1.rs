//! Rules as release 1.0 wrote them into exact logs, where fields have no names and so none can be left out.

use serde::de::{Deserializer, Error, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::{ClassRules, ItemRules, MAX_WEAPONS, ModeRules, MovementRules, Rules, VitalRules, WeaponRules};
use crate::math::Millis;

/// The first of the movement rules that came later.
const FIRST_NEW_FIELD: &str = "air_braking";

/// Ends a struct before that field, which leaves the rest at their defaults.
struct OlderFields<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for OlderFields<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_tuple(fields.iter().take_while(|name| **name != FIRST_NEW_FIELD).count(), visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, D::Error> {
        Err(Error::custom("only a struct has older fields"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

fn older_movement<'de, D: Deserializer<'de>>(deserializer: D) -> Result<MovementRules, D::Error> {
    MovementRules::deserialize(OlderFields(deserializer))
}

#[derive(Deserialize)]
struct ClassV1(#[serde(deserialize_with = "older_movement")] MovementRules, u32);

#[derive(Deserialize)]
pub(crate) struct RulesV1 {
    #[serde(deserialize_with = "older_movement")]
    movement: MovementRules,
    weapons: [Option<WeaponRules>; MAX_WEAPONS],
    items: Vec<ItemRules>,
    classes: Vec<ClassV1>,
    vitals: VitalRules,
    mode: ModeRules,
    weapon_switch_ms: Millis,
    missile_head_start_ms: Millis,
    missiles_hit_previous_frame: bool,
    commands_run_in_slot_order: bool,
}

impl From<RulesV1> for Rules {
    fn from(old: RulesV1) -> Self {
        Self {
            movement: old.movement,
            weapons: old.weapons,
            items: old.items,
            classes: old
                .classes
                .into_iter()
                .map(|ClassV1(movement, weapons)| ClassRules { movement, weapons })
                .collect(),
            vitals: old.vitals,
            mode: old.mode,
            weapon_switch_ms: old.weapon_switch_ms,
            missile_head_start_ms: old.missile_head_start_ms,
            missiles_hit_previous_frame: old.missiles_hit_previous_frame,
            commands_run_in_slot_order: old.commands_run_in_slot_order,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_without_the_newer_fields_are_read_whole() {
        let class = ClassRules { movement: MovementRules { run_speed: 150.0, ..MovementRules::QUAKE3 }, weapons: 6 };
        let rules = Rules { classes: vec![class], ..Rules::openarena() };
        let mut bytes = postcard::to_allocvec(&rules).unwrap();
        // The last of the older fields, and then four floats and a flag that release 1.0 did not write.
        let ending = [&rules.movement.max_pitch.to_le_bytes()[..], &[0; 17]].concat();
        for _ in 0..2 {
            let at = bytes.windows(ending.len()).position(|window| window == ending).unwrap();
            bytes.drain(at + 4..at + ending.len());
        }
        assert_eq!(Rules::from(postcard::from_bytes::<RulesV1>(&bytes).unwrap()), rules);
    }
}
