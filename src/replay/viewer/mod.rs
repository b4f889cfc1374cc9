//! One page that plays a replay with no network. It holds the movie's own blocks, which its script decodes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::replay::format::block;
use crate::replay::format::event::ReplayEventKind;
use crate::replay::format::rows::ACTIVITIES;
use crate::replay::mining::{HEATMAP_CELL_SIZE, MiningReport};
use crate::replay::play::file::Replay;

/// The most events (deaths, scores, chat and so on) that the page's feed lists.
const MAX_FEED_ENTRIES: usize = 100_000;
/// The most characters shown of each.
const MAX_FEED_CHARS: usize = 512;

/// Modules, each after those that it imports.
const SCRIPTS: [&str; 10] = [
    include_str!("space.js"),
    include_str!("movie.js"),
    include_str!("level.js"),
    include_str!("shaders.js"),
    include_str!("painter.js"),
    include_str!("sketch.js"),
    include_str!("scene.js"),
    include_str!("camera.js"),
    include_str!("panels.js"),
    include_str!("main.js"),
];

/// A page cannot import from within itself, so the modules are joined into one.
fn script() -> String {
    let mut script = String::new();
    let mut importing = false;
    for line in SCRIPTS.iter().flat_map(|module| module.lines()) {
        importing |= line.starts_with("import ");
        if !importing {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
        importing &= !line.ends_with(';');
    }
    script
}

pub fn page(replay: &Replay) -> String {
    let about = replay.about();
    let encoded = |entry| block::body(&replay.bytes, entry).map(|body| STANDARD.encode(body));
    let blocks =
        replay.movie.iter().filter_map(|it| Some(json!({ "first": it.first, "last": it.last, "body": encoded(it)? })));
    let mut decoder = replay.decoder();
    let mut feed = Vec::new();
    while let Some(frame) = decoder.advance().filter(|_| feed.len() < MAX_FEED_ENTRIES) {
        let listed = [
            ReplayEventKind::DEATH,
            ReplayEventKind::SCORE,
            ReplayEventKind::CHAT,
            ReplayEventKind::TEAM_CHAT,
            ReplayEventKind::HOST,
            ReplayEventKind::PHASE,
        ];
        let room = MAX_FEED_ENTRIES - feed.len();
        feed.extend(frame.events.iter().filter(|event| listed.contains(&event.kind)).take(room).map(|event| {
            json!({
                "time": event.time,
                "kind": event.kind.name(),
                "player": event.player.map_or(-1, i32::from),
                "other": event.other.map_or(-1, i32::from),
                "team": event.other.or(event.player).and_then(|id| frame.player(id)).map_or(0, |player| player.team),
                "text": format!("{:.MAX_FEED_CHARS$}", about.detail(event).unwrap_or(event.text.clone())),
            })
        }));
    }
    let mut report = MiningReport::default();
    report.add("", replay);
    let stats = if report.matches.seconds > 0.0 { &report.matches } else { &report.warmup };
    let data = json!({
        "about": about,
        "truncated": replay.is_truncated(),
        "damaged": report.damaged_blocks,
        "activities": ACTIVITIES,
        "shape": replay.entry(block::GEOMETRY).and_then(encoded).unwrap_or_default(),
        "blocks": blocks.collect::<Vec<_>>(),
        "stories": feed,
        "highlights": stats.highlights,
        "cell": HEATMAP_CELL_SIZE,
        "heat": stats.heatmaps.values().next(),
    });
    // With no `<` in it, no text of a player's can end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    let markup = include_str!("page.html");
    let style = include_str!("page.css");
    let script = script();
    format!(
        "{markup}<style>\n{style}</style>\n<script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script type=\"module\">\n{script}</script>\n"
    )
}
