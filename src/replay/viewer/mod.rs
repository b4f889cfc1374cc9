//! One page that plays a replay with no network. It holds the movie's blocks, which its script decodes.

mod timeline;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec;
use serde_json::json;

use self::timeline::MatchTimeline;
use crate::replay::format::block;
use crate::replay::format::rows::ACTIVITIES;
use crate::replay::mining::{HEATMAP_CELL_SIZE, MiningReport};
use crate::replay::play::file::Replay;

/// Modules, each after those that it imports.
const SCRIPTS: [&str; 27] = [
    include_str!("data.js"),
    include_str!("space.js"),
    include_str!("movie.js"),
    include_str!("level.js"),
    include_str!("shaders.js"),
    include_str!("painter.js"),
    include_str!("sketch.js"),
    include_str!("colours.js"),
    include_str!("figures.js"),
    include_str!("scenery.js"),
    include_str!("objectives.js"),
    include_str!("mind.js"),
    include_str!("scene.js"),
    include_str!("camera.js"),
    include_str!("dom.js"),
    include_str!("story.js"),
    include_str!("card.js"),
    include_str!("panels.js"),
    include_str!("graph.js"),
    include_str!("marks.js"),
    include_str!("legend.js"),
    include_str!("links.js"),
    include_str!("viewer.js"),
    include_str!("address.js"),
    include_str!("gestures.js"),
    include_str!("controls.js"),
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
    // Packed again as raw DEFLATE, which a browser can unpack, however the file stores it.
    let encoded = |entry| block::decompress(&replay.bytes, entry).map(|it| STANDARD.encode(compress_to_vec(&it, 6)));
    let blocks =
        replay.movie.iter().filter_map(|it| Some(json!({ "first": it.first, "last": it.last, "body": encoded(it)? })));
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
        "timeline": MatchTimeline::of(replay),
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
