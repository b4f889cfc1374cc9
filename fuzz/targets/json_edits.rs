//! Damage to a JSON document that keeps its syntax sound.

use serde_json::Value;

const INTEGERS: [i128; 16] =
    [0, 1, -1, 2, 3, 4, 15, 16, 255, 256, 65_535, 1 << 20, (1 << 32) - 1, 1 << 52, (1 << 63) - 1, (1 << 64) - 1];
const FRACTIONS: [f64; 16] =
    [0.0, 1e-40, 1e-6, 0.25, 1.0, 24.0, 100.0, 360.0, 600.0, 5000.0, 262_144.0, 1e6, 1e7, 1e19, 3e38, 1e39];

/// The JSON pointer of each value within this one.
fn list_pointers(value: &Value, pointer: &str, pointers: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let elements = value.as_array().into_iter().flatten().enumerate().map(|(at, value)| (at.to_string(), value));
    for (name, value) in members.chain(elements) {
        let pointer = format!("{pointer}/{name}");
        list_pointers(value, &pointer, pointers);
        pointers.push(pointer);
    }
}

fn integer(number: i128) -> Value {
    serde_json::Number::from_i128(number).map_or(Value::Null, Value::Number)
}

/// Each edit is four bytes: two choose a value, one what is done to it, and one how. Four zeros do nothing.
pub fn edited(document: &Value, edits: &[u8]) -> Value {
    const MOST_EDITS: usize = 32;
    let mut pointers = Vec::new();
    list_pointers(document, "", &mut pointers);
    let mut edited = document.clone();
    for &[low, high, kind, how] in edits.as_chunks().0.iter().take(MOST_EDITS).filter(|edit| **edit != [0; 4]) {
        let chosen = usize::from(u16::from_le_bytes([low, high]));
        let Some(value) = edited.pointer_mut(&pointers[chosen % pointers.len()]) else { continue };
        let signed = how.cast_signed();
        let how = usize::from(how);
        let whole = value.as_number().and_then(|number| number.as_i128());
        *value = match (kind % 8, value.take(), whole) {
            (7, ..) => document.pointer(&pointers[(chosen + how) % pointers.len()]).cloned().unwrap_or_default(),
            (0..4, _, Some(_)) => integer(INTEGERS[how % INTEGERS.len()]),
            (_, _, Some(number)) => integer(number + i128::from(signed)),
            (0..4, Value::Number(_), _) => FRACTIONS[how % FRACTIONS.len()].copysign(signed.into()).into(),
            (_, Value::Number(number), _) => number.as_f64().map(|number| number + f64::from(signed)).into(),
            (_, Value::Bool(flag), _) => (!flag).into(),
            (0..4, Value::Null, _) => integer(INTEGERS[how % INTEGERS.len()]),
            (kind, Value::Array(mut list), _) if !list.is_empty() => {
                let at = how % list.len();
                if kind < 4 {
                    list.push(list[at].clone())
                } else {
                    drop(list.remove(at))
                }
                list.into()
            }
            _ => Value::Null,
        };
    }
    edited
}
