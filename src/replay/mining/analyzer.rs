//! Scans one replay, and adds what happened in it to the statistics.

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::PlayerLabels;
use super::stats::{
    Heatmap, Highlight, PhaseStats, PlayerStats, Quit, ReplayMoment, Stuck, WeaponAccuracy, entry_named,
};
use crate::frame::{Activity, Life, PlayerId};
use crate::math::{Millis, Vec3};
use crate::replay::format::about::About;
use crate::replay::format::event::{BY_WEAPON, ReplayEvent, ReplayEventKind};
use crate::replay::format::quantize::quantize;
use crate::replay::format::schema::Phase;
use crate::replay::play::file::Replay;
use crate::replay::play::frame::Frame;
use crate::replay::play::objective_events::ObjectiveTracker;
use crate::rules::MAX_WEAPONS;

/// Kills at most this far apart make a multi-kill.
const MULTI_KILL_MS: Millis = 3000;
/// A missile that explodes within this many units of a player is a direct hit.
const DIRECT_HIT_RADIUS: f32 = 48.0;
/// A player is in mid-air after this long off the ground.
const MID_AIR_MS: Millis = 400;
/// A bot that stays within this many units of one spot for [`STUCK_MS`] is stuck, unless it is waiting on purpose.
const STUCK_RADIUS: f32 = 64.0;
const STUCK_MS: Millis = 10_000;
const WAITING: [Activity; 6] = [
    Activity::Patrolling,
    Activity::Pursuing,
    Activity::Arrived,
    Activity::Ambushing,
    Activity::Obeying,
    Activity::Defending,
];
/// A longer time between two frames is a jump in the host's clock, in which nothing was played.
const CLOCK_JUMP_MS: Millis = 2000;
/// A capture's highlight starts at the take, or at most this long before the capture.
const MAX_CAPTURE_MS: Millis = 30_000;
/// How often positions are sampled, for traffic and for stuck bots.
const SAMPLE_MS: Millis = 200;
/// Only this many of one player's shots and explosions in a frame are searched for the cause of damage.
const MAX_SHOTS: usize = 64;
/// The most items whose respawn time is remembered at once.
const MAX_RESPAWNED_ITEMS: usize = 1 << 16;

/// What is tracked about one player from frame to frame.
#[derive(Clone, Copy, Default)]
struct PlayerTracker {
    bot: bool,
    /// Deaths since the player's last kill.
    death_streak: u32,
    grounded_at: Millis,
    /// The kills in the current multi-kill.
    multi_kills: u32,
    first_kill_at: Millis,
    last_kill: (Millis, Vec3),
    /// When the player took what it is carrying.
    took_at: Option<Millis>,
    /// Where a bot has been lingering, since when, and until when.
    lingering: Option<(Vec3, Millis, Millis)>,
}

/// Analyses one unbroken phase of one replay.
struct Analyzer<'a> {
    file: &'a str,
    about: &'a About,
    start: Millis,
    sampled_at: Millis,
    trackers: Vec<PlayerTracker>,
    labels: PlayerLabels,
    weapons: [WeaponAccuracy; MAX_WEAPONS],
    respawned_at: FxHashMap<(u16, [i32; 3]), Millis>,
    /// This frame's shots and explosions, as the player and the index among the frame's events, sorted by player.
    shots: Vec<(Option<PlayerId>, usize)>,
    /// Each attacker and weapon that has already scored a hit in this frame.
    scored_hits: FxHashSet<(PlayerId, u16)>,
}

/// Adds a replay to `phases`: the statistics for the match, then those for the warm-up.
pub fn analyze(file: &str, replay: &Replay, mut phases: [&mut PhaseStats; 2]) {
    let fresh = |now| Analyzer {
        file,
        about: replay.about(),
        start: replay.span().0,
        sampled_at: now,
        trackers: Vec::new(),
        labels: PlayerLabels::default(),
        weapons: Default::default(),
        respawned_at: FxHashMap::default(),
        shots: Vec::new(),
        scored_hits: FxHashSet::default(),
    };
    let mut decoder = replay.decoder();
    let mut analyzer = fresh(replay.span().0);
    let mut phase = Phase::Over;
    let mut objectives = ObjectiveTracker::default();
    while let Some(frame) = decoder.advance() {
        let objective_events = objectives.events(frame);
        if frame.phase() != phase {
            let ended = std::mem::replace(&mut analyzer, fresh(frame.time));
            if let Some(stats) = phases.get_mut(phase as usize) {
                ended.finish(frame, stats);
            }
            phase = frame.phase();
        }
        if let Some(stats) = phases.get_mut(phase as usize) {
            analyzer.frame(frame, objective_events, stats);
        }
    }
    if let Some(stats) = phases.get_mut(phase as usize) {
        analyzer.finish(decoder.frame(), stats);
    }
}

