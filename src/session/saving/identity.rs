//! Tells whether a save is of this level and these rules, in ways that hold from one release to the next.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::SaveError;
use crate::level::Level;
use crate::math::Vec3;
use crate::rules::Rules;

/// What no release may read differently from a level's file.
#[derive(Serialize, Deserialize)]
pub struct LevelOutline {
    solids: u32,
    /// In whole units.
    bounds: [[i32; 3]; 2],
    /// A CRC-32 of the spawns' positions, in whole units.
    spawns: u32,
    /// Of all its content. Only the same build can compare it.
    fingerprint: u64,
}

impl LevelOutline {
    pub fn of(level: &Level) -> Self {
        let whole = |point: Vec3| point.round().to_array().map(|at| at as i32);
        let spawns = level.entities().spawns.iter().flat_map(|spawn| whole(spawn.position));
        Self {
            solids: level.solid_count(),
            bounds: [level.bounds().min, level.bounds().max].map(whole),
            spawns: crc32fast::hash(&spawns.flat_map(i32::to_le_bytes).collect::<Vec<_>>()),
            fingerprint: level.fingerprint(),
        }
    }

    pub fn check(&self, level: &Level, is_same_build: bool) -> Result<(), SaveError> {
        let here = Self::of(level);
        Err(SaveError::OtherLevel(match () {
            () if self.solids != here.solids => {
                format!("that had {} solids, and this has {}", self.solids, here.solids)
            }
            () if self.bounds != here.bounds => "their bounds differ".into(),
            () if self.spawns != here.spawns => "their spawns differ".into(),
            () if is_same_build && self.fingerprint != here.fingerprint => "their solids or entities differ".into(),
            () => return Ok(()),
        }))
    }
}

pub fn describe_rules(rules: &Rules) -> Value {
    serde_json::to_value(rules).expect("they are plain data")
}

/// Only the keys that both have are compared, since releases add keys.
pub fn check_rules(saved: &Value, rules: &Rules) -> Result<(), SaveError> {
    first_difference(saved, &describe_rules(rules))
        .map_or(Ok(()), |it| Err(SaveError::OtherRules(format!("rules{it}"))))
}

/// The path to it, and what it is.
fn first_difference(saved: &Value, here: &Value) -> Option<String> {
    let single = |number: &Value| number.as_f64().map(|number| number as f32);
    match (saved, here) {
        (Value::Object(saved), Value::Object(here)) => {
            here.iter().find_map(|(key, here)| Some(format!(".{key}{}", first_difference(saved.get(key)?, here)?)))
        }
        (Value::Array(saved), Value::Array(here)) if saved.len() != here.len() => {
            Some(format!(" had {} entries, and has {}", saved.len(), here.len()))
        }
        (Value::Array(saved), Value::Array(here)) => {
            let mut pairs = saved.iter().zip(here).enumerate();
            pairs.find_map(|(index, (saved, here))| Some(format!("[{index}]{}", first_difference(saved, here)?)))
        }
        // The rules' fractions are `f32`, which text gives back exactly.
        _ if here.is_f64() => match (single(saved), single(here)) {
            (Some(saved), Some(here)) => (saved != here).then(|| format!(" was {saved}, and is {here}")),
            _ => Some(" was not a number".into()),
        },
        _ => (saved != here).then(|| format!(" was {:.100}, and is {:.100}", saved.to_string(), here.to_string())),
    }
}
