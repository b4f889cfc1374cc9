//! `ringer demo cut`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use ringer::demo::{Appearance, Multiview};
use serde_json::json;

use super::{clock, highlight};
use crate::ToolOutput;

/// Short enough to type.
const LONGEST_NAME_PART: usize = 16;

#[derive(Args)]
pub struct CutCommand {
    /// A .multiview file, from the server's ringer/demos.
    file: PathBuf,
    /// Whose eyes: a name or a slot. For a highlight, by default its own player's.
    #[arg(short, long, required_unless_present = "highlight")]
    player: Option<String>,
    /// Seconds or M:SS from the start of the recording.
    #[arg(long, value_name = "TIME", value_parser = clock::parse)]
    from: Option<f64>,
    /// Likewise. By default, until the player leaves.
    #[arg(long, value_name = "TIME", value_parser = clock::parse)]
    to: Option<f64>,
    /// The Nth best highlight, as `ringer replay mine` lists those of the replay.
    #[arg(long, value_name = "N", requires = "replay", conflicts_with_all = ["from", "to"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    highlight: Option<u32>,
    /// The same match's replay.
    #[arg(long, value_name = "FILE.replay", requires = "highlight")]
    replay: Option<PathBuf>,
    /// By default MAP-PLAYER-SECONDS.dm_PROTOCOL, here, with a number added if that is taken.
    #[arg(short, long, value_name = "FILE.dm_NN")]
    output: Option<PathBuf>,
}

fn overlap(a: &RangeInclusive<i32>, b: &RangeInclusive<i32>) -> RangeInclusive<i32> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}

/// Of a player who came more than once, the stay that covers most of the span.
fn choose<'a>(recording: &'a Multiview, player: &str, span: &RangeInclusive<i32>) -> Result<&'a Appearance> {
    let all = &recording.appearances;
    let mut stays: Vec<_> = all.iter().filter(|stay| player.parse() == Ok(stay.slot)).collect();
    if stays.is_empty() {
        stays.extend(all.iter().filter(|stay| stay.name.eq_ignore_ascii_case(player)));
    }
    ensure!(!stays.is_empty(), "nobody has the name or slot {player}; `ringer demo info` lists the players");
    stays.retain(|stay| !overlap(&stay.span, span).is_empty());
    let length = |stay: &&&Appearance| overlap(&stay.span, span).size_hint().0;
    let longest = *stays.iter().max_by_key(length).with_context(|| format!("{player} is not in the game then"))?;
    let is_namesake = |stay: &&&Appearance| stay.slot != longest.slot && !overlap(&stay.span, &longest.span).is_empty();
    if let Some(other) = stays.iter().find(is_namesake) {
        bail!("slots {} and {} are both called {player}; give --player a slot", other.slot, longest.slot);
    }
    Ok(longest)
}

/// As it can be typed on the game's console.
fn name_part(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .take(LONGEST_NAME_PART)
        .collect()
}

/// Another match on that map, or another span, may have had the same name.
fn unused_name(name: &str, extension: &str) -> PathBuf {
    let mut path = PathBuf::from(format!("{name}.{extension}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = format!("{name}-{number}.{extension}").into();
    }
    path
}

impl CutCommand {
    fn span(&self, recording: &Multiview) -> Result<RangeInclusive<i32>> {
        let length = clock::seconds_into(recording, *recording.span.end());
        let from = self.from.unwrap_or(0.0);
        ensure!(from < length, "the recording ends at {}", clock::show(length));
        ensure!(self.to.is_none_or(|to| to > from), "--to must come after --from");
        Ok(clock::server_time(recording, from)..=clock::server_time(recording, self.to.unwrap_or(length)))
    }

    pub fn run(&self) -> Result<ToolOutput> {
        let recording = Multiview::open(&self.file)?;
        let clip = self.replay.as_ref().zip(self.highlight);
        let clip = clip.map(|(replay, rank)| highlight::find(&recording, replay, rank)).transpose()?;
        let span = clip.as_ref().map_or_else(|| self.span(&recording), |clip| Ok(clip.span.clone()))?;
        let wanted = self.player.as_ref().or(clip.as_ref().map(|clip| &clip.player)).context("give --player")?;
        let player = choose(&recording, wanted, &span)?;
        let span = overlap(&span, &player.span);
        let [from, to] = [span.start(), span.end()].map(|time| clock::seconds_into(&recording, *time));

        let extension = format!("dm_{}", recording.protocol);
        let name = format!("{}-{}-{from:.0}", name_part(&recording.map), name_part(&player.name));
        let path = self.output.clone().unwrap_or_else(|| unused_name(&name, &extension));
        // This also keeps swapped arguments from destroying a recording.
        let is_demo = path.extension().is_some_and(|it| it.to_string_lossy().starts_with("dm_"));
        ensure!(is_demo, "{} must end in .{extension} for the client to play it", path.display());
        let demo = recording.cut(player.slot, span)?;
        std::fs::write(&path, demo).with_context(|| format!("cannot write {}", path.display()))?;

        let what = clip.map_or(String::new(), |clip| format!(" ({})", clip.what));
        let text = format!(
            "{}, {} to {}{what}: {}\nPut it in the game's demos folder, and type: demo {}",
            player.name,
            clock::show(from),
            clock::show(to),
            path.display(),
            path.file_name().unwrap_or_default().display()
        );
        let json = json!({
            "demo": path.to_string_lossy(), "player": player.name, "slot": player.slot,
            "from_seconds": from, "to_seconds": to,
        });
        Ok(ToolOutput { text, json, passed: true })
    }
}
