//! Bodies for Google Analytics 4's Measurement Protocol. Sending them is the host's work.

use std::collections::BTreeMap;
use std::io::{Result, Write};

use serde_json::{Map, Value, json};

use super::columns::{ExportValue, Rows};
use super::exporter::Export;

/// The protocol's limits. With no more parameters than are listed below, they keep a body under its 130 kB.
const EVENTS_IN_BODY: usize = 25;
const NAME_LENGTH: usize = 40;
const VALUE_LENGTH: usize = 100;

/// The event types that are exported. The others are too frequent to be worth sending, or are chat.
const TYPES: [&str; 10] = ["death", "pickup", "score", "take", "drop", "return", "join", "leave", "phase", "host"];
/// Never a name: the service forbids what could identify a person.
const PARAMETERS: [&str; 10] = ["match_id", "map", "time_ms", "phase", "team", "x", "y", "z", "detail", "amount"];

/// The prefix keeps clear of every reserved name.
fn event_name(name: &str) -> String {
    let characters = name.chars().map(|character| if character.is_ascii_alphanumeric() { character } else { '_' });
    "ringer_".chars().chain(characters).take(NAME_LENGTH).collect()
}

/// Truncates a value to the protocol's limit, counting UTF-16 code units in case the service does.
fn shortened(text: &str) -> String {
    let mut length = 0;
    let fits = |character: &char| {
        length += character.len_utf16();
        length <= VALUE_LENGTH
    };
    text.chars().take_while(fits).collect()
}

/// Writes one request body and empties `events`. Each player is an analytics client, and so is the match itself.
fn write_body(client: &str, events: &mut Vec<Value>, out: &mut impl Write) -> Result<()> {
    let hash = xxhash_rust::xxh3::xxh3_64(client.as_bytes());
    let client_id = format!("{}.{}", (hash >> 34) + 1, (hash & 0x3FFF_FFFF) + 1);
    writeln!(out, "{}", json!({ "client_id": client_id, "events": std::mem::take(events) }))
}

pub fn bodies(export: &Export, out: &mut impl Write) -> Result<()> {
    let [time, kind, name, detail] = ["time_ms", "type", "name", "detail"].map(|name| Rows::Events.column_index(name));
    let parameters = PARAMETERS.map(|name| (name, Rows::Events.column_index(name)));
    let started_at = export.replay.about().started_at;
    let session = xxhash_rust::xxh3::xxh3_64(export.id().as_bytes()) >> 34;
    let mut waiting = BTreeMap::<String, Vec<Value>>::new();
    export.each(Rows::Events, |row| {
        if !TYPES.contains(&row[kind].as_text()) {
            return Ok(());
        }
        let mut params =
            Map::from_iter([("session_id".into(), json!(session)), ("engagement_time_msec".into(), json!(1))]);
        for (name, index) in parameters.iter().filter(|(_, index)| row[*index] != ExportValue::Empty) {
            let value =
                if let ExportValue::Text(text) = &row[*index] { shortened(text).into() } else { row[*index].json() };
            params.insert((*name).into(), value);
        }
        let own_name = row[if row[kind].as_text() == "host" { detail } else { kind }].as_text();
        let mut event = json!({ "name": event_name(own_name), "params": params });
        if let (1.., ExportValue::Whole(time)) = (started_at, &row[time]) {
            event["timestamp_micros"] = started_at.saturating_add(*time).saturating_mul(1000).into();
        }
        let client = if row[name] == ExportValue::Empty { export.id() } else { row[name].as_text() };
        let events = waiting.entry(client.into()).or_default();
        events.push(event);
        if events.len() == EVENTS_IN_BODY { write_body(client, events, out) } else { Ok(()) }
    })?;
    waiting
        .iter_mut()
        .filter(|(_, events)| !events.is_empty())
        .try_for_each(|(client, events)| write_body(client, events, out))
}
