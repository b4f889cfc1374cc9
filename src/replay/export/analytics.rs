//! Bodies for Google Analytics 4's Measurement Protocol. Sending them is the host's work.

use std::collections::BTreeMap;
use std::io::{Result, Write};

use serde_json::{Map, Value, json};

use super::{Cell, Export, Rows};

/// The protocol's limits. With no more parameters than are listed below, they keep a body under its 130 kB.
const EVENTS_IN_BODY: usize = 25;
const NAME_LENGTH: usize = 40;
const VALUE_LENGTH: usize = 100;

/// The rest are too many to be worth sending, or are what players said.
const TYPES: [&str; 7] = ["death", "pickup", "score", "join", "leave", "phase", "host"];
/// Never a name: the service forbids what could identify a person.
const PARAMETERS: [&str; 10] = ["match_id", "map", "time_ms", "phase", "team", "x", "y", "z", "detail", "amount"];

/// The prefix keeps clear of every reserved name.
fn event_name(name: &str) -> String {
    let letters = name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
    "ringer_".chars().chain(letters).take(NAME_LENGTH).collect()
}

/// A letter outside the basic plane may be counted as two.
fn shortened(text: &str) -> String {
    let mut length = 0;
    let fits = |letter: &char| {
        length += letter.len_utf16();
        length <= VALUE_LENGTH
    };
    text.chars().take_while(fits).collect()
}

/// Each player is a client, and so is the match itself.
fn send(client: &str, events: &mut Vec<Value>, out: &mut impl Write) -> Result<()> {
    let hash = xxhash_rust::xxh3::xxh3_64(client.as_bytes());
    let client_id = format!("{}.{}", (hash >> 34) + 1, (hash & 0x3FFF_FFFF) + 1);
    writeln!(out, "{}", json!({ "client_id": client_id, "events": std::mem::take(events) }))
}

pub fn bodies(export: &Export, out: &mut impl Write) -> Result<()> {
    let [time, kind, name, detail] = ["time_ms", "type", "name", "detail"].map(|name| Rows::Events.place(name));
    let parameters = PARAMETERS.map(|name| (name, Rows::Events.place(name)));
    let started_at = export.replay.about().started_at;
    let session = xxhash_rust::xxh3::xxh3_64(export.id.as_bytes()) >> 34;
    let mut waiting = BTreeMap::<String, Vec<Value>>::new();
    export.each(Rows::Events, |row| {
        if !TYPES.contains(&row[kind].as_text()) {
            return Ok(());
        }
        let mut params =
            Map::from_iter([("session_id".into(), json!(session)), ("engagement_time_msec".into(), json!(1))]);
        for (name, place) in parameters.iter().filter(|(_, place)| row[*place] != Cell::Empty) {
            let value = if let Cell::Text(text) = &row[*place] { shortened(text).into() } else { row[*place].json() };
            params.insert((*name).into(), value);
        }
        let own_name = row[if row[kind].as_text() == "host" { detail } else { kind }].as_text();
        let mut event = json!({ "name": event_name(own_name), "params": params });
        if let (1.., Cell::Whole(time)) = (started_at, &row[time]) {
            event["timestamp_micros"] = started_at.saturating_add(*time).saturating_mul(1000).into();
        }
        let client = if row[name] == Cell::Empty { export.id() } else { row[name].as_text() };
        let events = waiting.entry(client.into()).or_default();
        events.push(event);
        if events.len() == EVENTS_IN_BODY { send(client, events, out) } else { Ok(()) }
    })?;
    waiting
        .iter_mut()
        .filter(|(_, events)| !events.is_empty())
        .try_for_each(|(client, events)| send(client, events, out))
}