fn seconds(span: Millis) -> f64 {
    span as f64 / 1000.0
}

/// The attacker, unless that is the level or the victim itself.
fn attacker(event: &ReplayEvent) -> Option<PlayerId> {
    event.other.filter(|other| Some(*other) != event.player)
}

impl Analyzer<'_> {
    fn tracker(&mut self, player: PlayerId) -> &mut PlayerTracker {
        if self.trackers.len() <= usize::from(player) {
            self.trackers.resize(usize::from(player) + 1, PlayerTracker::default());
        }
        &mut self.trackers[usize::from(player)]
    }

    fn player_stats<'s>(&mut self, frame: &Frame, player: PlayerId, stats: &'s mut PhaseStats) -> &'s mut PlayerStats {
        stats.players.entry(self.labels.of(frame, player)).or_default()
    }

    fn at(&mut self, frame: &Frame, player: PlayerId, (time, position): (Millis, Vec3)) -> ReplayMoment {
        ReplayMoment {
            file: self.file.into(),
            map: self.about.map_name().into(),
            at_seconds: seconds(time - self.start),
            player: self.labels.of(frame, player),
            slot: player,
            position: self.about.host_position(position),
        }
    }

    fn frame(&mut self, frame: &Frame, objective_events: &[ReplayEvent], stats: &mut PhaseStats) {
        let elapsed = frame.elapsed.filter(|elapsed| *elapsed <= CLOCK_JUMP_MS);
        stats.seconds += seconds(elapsed.unwrap_or(0));
        if elapsed.is_none() {
            self.respawned_at.clear();
        }
        objective_events.iter().for_each(|event| self.objective(frame, event, stats));
        self.gather_shots(frame);
        for event in &frame.events {
            stats.prune();
            match (event.kind, event.player) {
                (ReplayEventKind::FIRE, _) => self.weapons[usize::from(event.thing) % MAX_WEAPONS].shots += 1,
                (ReplayEventKind::DAMAGE, Some(victim)) => self.damage(frame, event, victim, stats),
                (ReplayEventKind::DEATH, _) => self.death(frame, event, stats),
                (ReplayEventKind::PICKUP, Some(taker)) => self.pickup(frame, event, taker, stats),
                (ReplayEventKind::ITEM_RESPAWN, _) if self.respawned_at.len() < MAX_RESPAWNED_ITEMS => {
                    self.respawned_at.insert((event.thing, quantize(event.position)), frame.time);
                }
                (ReplayEventKind::SCORE, Some(scorer)) => self.score(frame, event, scorer, stats),
                (ReplayEventKind::LEAVE, Some(player)) => self.leave(frame, event, player, stats),
                _ => {}
            }
        }
        for player in frame.players() {
            if player.body.grounded() || player.life != Life::Alive || elapsed.is_none() {
                self.tracker(player.id).grounded_at = frame.time;
            }
        }
        if elapsed.is_none() {
            self.sampled_at = frame.time;
            self.end_all_lingering(frame, stats);
        } else if frame.time - self.sampled_at >= SAMPLE_MS {
            self.sample_positions(frame, stats);
        }
    }

    fn objective(&mut self, frame: &Frame, event: &ReplayEvent, stats: &mut PhaseStats) {
        let Some(player) = event.player else { return };
        match event.kind {
            ReplayEventKind::TAKE => {
                self.player_stats(frame, player, stats).takes += 1;
                self.tracker(player).took_at = Some(frame.time);
            }
            ReplayEventKind::RETURN => self.player_stats(frame, player, stats).returns += 1,
            _ => self.tracker(player).took_at = None,
        }
    }

    fn score(&mut self, frame: &Frame, event: &ReplayEvent, scorer: PlayerId, stats: &mut PhaseStats) {
        self.player_stats(frame, scorer, stats).scores += 1;
        let began = self.tracker(scorer).took_at.take().unwrap_or(frame.time).max(frame.time - MAX_CAPTURE_MS);
        let at = self.at(frame, scorer, (frame.time, event.position));
        let from_seconds = seconds(began - self.start);
        highlight(
            stats,
            Highlight { at, from_seconds, kind: "capture", what: "scored an objective".into(), merit: 3.0 },
        );
    }

    fn gather_shots(&mut self, frame: &Frame) {
        self.shots.clear();
        self.scored_hits.clear();
        let is_shot = |(_, event): &(usize, &ReplayEvent)| {
            matches!(event.kind, ReplayEventKind::FIRE | ReplayEventKind::EXPLOSION)
        };
        self.shots.extend(frame.events.iter().enumerate().filter(is_shot).map(|(at, event)| (event.player, at)));
        self.shots.sort_unstable();
    }

    /// Games do not report which weapon dealt damage, so it is inferred from what the attacker fired: a missile that
    /// exploded near the victim, or else a hitscan shot. An explosion comes with its distance from the victim.
    fn weapon_of(&self, frame: &Frame, damage: &ReplayEvent) -> Option<(u16, Option<f32>)> {
        let shots = &self.shots[self.shots.partition_point(|(player, _)| *player < damage.other)..];
        let shots = || shots.iter().take(MAX_SHOTS).take_while(|(player, _)| *player == damage.other);
        let own = |kind| shots().map(|(_, at)| &frame.events[*at]).filter(move |event| event.kind == kind);
        let weapon = |event: &ReplayEvent| self.about.weapons.get(usize::from(event.thing));
        let explosions =
            own(ReplayEventKind::EXPLOSION).map(|explosion| (explosion, explosion.position.distance(damage.position)));
        let (explosion, distance) = explosions.min_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        let reach = explosion.and_then(weapon).map_or(0.0, |weapon| weapon.splash_radius) + 2.0 * DIRECT_HIT_RADIUS;
        let shot = || own(ReplayEventKind::FIRE).find(|shot| weapon(shot).is_none_or(|weapon| weapon.beam > 0.0));
        let explosion = explosion.filter(|_| distance < Some(reach)).map(|explosion| (explosion.thing, distance));
        explosion.or_else(|| Some((shot()?.thing, None)))
    }

    fn damage(&mut self, frame: &Frame, event: &ReplayEvent, victim: PlayerId, stats: &mut PhaseStats) {
        let Some((attacker, (weapon, explosion))) = attacker(event).zip(self.weapon_of(frame, event)) else { return };
        let first = self.scored_hits.insert((attacker, weapon));
        let accuracy = &mut self.weapons[usize::from(weapon) % MAX_WEAPONS];
        accuracy.hits += u64::from(first);
        accuracy.damage += u64::from(event.amount.max(0).unsigned_abs());

        let airborne = frame.time - self.tracker(victim).grounded_at;
        let is_heavy =
            self.about.weapons.get(usize::from(weapon)).is_some_and(|it| it.splash_radius >= DIRECT_HIT_RADIUS);
        if is_heavy && airborne >= MID_AIR_MS && explosion.is_some_and(|distance| distance <= DIRECT_HIT_RADIUS) {
            let what = format!("hit {} in mid-air ({})", self.labels.of(frame, victim), self.about.weapon_name(weapon));
            let at = self.at(frame, attacker, (frame.time, event.position));
            let merit = seconds(airborne).min(2.0) as f32;
            highlight(
                stats,
                Highlight { from_seconds: at.at_seconds, at, kind: "mid_air", what, merit: 2.0 + merit / 2.0 },
            );
        }
    }

    fn death(&mut self, frame: &Frame, event: &ReplayEvent, stats: &mut PhaseStats) {
        let guess = || self.weapon_of(frame, event).filter(|_| event.amount == 0 && event.other.is_some());
        let weapon = if event.amount == BY_WEAPON { Some(event.thing) } else { guess().map(|guess| guess.0) };
        let cause = weapon.map(|weapon| self.about.weapon_name(weapon)).or(self.about.detail(event));
        stats.deaths += 1;
        *entry_named(&mut stats.causes, &cause.unwrap_or_default()) += 1;
        let heat = entry_named(&mut stats.heatmaps, self.about.map_name());
        Heatmap::add(&mut heat.deaths, event.position, 1);
        if let Some(victim) = event.player {
            heat.remember_death(event.position, || self.at(frame, victim, (frame.time, event.position)));
            self.player_stats(frame, victim, stats).deaths += 1;
            self.tracker(victim).death_streak += 1;
        }
        let Some(killer) = attacker(event) else { return };
        if frame.is_team_kill(event) {
            self.player_stats(frame, killer, stats).team_kills += 1;
            return;
        }
        self.player_stats(frame, killer, stats).kills += 1;
        weapon.into_iter().for_each(|weapon| self.weapons[usize::from(weapon) % MAX_WEAPONS].kills += 1);
        if frame.time - self.tracker(killer).last_kill.0 > MULTI_KILL_MS {
            self.end_multi_kill(frame, killer, stats);
        }
        let tracker = self.tracker(killer);
        tracker.death_streak = 0;
        if tracker.multi_kills == 0 {
            tracker.first_kill_at = frame.time;
        }
        tracker.multi_kills += 1;
        tracker.last_kill = (frame.time, event.position);
    }

    fn pickup(&mut self, frame: &Frame, event: &ReplayEvent, taker: PlayerId, stats: &mut PhaseStats) {
        let item = entry_named(&mut stats.items, &self.about.item_name(event.thing));
        let team = frame.player(taker).map(|it| it.team);
        item.pickups += 1;
        *entry_named(&mut item.by_player, &self.labels.of(frame, taker)) += 1;
        item.by_red += u64::from(team == Some(1));
        item.by_blue += u64::from(team == Some(2));
        if let Some(since) = self.respawned_at.remove(&(event.thing, quantize(event.position))) {
            item.timed_pickups += 1;
            item.waited_seconds += seconds(frame.time - since);
        }
    }

    fn leave(&mut self, frame: &Frame, event: &ReplayEvent, player: PlayerId, stats: &mut PhaseStats) {
        self.end_multi_kill(frame, player, stats);
        self.end_lingering(frame, player, stats);
        let PlayerTracker { death_streak: streak, bot, .. } = std::mem::take(self.tracker(player));
        *stats.quits_by_streak.entry(streak).or_default() += 1;
        stats.quits.push(Quit { at: self.at(frame, player, (frame.time, event.position)), streak, bot });
        self.labels.forget(player);
    }

    fn sample_positions(&mut self, frame: &Frame, stats: &mut PhaseStats) {
        let span = frame.time - std::mem::replace(&mut self.sampled_at, frame.time);
        let traffic = &mut entry_named(&mut stats.heatmaps, self.about.map_name()).traffic_ms;
        for player in frame.players().filter(|player| player.life == Life::Alive) {
            Heatmap::add(traffic, player.body.origin, span as u64);
        }
        for player in frame.players() {
            let id = player.id;
            let origin = player.body.origin;
            let bot = frame.is_bot(&player);
            let is_waiting =
                frame.goal(id).is_some_and(|goal| WAITING.iter().any(|waiting| *waiting as u32 == goal.activity));
            let could_be_stuck = bot && player.life == Life::Alive && !is_waiting;
            stats.player_seconds += if player.life == Life::Absent { 0.0 } else { seconds(span) };
            self.tracker(id).bot = bot;
            match &mut self.tracker(id).lingering {
                Some((spot, _, until)) if could_be_stuck && spot.distance(origin) <= STUCK_RADIUS => {
                    *until = frame.time
                }
                _ => {
                    self.end_lingering(frame, id, stats);
                    self.tracker(id).lingering = could_be_stuck.then_some((origin, frame.time, frame.time));
                }
            }
        }
    }

    fn end_multi_kill(&mut self, frame: &Frame, player: PlayerId, stats: &mut PhaseStats) {
        let kills = std::mem::take(&mut self.tracker(player).multi_kills);
        let last = self.tracker(player).last_kill;
        if kills >= 2 {
            let at = self.at(frame, player, last);
            let what = format!("{kills} kills in quick succession");
            let from_seconds = seconds(self.tracker(player).first_kill_at - self.start);
            highlight(stats, Highlight { at, from_seconds, kind: "multi_kill", what, merit: kills as f32 });
        }
    }

    fn end_lingering(&mut self, frame: &Frame, player: PlayerId, stats: &mut PhaseStats) {
        if let Some((spot, since, until)) = self.tracker(player).lingering.take().filter(|it| it.2 - it.1 >= STUCK_MS) {
            stats.stuck_seconds += seconds(until - since);
            stats.times_stuck += 1;
            stats.stuck.push(Stuck { at: self.at(frame, player, (since, spot)), seconds: seconds(until - since) });
        }
    }

    fn end_all_lingering(&mut self, frame: &Frame, stats: &mut PhaseStats) {
        (0..self.trackers.len()).for_each(|player| self.end_lingering(frame, player as PlayerId, stats));
    }

    fn finish(mut self, frame: &Frame, stats: &mut PhaseStats) {
        self.end_all_lingering(frame, stats);
        (0..self.trackers.len()).for_each(|player| self.end_multi_kill(frame, player as PlayerId, stats));
        for (weapon, found) in (0..).zip(self.weapons).filter(|(_, found)| found.shots + found.hits + found.kills > 0) {
            let sum = entry_named(&mut stats.weapons, &self.about.weapon_name(weapon));
            sum.shots += found.shots;
            sum.hits += found.hits;
            sum.damage += found.damage;
            sum.kills += found.kills;
        }
        stats.rank();
    }
}

fn highlight(stats: &mut PhaseStats, highlight: Highlight) {
    *stats.highlights_by_kind.entry(highlight.kind).or_default() += 1;
    stats.highlights.push(highlight);
}
