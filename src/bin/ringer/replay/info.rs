//! `ringer replay info`.

use std::collections::BTreeSet;

use ringer::replay::mining::{clock, printable};
use ringer::replay::{Replay, ReplayEventKind};
use serde_json::json;

use crate::ToolOutput;

pub fn report(replay: &Replay) -> ToolOutput {
    let mut decoder = replay.decoder();
    let mut players = BTreeSet::new();
    let mut frames = 0u64;
    let mut kills = 0;
    let mut milliseconds = 0;
    while let Some(frame) = decoder.advance() {
        frames += 1;
        milliseconds += frame.elapsed.unwrap_or(0);
        kills += frame.events.iter().filter(|event| event.kind == ReplayEventKind::DEATH).count();
        // Whoever takes a slot that another has left is another player, but a new name is not.
        let joined =
            frame.events.iter().filter(|event| event.kind == ReplayEventKind::JOIN).filter_map(|event| event.player);
        players.extend(joined.map(|id| (id, frame.name(id).into_owned())));
        if frame.elapsed.is_none() {
            let unseen: Vec<_> = frame.players().filter(|it| players.iter().all(|seen| seen.0 != it.id)).collect();
            players.extend(unseen.iter().map(|player| (player.id, frame.name(player.id).into_owned())));
        }
    }
    let about = replay.about();
    let seconds = milliseconds as f64 / 1000.0;
    let bytes = replay.byte_count();
    let (names, damaged): (Vec<&str>, _) = (players.iter().map(|player| &*player.1).collect(), replay.damaged_blocks());
    let mut lines = vec![
        format!("Map      {} ({})", about.map_name(), about.mode),
        format!("Length   {}, in {frames} frames", clock(seconds.round())),
        format!("Players  {}: {}", names.len(), names.join(", ")),
        format!("Kills    {kills}"),
        format!("Size     {bytes} bytes, {} an exact log", if replay.has_log() { "with" } else { "without" }),
        format!("Build    {}", about.build),
    ];
    lines.extend(replay.is_truncated().then(|| "It was cut short. Every whole block has been read.".into()));
    lines.extend((damaged > 0).then(|| format!("Damaged blocks, which were passed over: {damaged}")));
    let json = json!({
        "map": about.map, "mode": about.mode, "build": about.build, "seconds": seconds, "frames": frames,
        "players": names.len(), "names": names, "kills": kills, "bytes": bytes, "exact_log": replay.has_log(),
        "truncated": replay.is_truncated(), "damaged_blocks": damaged,
    });
    ToolOutput { text: lines.iter().map(|line| printable(line) + "\n").collect(), json, passed: true }
}
