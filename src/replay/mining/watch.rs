//! Goes through one replay, and adds what it shows to the tallies.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tally::{Accuracy, Heat, Highlight, Quit, Stuck, Tally, Where, named};
use crate::frame::{Activity, Life, PlayerId};
use crate::math::{Millis, Vec3};
use crate::replay::event::BY_WEAPON;
use crate::replay::{About, Event, Frame, Kind, Phase, Replay, schema};
use crate::rules::MAX_WEAPONS;

/// Kills no further apart make a multi-kill.
const MULTI_KILL_MS: Millis = 3000;
/// A missile that bursts this near a body has struck it, and a body is in mid-air after this long off the ground.
const DIRECT_HIT: f32 = 48.0;
const MID_AIR_MS: Millis = 400;
/// A bot that stays this near one spot for this long is stuck, unless it means to.
const STUCK_REACH: f32 = 64.0;
const STUCK_MS: Millis = 10_000;
const WAITING: [Activity; 4] = [Activity::Arrived, Activity::Ambushing, Activity::Obeying, Activity::Defending];
/// How often places are looked at, for traffic and for stuck bots.
const LOOK_MS: Millis = 200;
/// Of one player's shots and bursts in one frame, so many can explain damage.
const MOST_SHOTS: usize = 64;
/// Items whose respawn is remembered at once.
const MOST_WAITING: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Trail {
    bot: bool,
    losses: u32,
    grounded_at: Millis,
    /// The kills so far in a quick run, and the last of them.
    run: u32,
    last_kill: (Millis, Vec3),
    /// Where a bot has been lingering, since when, and until when.
    lingering: Option<(Vec3, Millis, Millis)>,
}

struct Watch<'a> {
    file: &'a str,
    about: &'a About,
    start: Millis,
    looked_at: Millis,
    trails: Vec<Trail>,
    weapons: [Accuracy; MAX_WEAPONS],
    respawned_at: FxHashMap<(u16, [i32; 3]), Millis>,
    /// Of this frame: its shots and bursts, as places among its events and by player; and who has hit with what.
    shots: Vec<(Option<PlayerId>, usize)>,
    struck: FxHashSet<(PlayerId, u16)>,
}

/// `tallies` are the match's and the warm-up's.
pub fn watch(file: &str, replay: &Replay, mut tallies: [&mut Tally; 2]) {
    let fresh = |now| Watch {
        file,
        about: replay.about(),
        start: replay.span().0,
        looked_at: now,
        trails: Vec::new(),
        weapons: Default::default(),
        respawned_at: FxHashMap::default(),
        shots: Vec::new(),
        struck: FxHashSet::default(),
    };
    let (mut reel, mut watch, mut phase) = (replay.reel(), fresh(replay.span().0), Phase::Over);
    while let Some(frame) = reel.advance() {
        if frame.phase() != phase {
            let ended = std::mem::replace(&mut watch, fresh(frame.time));
            if let Some(tally) = tallies.get_mut(phase as usize) {
                ended.finish(frame, tally);
            }
            phase = frame.phase();
        }
        if let Some(tally) = tallies.get_mut(phase as usize) {
            watch.frame(frame, tally);
        }
    }
    if let Some(tally) = tallies.get_mut(phase as usize) {
        watch.finish(reel.frame(), tally);
    }
}

fn seconds(span: Millis) -> f64 {
    span as f64 / 1000.0
}

/// The attacker, unless that is the level or the victim itself.
fn attacker(event: &Event) -> Option<PlayerId> {
    event.other.filter(|other| Some(*other) != event.player)
}

