//! What the viewer needs to know of the whole match at once: its feed, the curves of its graph, and its result.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::frame::{Life, PlayerId};
use crate::math::Millis;
use crate::replay::format::about::About;
use crate::replay::format::event::{ReplayEvent, ReplayEventKind};
use crate::replay::format::schema::Phase;
use crate::replay::play::file::Replay;
use crate::replay::play::frame::Frame;
use crate::replay::play::objective_events::ObjectiveTracker;

/// The most events (deaths, scores, chat and so on) that the page lists, and the most pickups.
const MAX_STORIES: usize = 100_000;
/// The most characters shown of each.
const MAX_STORY_CHARS: usize = 512;
const GRAPH_SAMPLES: Millis = 1200;
const MIN_SAMPLE_MS: Millis = 250;
/// The most players in each sample.
const MAX_GRAPHED_PLAYERS: usize = 128;
/// The kinds of item whose control is graphed, from the most contested.
const CONTESTED: [&str; 4] = ["powerup", "armor", "health", "weapon"];
const MAX_GRAPHED_ITEMS: usize = 5;
/// A host may give the teams' last scores this long after the end.
const SETTLING_MS: Millis = 2000;
/// The most results, and the most names that a link can find.
const MAX_LISTED: usize = 4096;

const TOLD: [ReplayEventKind; 10] = [
    ReplayEventKind::DEATH,
    ReplayEventKind::SCORE,
    ReplayEventKind::CHAT,
    ReplayEventKind::TEAM_CHAT,
    ReplayEventKind::HOST,
    ReplayEventKind::PHASE,
    ReplayEventKind::JOIN,
    ReplayEventKind::TAKE,
    ReplayEventKind::DROP,
    ReplayEventKind::RETURN,
];

#[derive(Serialize)]
struct Story {
    time: Millis,
    kind: &'static str,
    /// -1 for nobody.
    player: i32,
    other: i32,
    /// The killer's, or else the player's.
    team: u32,
    team_kill: bool,
    text: String,
}

#[derive(Serialize)]
struct GraphSample {
    time: Millis,
    teams: [i32; 2],
    /// The id, team, score, health and armour of each who plays.
    players: Vec<[i32; 5]>,
}

#[derive(Default, Serialize)]
struct ItemLane {
    name: String,
    /// When each was taken, by whom, and for which team.
    pickups: Vec<(Millis, PlayerId, u32)>,
    /// The most health and armour that anyone gained in a frame in which they took one.
    #[serde(skip)]
    gain: i32,
}

#[derive(Serialize)]
struct FinalScore {
    id: PlayerId,
    name: String,
    team: u32,
    score: i32,
}

/// Kept apart from the frames, since a game may clear its scores as soon as the match is over.
#[derive(Serialize)]
struct MatchResult {
    time: Millis,
    teams: [i32; 2],
    players: Vec<FinalScore>,
}

#[derive(Default, Serialize)]
pub struct MatchTimeline {
    results: Vec<MatchResult>,
    /// Each name, and the first slot that had it.
    roster: BTreeMap<String, PlayerId>,
    stories: Vec<Story>,
    samples: Vec<GraphSample>,
    items: Vec<ItemLane>,
}

fn team_of(frame: &Frame, player: Option<PlayerId>) -> u32 {
    player.and_then(|id| frame.player(id)).map_or(0, |player| player.team)
}

fn story(about: &About, frame: &Frame, event: &ReplayEvent) -> Story {
    Story {
        time: event.time,
        kind: event.kind.name(),
        player: event.player.map_or(-1, i32::from),
        other: event.other.map_or(-1, i32::from),
        team: team_of(frame, event.other.or(event.player)),
        team_kill: frame.is_team_kill(event),
        text: format!("{:.MAX_STORY_CHARS$}", about.detail(event).unwrap_or(event.text.clone())),
    }
}

fn sample(frame: &Frame) -> GraphSample {
    // In a game of rounds the dead are absent, and still have a team or a score.
    let playing = frame.players().filter(|it| it.life != Life::Absent || it.team != 0 || it.score != 0);
    let playing = playing.take(MAX_GRAPHED_PLAYERS);
    let players = playing.map(|it| {
        let [health, armor] = if it.life == Life::Alive { [it.health, it.armor] } else { [0; 2] };
        [it.id.into(), it.team as i32, it.score, health, armor]
    });
    GraphSample { time: frame.time, teams: frame.team_scores(), players: players.collect() }
}

