//! Works out who touched an objective in a frame, from where the players are.

use rustc_hash::FxHashSet;

use super::frame::Frame;
use crate::frame::{Life, Objective, Player, PlayerId};
use crate::math::{Bounds, Vec3};
use crate::replay::format::event::ReplayEventKind;

/// How far a player may be from a thing, in units, one frame after touching it.
pub const TOUCH_RADIUS: f32 = 128.0;
/// Where a player's origin is, from a thing, while surely touching it. It is Quake 3's reach, which is lopsided.
const TOUCH_BOX: Bounds = Bounds { min: Vec3::new(-50.0, -36.0, -36.0), max: Vec3::new(44.0, 36.0, 36.0) };

/// Those who were alive at some time in this frame.
pub fn able_players(frame: &Frame) -> impl Iterator<Item = Player> {
    let deaths = frame.events.iter().filter(|event| event.kind == ReplayEventKind::DEATH);
    let victims: FxHashSet<PlayerId> = deaths.filter_map(|event| event.player).collect();
    frame.players().filter(move |player| player.life == Life::Alive || victims.contains(&player.id))
}

pub fn touches(player: &Player, place: Vec3) -> bool {
    let offset = player.body.origin - place;
    offset.cmpge(TOUCH_BOX.min).all() && offset.cmple(TOUCH_BOX.max).all()
}

/// Who did an objective in this frame. Games move their players in order of slot, so it is the first who touches it, or
/// else the nearest who could have.
pub fn toucher(frame: &Frame, objective: &Objective) -> Option<PlayerId> {
    let able = || able_players(frame).filter(|player| objective.is_for(player.team));
    let distances = able().map(|player| (player.id, player.body.origin.distance(objective.position)));
    let nearest = || distances.filter(|it| it.1 <= TOUCH_RADIUS).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
    able().find(|player| touches(player, objective.position)).map(|player| player.id).or_else(nearest)
}

/// Those who took a point in this frame, in turn, from the team that had it to the one that defends it now.
pub fn takers(frame: &Frame, point: &Objective, first_owner: Option<u32>) -> Vec<Option<PlayerId>> {
    // Whoever died in this frame may have done so before their turn.
    for with_dead in [true, false] {
        let mut owner = first_owner;
        let able = able_players(frame).filter(|it| with_dead || it.life == Life::Alive);
        let turns = able.filter(|it| touches(it, point.position) && owner.replace(it.team) != Some(it.team));
        let takers = turns.map(|it| Some(it.id)).collect();
        if owner == Some(point.team) {
            return takers;
        }
    }
    vec![toucher(frame, point)]
}

/// One who kills a carrier at arm's length may return the flag before it is ever seen to lie.
pub fn killer_at_hand(frame: &Frame, carrier: PlayerId) -> Option<PlayerId> {
    let death = frame.events.iter().find(|it| it.kind == ReplayEventKind::DEATH && it.player == Some(carrier))?;
    let killer = frame.player(death.other?).filter(|it| it.life == Life::Alive && !frame.is_team_kill(death))?;
    (killer.body.origin.distance(death.position) <= TOUCH_RADIUS).then_some(killer.id)
}