impl Watch<'_> {
    fn trail(&mut self, player: PlayerId) -> &mut Trail {
        if self.trails.len() <= usize::from(player) {
            self.trails.resize(usize::from(player) + 1, Trail::default());
        }
        &mut self.trails[usize::from(player)]
    }

    fn at(&self, frame: &Frame, player: PlayerId, (time, position): (Millis, Vec3)) -> Where {
        Where {
            file: self.file.into(),
            map: self.about.map_name().into(),
            at_seconds: seconds(time - self.start),
            player: frame.name(player).into(),
            position: self.about.host_position(position),
        }
    }

    fn frame(&mut self, frame: &Frame, tally: &mut Tally) {
        tally.seconds += seconds(frame.elapsed.unwrap_or(0));
        self.gather_shots(frame);
        for event in &frame.events {
            tally.prune();
            match (event.kind, event.player) {
                (Kind::FIRE, _) => self.weapons[usize::from(event.thing) % MAX_WEAPONS].shots += 1,
                (Kind::DAMAGE, Some(victim)) => self.damage(frame, event, victim, tally),
                (Kind::DEATH, _) => self.death(frame, event, tally),
                (Kind::PICKUP, Some(taker)) => self.pickup(frame, event, taker, tally),
                (Kind::ITEM_RESPAWN, _) if self.respawned_at.len() < MOST_WAITING => {
                    self.respawned_at.insert((event.thing, schema::fine(event.position)), frame.time);
                }
                (Kind::SCORE, Some(scorer)) => {
                    named(&mut tally.players, &frame.name(scorer)).scores += 1;
                    let at = self.at(frame, scorer, (frame.time, event.position));
                    highlight(tally, Highlight { at, kind: "capture", what: "scored an objective".into(), merit: 3.0 });
                }
                (Kind::LEAVE, Some(player)) => self.leave(frame, event, player, tally),
                _ => {}
            }
        }
        for player in frame.players() {
            if player.body.grounded() || player.life != Life::Alive || frame.elapsed.is_none() {
                self.trail(player.id).grounded_at = frame.time;
            }
        }
        if frame.elapsed.is_none() {
            self.looked_at = frame.time;
            self.end_all_lingering(frame, tally);
        } else if frame.time - self.looked_at >= LOOK_MS {
            self.look(frame, tally);
        }
    }

    fn gather_shots(&mut self, frame: &Frame) {
        self.shots.clear();
        self.struck.clear();
        let is_shot = |(_, event): &(usize, &Event)| matches!(event.kind, Kind::FIRE | Kind::EXPLOSION);
        self.shots.extend(frame.events.iter().enumerate().filter(is_shot).map(|(at, event)| (event.player, at)));
        self.shots.sort_unstable();
    }

    /// Games do not say what dealt some damage, so it is put down to what the attacker fired: a missile that burst
    /// near the victim, or else a shot that hits at once. A burst comes with its distance.
    fn weapon_of(&self, frame: &Frame, blow: &Event) -> Option<(u16, Option<f32>)> {
        let shots = &self.shots[self.shots.partition_point(|(player, _)| *player < blow.other)..];
        let shots = || shots.iter().take(MOST_SHOTS).take_while(|(player, _)| *player == blow.other);
        let own = |kind| shots().map(|(_, at)| &frame.events[*at]).filter(move |event| event.kind == kind);
        let weapon = |event: &Event| self.about.weapons.get(usize::from(event.thing));
        let bursts = own(Kind::EXPLOSION).map(|burst| (burst, burst.position.distance(blow.position)));
        let (burst, distance) = bursts.min_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        let reach = burst.and_then(weapon).map_or(0.0, |weapon| weapon.splash_radius) + 2.0 * DIRECT_HIT;
        let shot = || own(Kind::FIRE).find(|shot| weapon(shot).is_none_or(|weapon| weapon.beam > 0.0));
        let burst = burst.filter(|_| distance < Some(reach)).map(|burst| (burst.thing, distance));
        burst.or_else(|| Some((shot()?.thing, None)))
    }

    fn damage(&mut self, frame: &Frame, event: &Event, victim: PlayerId, tally: &mut Tally) {
        let Some((attacker, (weapon, burst))) = attacker(event).zip(self.weapon_of(frame, event)) else { return };
        let first = self.struck.insert((attacker, weapon));
        let accuracy = &mut self.weapons[usize::from(weapon) % MAX_WEAPONS];
        accuracy.hits += u64::from(first);
        accuracy.damage += u64::from(event.amount.max(0).unsigned_abs());

        let aloft = frame.time - self.trail(victim).grounded_at;
        let is_heavy = self.about.weapons.get(usize::from(weapon)).is_some_and(|it| it.splash_radius >= DIRECT_HIT);
        if is_heavy && aloft >= MID_AIR_MS && burst.is_some_and(|distance| distance <= DIRECT_HIT) {
            let what = format!("hit {} in mid-air ({})", frame.name(victim), self.about.weapon_name(weapon));
            let (at, merit) = (self.at(frame, attacker, (frame.time, event.position)), seconds(aloft).min(2.0) as f32);
            highlight(tally, Highlight { at, kind: "mid_air", what, merit: 2.0 + merit / 2.0 });
        }
    }

    fn death(&mut self, frame: &Frame, event: &Event, tally: &mut Tally) {
        let guess = || self.weapon_of(frame, event).filter(|_| event.amount == 0 && event.other.is_some());
        let weapon = if event.amount == BY_WEAPON { Some(event.thing) } else { guess().map(|guess| guess.0) };
        let cause = weapon.map(|weapon| self.about.weapon_name(weapon)).or(self.about.detail(event));
        tally.deaths += 1;
        *named(&mut tally.causes, &cause.unwrap_or_default()) += 1;
        Heat::add(&mut named(&mut tally.heatmaps, self.about.map_name()).deaths, event.position, 1);
        if let Some(victim) = event.player {
            named(&mut tally.players, &frame.name(victim)).deaths += 1;
            self.trail(victim).losses += 1;
        }
        let Some(killer) = attacker(event) else { return };
        named(&mut tally.players, &frame.name(killer)).kills += 1;
        weapon.into_iter().for_each(|weapon| self.weapons[usize::from(weapon) % MAX_WEAPONS].kills += 1);
        if frame.time - self.trail(killer).last_kill.0 > MULTI_KILL_MS {
            self.end_run(frame, killer, tally);
        }
        let trail = self.trail(killer);
        (trail.losses, trail.run, trail.last_kill) = (0, trail.run + 1, (frame.time, event.position));
    }

    fn pickup(&mut self, frame: &Frame, event: &Event, taker: PlayerId, tally: &mut Tally) {
        let (item, team) =
            (named(&mut tally.items, &self.about.item_name(event.thing)), frame.player(taker).map(|it| it.team));
        item.pickups += 1;
        *named(&mut item.by_player, &frame.name(taker)) += 1;
        item.by_red += u64::from(team == Some(1));
        item.by_blue += u64::from(team == Some(2));
        if let Some(since) = self.respawned_at.remove(&(event.thing, schema::fine(event.position))) {
            item.timed_pickups += 1;
            item.waited_seconds += seconds(frame.time - since);
        }
    }

    fn leave(&mut self, frame: &Frame, event: &Event, player: PlayerId, tally: &mut Tally) {
        self.end_run(frame, player, tally);
        self.end_lingering(frame, player, tally);
        let Trail { losses: streak, bot, .. } = std::mem::take(self.trail(player));
        *tally.quits_by_streak.entry(streak).or_default() += 1;
        tally.quits.push(Quit { at: self.at(frame, player, (frame.time, event.position)), streak, bot });
    }

    fn look(&mut self, frame: &Frame, tally: &mut Tally) {
        let span = frame.time - std::mem::replace(&mut self.looked_at, frame.time);
        let traffic = &mut named(&mut tally.heatmaps, self.about.map_name()).traffic_ms;
        for player in frame.players().filter(|player| player.life == Life::Alive) {
            Heat::add(traffic, player.body.origin, span as u64);
        }
        for player in frame.players() {
            let (id, origin, bot) = (player.id, player.body.origin, frame.is_bot(&player));
            let means_to =
                frame.goal(id).is_some_and(|goal| WAITING.iter().any(|waiting| *waiting as u32 == goal.activity));
            let watched = bot && player.life == Life::Alive && !means_to;
            tally.player_seconds += if player.life == Life::Absent { 0.0 } else { seconds(span) };
            self.trail(id).bot = bot;
            match &mut self.trail(id).lingering {
                Some((spot, _, until)) if watched && spot.distance(origin) <= STUCK_REACH => *until = frame.time,
                _ => {
                    self.end_lingering(frame, id, tally);
                    self.trail(id).lingering = watched.then_some((origin, frame.time, frame.time));
                }
            }
        }
    }

    fn end_run(&mut self, frame: &Frame, player: PlayerId, tally: &mut Tally) {
        let (kills, last) = (std::mem::take(&mut self.trail(player).run), self.trail(player).last_kill);
        if kills >= 2 {
            let (at, what) = (self.at(frame, player, last), format!("{kills} kills in quick succession"));
            highlight(tally, Highlight { at, kind: "multi_kill", what, merit: kills as f32 });
        }
    }

    fn end_lingering(&mut self, frame: &Frame, player: PlayerId, tally: &mut Tally) {
        if let Some((spot, since, until)) = self.trail(player).lingering.take().filter(|it| it.2 - it.1 >= STUCK_MS) {
            tally.stuck_seconds += seconds(until - since);
            tally.stuck.push(Stuck { at: self.at(frame, player, (since, spot)), seconds: seconds(until - since) });
        }
    }

    fn end_all_lingering(&mut self, frame: &Frame, tally: &mut Tally) {
        (0..self.trails.len()).for_each(|player| self.end_lingering(frame, player as PlayerId, tally));
    }

    fn finish(mut self, frame: &Frame, tally: &mut Tally) {
        self.end_all_lingering(frame, tally);
        (0..self.trails.len()).for_each(|player| self.end_run(frame, player as PlayerId, tally));
        for (weapon, found) in (0..).zip(self.weapons).filter(|(_, found)| found.shots + found.hits + found.kills > 0) {
            let sum = named(&mut tally.weapons, &self.about.weapon_name(weapon));
            (sum.shots, sum.hits) = (sum.shots + found.shots, sum.hits + found.hits);
            (sum.damage, sum.kills) = (sum.damage + found.damage, sum.kills + found.kills);
        }
        tally.rank();
    }
}

fn highlight(tally: &mut Tally, highlight: Highlight) {
    *tally.highlights_by_kind.entry(highlight.kind).or_default() += 1;
    tally.highlights.push(highlight);
}
