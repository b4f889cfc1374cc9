//! Rules as release 1.0 wrote them into exact logs, where fields have no names and so none can be left out.

use serde::de::{Deserializer, Error, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::{ClassRules, ItemRules, MAX_WEAPONS, ModeRules, MovementRules, Rules, VitalRules, WeaponRules};
use crate::math::Millis;

/// For the movement, the vitals, the mode, a weapon and a player: the first field that came later.
const FIRST_NEW_FIELDS: [&str; 5] = ["air_braking", "spawn_armor", "elimination", "handling", "magazines"];

/// Ends a struct before such a field, which leaves the rest at their defaults.
struct OlderFields<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for OlderFields<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_tuple(fields.iter().take_while(|name| !FIRST_NEW_FIELDS.contains(name)).count(), visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, D::Error> {
        Err(Error::custom("only a struct has older fields"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

fn older<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(OlderFields(deserializer))
}

/// A struct that is read without the fields that it has gained since.
#[derive(Deserialize)]
#[serde(bound = "T: Deserialize<'de>")]
pub(crate) struct OlderLayout<T>(#[serde(deserialize_with = "older")] pub T);

#[derive(Deserialize)]
struct ClassV1(#[serde(deserialize_with = "older")] MovementRules, u32);

#[derive(Deserialize)]
pub(crate) struct RulesV1 {
    #[serde(deserialize_with = "older")]
    movement: MovementRules,
    weapons: [Option<OlderLayout<WeaponRules>>; MAX_WEAPONS],
    items: Vec<ItemRules>,
    classes: Vec<ClassV1>,
    #[serde(deserialize_with = "older")]
    vitals: VitalRules,
    #[serde(deserialize_with = "older")]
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
            weapons: old.weapons.map(|weapon| weapon.map(|weapon| weapon.0)),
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
            grapple: Default::default(),
            factions: Default::default(),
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
        // Each is the end of what release 1.0 wrote of a struct, and then what it did not write.
        let kinematic = postcard::to_allocvec(&rules.movement.kinematic).unwrap();
        let movement = (rules.movement.max_pitch.to_le_bytes().to_vec(), [&[0; 32][..], &kinematic].concat());
        let delay = postcard::to_allocvec(&rules.vitals.respawn_delay_ms).unwrap();
        let vitals = (delay, [&[0; 9][..], &rules.vitals.power_damage.to_le_bytes(), &[0; 7]].concat());
        let mode = (b"ffa\0\0".to_vec(), vec![0; 2]);
        let grapple = (vec![0, 1], vec![0; 10]);
        let weapon = (Vec::new(), postcard::to_allocvec(&crate::rules::WeaponHandling::default()).unwrap());
        let weapons = rules.all_weapons().map(|_| weapon.clone());
        for (older, newer) in [movement.clone(), movement, vitals, mode, grapple].into_iter().chain(weapons) {
            let ending = [&older[..], &newer].concat();
            let at = bytes.windows(ending.len()).rposition(|window| window == ending).unwrap();
            bytes.drain(at + older.len()..at + ending.len());
        }
        assert_eq!(Rules::from(postcard::from_bytes::<RulesV1>(&bytes).unwrap()), rules);
    }
}
