//! One page that plays a replay with no network. It holds the movie's own blocks, which its script decodes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::mining::{CELL, Findings};
use super::{Kind, Replay, block};

/// Deaths, scores, lines of chat and so on that the page lists, and the letters that it shows of each.
const MOST_STORIES: usize = 100_000;
const LONGEST_STORY: usize = 512;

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
    let (mut script, mut importing) = (String::new(), false);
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
    let (about, packed) = (replay.about(), |entry| block::body(&replay.bytes, entry).map(|body| STANDARD.encode(body)));
    let blocks =
        replay.movie.iter().filter_map(|it| Some(json!({ "first": it.first, "last": it.last, "body": packed(it)? })));
    let (mut reel, mut stories) = (replay.reel(), Vec::new());
    while let Some(frame) = reel.advance().filter(|_| stories.len() < MOST_STORIES) {
        let told = [Kind::DEATH, Kind::SCORE, Kind::CHAT, Kind::TEAM_CHAT, Kind::HOST, Kind::PHASE];
        let room = MOST_STORIES - stories.len();
        stories.extend(frame.events.iter().filter(|event| told.contains(&event.kind)).take(room).map(|event| {
            json!({
                "time": event.time,
                "kind": event.kind.name(),
                "player": event.player.map_or(-1, i32::from),
                "other": event.other.map_or(-1, i32::from),
                "team": event.other.or(event.player).and_then(|id| frame.player(id)).map_or(0, |player| player.team),
                "text": format!("{:.LONGEST_STORY$}", about.detail(event).unwrap_or(event.text.clone())),
            })
        }));
    }
    let mut findings = Findings::default();
    findings.add("", replay);
    let tally = if findings.matches.seconds > 0.0 { &findings.matches } else { &findings.warmup };
    let data = json!({
        "about": about,
        "truncated": replay.is_truncated(),
        "damaged": findings.damaged_blocks,
        "activities": super::schema::ACTIVITIES,
        "shape": replay.entry(block::SHAPE).and_then(packed).unwrap_or_default(),
        "blocks": blocks.collect::<Vec<_>>(),
        "stories": stories,
        "highlights": tally.highlights,
        "cell": CELL,
        "heat": tally.heatmaps.values().next(),
    });
    // With no `<` in it, no text of a player's can end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    let (markup, style, script) = (include_str!("page.html"), include_str!("page.css"), script());
    format!(
        "{markup}<style>\n{style}</style>\n<script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script type=\"module\">\n{script}</script>\n"
    )
}