/// `frame` is the first after the match, and `before` the last of it.
fn result(frame: &Frame, before: &GraphSample) -> MatchResult {
    let is_cleared = frame.players().all(|player| player.score == 0);
    let players = before.players.iter().map(|&[id, team, score, ..]| {
        let id = id as PlayerId;
        let score = frame.player(id).filter(|_| !is_cleared).map_or(score, |player| player.score);
        FinalScore { id, name: frame.name(id).into(), team: team as u32, score }
    });
    MatchResult { time: frame.time, teams: before.teams, players: players.collect() }
}

fn gain(frame: &Frame, before: Option<&GraphSample>, taker: PlayerId) -> Option<i32> {
    let [.., health, armor] = before?.players.iter().find(|it| it[0] == i32::from(taker) && it[3] > 0)?;
    let player = frame.player(taker)?;
    Some(player.health.saturating_add(player.armor).saturating_sub(health.saturating_add(*armor)))
}

/// The items that are worth fighting over: not armour or health that gives under half of what the best does.
fn contested(about: &About, lanes: BTreeMap<u16, ItemLane>) -> Vec<ItemLane> {
    let category = |item: u16| about.items.get(usize::from(item)).map_or("", |it| it.category.as_str());
    let heals = |item: u16| ["armor", "health"].contains(&category(item));
    let best = lanes.iter().filter(|(item, _)| heals(**item)).map(|(_, lane)| lane.gain).max().unwrap_or(0);
    let ranked = lanes.into_iter().filter(|(item, lane)| !heals(*item) || lane.gain >= best / 2);
    let ranked = ranked.filter_map(|(item, lane)| {
        let rank = CONTESTED.iter().position(|it| *it == category(item))?;
        let worth = if heals(item) { lane.gain as usize } else { lane.pickups.len() };
        Some(((rank, Reverse(worth)), ItemLane { name: about.item_name(item).into(), ..lane }))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|(order, _)| *order);
    ranked.into_iter().take(MAX_GRAPHED_ITEMS).map(|(_, lane)| lane).collect()
}

impl MatchTimeline {
    /// For each frame after the match. The first of them comes with the match's last sample.
    fn conclude(&mut self, frame: &Frame, last: Option<GraphSample>) {
        if let Some(last) = last.filter(|_| self.results.len() < MAX_LISTED) {
            // The point that ends a match first shows in the frame after it.
            let result = result(frame, &last);
            let scored = last.players.iter().zip(&result.players);
            let players = scored.map(|(&[id, team, _, health, armor], it)| [id, team, it.score, health, armor]);
            self.samples.push(GraphSample { time: frame.time, teams: last.teams, players: players.collect() });
            self.results.push(result);
        }
        let settling = self.results.last_mut().filter(|result| frame.time - result.time <= SETTLING_MS);
        if let Some((result, sample)) = settling.zip(self.samples.last_mut()).filter(|_| frame.team_scores() != [0; 2])
        {
            result.teams = frame.team_scores();
            sample.teams = result.teams;
        }
    }

    pub fn of(replay: &Replay) -> Self {
        let about = replay.about();
        let (first, last) = replay.span();
        let interval = ((last - first) / GRAPH_SAMPLES).max(MIN_SAMPLE_MS);
        let mut timeline = Self::default();
        let mut lanes = BTreeMap::<u16, ItemLane>::new();
        let mut pickups = 0;
        let mut objectives = ObjectiveTracker::default();
        let mut decoder = replay.decoder();
        let mut latest = None;
        while let Some(frame) = decoder.advance() {
            for event in frame.events.iter().chain(objectives.events(frame)) {
                if TOLD.contains(&event.kind) && timeline.stories.len() < MAX_STORIES {
                    timeline.stories.push(story(about, frame, event));
                } else if let (ReplayEventKind::PICKUP, Some(taker), ..MAX_STORIES) =
                    (event.kind, event.player, pickups)
                {
                    let lane = lanes.entry(event.thing).or_default();
                    lane.pickups.push((event.time, taker, team_of(frame, event.player)));
                    lane.gain = lane.gain.max(gain(frame, latest.as_ref(), taker).unwrap_or(0));
                    pickups += 1;
                }
            }
            if frame.phase() == Phase::Over {
                timeline.conclude(frame, latest.take());
                continue;
            }
            latest = Some(sample(frame));
            if timeline.samples.last().is_none_or(|it| frame.time - it.time >= interval) {
                timeline.samples.push(sample(frame));
                for player in frame.players().take(MAX_LISTED.saturating_sub(timeline.roster.len())) {
                    timeline.roster.entry(frame.name(player.id).into()).or_insert(player.id);
                }
            }
        }
        timeline.items = contested(about, lanes);
        timeline
    }
}
