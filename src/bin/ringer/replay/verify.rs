//! `ringer replay verify`.

use anyhow::Result;
use ringer::replay::mining::printable;
use ringer::replay::{BUILD, Replay};
use ringer::session::{self, Difference, Verdict};
use serde_json::json;

use crate::ToolOutput;

pub fn report(replay: &Replay) -> Result<ToolOutput> {
    let verdict = session::verify(replay, |_| {})?;
    let Verdict { frames, commands, difference, other_build, stopped_short } = &verdict;
    let mut text = match difference {
        Some(Difference { time, player, logged, repeated }) => format!(
            "Player {player}'s command differs in frame {frames}, at {time} ms.\n  logged: {logged:?}\n  now:    {repeated:?}\n"
        ),
        None if *stopped_short => {
            format!("The first {frames} frames are identical. After them the log is damaged, or cannot be read.\n")
        }
        None => format!("All {commands} commands in {frames} frames are identical.\n"),
    };
    if replay.is_truncated() {
        text += "The file was cut short, so its last moments are missing.\n";
    }
    if let Some(build) = other_build {
        text +=
            &format!("Another build made this log: {}. This is {BUILD}, whose bots may differ.\n", printable(build));
    }
    let json = json!({
        "frames": frames, "commands": commands, "identical": verdict.is_identical(), "stopped_short": stopped_short,
        "truncated": replay.is_truncated(), "same_build": other_build.is_none(),
        "log_build": other_build.as_deref().unwrap_or(BUILD), "build": BUILD,
        "difference": difference.map(|it| json!({ "time_ms": it.time, "player": it.player })),
    });
    Ok(ToolOutput { text, json, passed: verdict.is_identical() })
}
