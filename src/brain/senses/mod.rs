//! The only part of the brain that reads the snapshot. A [`View`] keeps it private, and writes into a bot's beliefs
//! just what that bot can see, hear or feel.

mod briefing;
mod hearing;
mod sight;
mod touch;

use std::sync::Arc;

use super::atlas::Atlas;
use super::beliefs::{Beliefs, News};
use super::skill::Skill;
use crate::collision::MoverPose;
use crate::frame::{EventKind, Item, Life, Player, PlayerId, Snapshot};
use crate::level::Level;
use crate::math::{Dice, Millis, Vec3};
use crate::nav::Navigation;

pub(super) use sight::Eyes;
pub(super) use touch::DAMAGE_BOOST;

/// An item this near a spot of its kind, in units, is that spot's: level first, then in height.
const SAME_SPOT: (f32, f32) = (24.0, 96.0);
/// A pickup's sound is made within this many units of the item.
const PICKUP_REACH: (f32, f32) = (90.0, 90.0);
/// Doors and lifts are heard moving within this many units.
const MOVER_EARSHOT: f32 = 700.0;

/// The work on a snapshot that all bots share.
pub struct Observation {
    movers: Vec<MoverPose>,
    mover_velocities: Vec<Vec3>,
    stocked: Vec<bool>,
    /// By event: the spot that an item was taken from or came back to.
    event_spots: Vec<Option<usize>>,
    loose: Vec<Item>,
    /// The items of the last snapshot, each with its spot, since they seldom change.
    matched: [Vec<(Item, Option<usize>)>; 2],
    /// The navigation that they were matched on, which decides where items rest.
    matched_on: Option<Arc<Navigation>>,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    snapshot: &'a Snapshot,
    shared: &'a Observation,
}

impl Observation {
    pub fn new(level: &Level, max_players: usize) -> Self {
        let (items, movers) = (level.entities().items.len(), level.entities().movers.len());
        let plenty = items + 4 * max_players;
        Self {
            movers: Vec::with_capacity(movers),
            mover_velocities: Vec::with_capacity(movers),
            stocked: Vec::with_capacity(items),
            event_spots: Vec::with_capacity(Snapshot::plenty_for(max_players)),
            loose: Vec::with_capacity(plenty),
            matched: [Vec::with_capacity(plenty), Vec::with_capacity(plenty)],
            matched_on: None,
        }
    }

    pub fn take(&mut self, atlas: &Atlas, snapshot: &Snapshot) {
        self.movers.clear();
        self.mover_velocities.clear();
        for rest in &atlas.knowledge.movers {
            let state = snapshot
                .movers
                .binary_search_by_key(&rest.model, |mover| mover.model)
                .ok()
                .map(|at| &snapshot.movers[at]);
            self.movers.push(state.map_or(*rest, |state| MoverPose {
                origin: state.origin,
                angles: state.angles,
                ..*rest
            }));
            self.mover_velocities.push(state.map_or(Vec3::ZERO, |state| state.velocity));
        }
        self.match_items(atlas, &snapshot.items);
        self.event_spots.clear();
        self.event_spots.extend(snapshot.events.iter().map(|event| match event.kind {
            EventKind::Pickup { item } | EventKind::ItemRespawn { item } => {
                spot_of(atlas, item, event.position, PICKUP_REACH)
            }
            _ => None,
        }));
    }

    /// Of the snapshot that was last taken.
    pub fn view<'a>(&'a self, snapshot: &'a Snapshot) -> View<'a> {
        View { snapshot, shared: self }
    }

    fn match_items(&mut self, atlas: &Atlas, items: &[Item]) {
        self.matched.swap(0, 1);
        let [now, before] = &mut self.matched;
        let navigation = atlas.overlay.navigation();
        if !self.matched_on.as_ref().is_some_and(|old| Arc::ptr_eq(old, navigation)) {
            self.matched_on = Some(navigation.clone());
            before.clear();
        }
        let mut before = before.iter().peekable();
        now.clear();
        now.extend(items.iter().map(|item| {
            while before.next_if(|(old, _)| old.id < item.id).is_some() {}
            let known = before.peek().filter(|(old, _)| old == item);
            (*item, known.map_or_else(|| spot_of(atlas, item.kind, item.position, SAME_SPOT), |(_, spot)| *spot))
        }));
        self.stocked.clear();
        self.stocked.resize(atlas.knowledge.spots.len(), false);
        self.loose.clear();
        for (item, spot) in now.iter() {
            match spot {
                Some(spot) => self.stocked[*spot] = true,
                None => self.loose.push(*item),
            }
        }
    }
}

/// The nearest spot of a kind, if any is within `reach`.
fn spot_of(atlas: &Atlas, kind: crate::rules::ItemKind, position: Vec3, reach: (f32, f32)) -> Option<usize> {
    let offset = |spot: usize| atlas.site(spot).position - position;
    let spots = atlas.knowledge.spots.iter().enumerate().filter(|(_, spot)| spot.kind == kind).map(|(spot, _)| spot);
    let near = spots.filter(|spot| offset(*spot).truncate().length() < reach.0 && offset(*spot).z.abs() < reach.1);
    near.min_by(|a, b| offset(*a).length_squared().total_cmp(&offset(*b).length_squared()))
}

/// One bot sensing one frame.
struct Sensing<'a> {
    view: View<'a>,
    atlas: &'a Atlas<'a>,
    skill: &'a Skill,
    dice: &'a mut Dice,
    beliefs: &'a mut Beliefs,
}

impl View<'_> {
    fn player(&self, id: PlayerId) -> Option<&Player> {
        let players = &self.snapshot.players;
        players.binary_search_by_key(&id, |player| player.id).ok().map(|at| &players[at])
    }

    pub(super) fn inform(&self, atlas: &Atlas, skill: &Skill, dice: &mut Dice, beliefs: &mut Beliefs) {
        let (before, own) = (beliefs.own, self.player(beliefs.own.id));
        (beliefs.present, beliefs.now) = (own.is_some(), atlas.now);
        beliefs.own = own.copied().unwrap_or(Player { life: Life::Absent, ..before });
        let spawned = beliefs.own.life == Life::Alive && before.life != Life::Alive;
        beliefs.news =
            News { spawned, teleported: !spawned && beliefs.own.teleports != before.teleports, ..News::default() };
        if beliefs.own.life != before.life {
            beliefs.life_changed_at = atlas.now;
        }
        let (teams, team) = (atlas.rules().mode.teams, beliefs.own.team);
        let is_as_it_was =
            |id, enemy| atlas.scoreboard.team_of(id).is_some_and(|other| enemy == (!teams || other != team));
        if !beliefs.contacts.iter().all(|contact| is_as_it_was(contact.id, contact.enemy)) {
            beliefs.contacts.retain(|contact| is_as_it_was(contact.id, contact.enemy));
        }
        let mut sensing = Sensing { view: *self, atlas, skill, dice, beliefs };
        if sensing.beliefs.is_alive() {
            sensing.follow_movers();
            sensing.look();
            sensing.hear_call_outs();
        }
        sensing.feel();
        sensing.listen();
    }
}

impl Sensing<'_> {
    fn is_enemy(&self, other: &Player) -> bool {
        !self.atlas.rules().mode.teams || other.team != self.beliefs.own.team
    }

    /// A time to react in, which varies as a person's does: never much quicker than usual, sometimes much slower.
    fn reaction(&mut self, expected: bool) -> Millis {
        const EXPECTED_SHARE: f32 = 0.85;
        let spread = libm::expf(0.16 * self.dice.bell()).max(0.82);
        (self.skill.reaction_ms * spread * if expected { EXPECTED_SHARE } else { 1.0 }) as Millis
    }

    /// What moves by the clock alone is known everywhere. What players set going is known only within earshot.
    fn follow_movers(&mut self) {
        let (atlas, shared) = (self.atlas, self.view.shared);
        let origin = self.beliefs.own.body.origin;
        for (index, course) in atlas.knowledge.courses.iter().enumerate() {
            let known = course
                .is_none_or(|course| course.nearest(origin).distance_squared(origin) < MOVER_EARSHOT * MOVER_EARSHOT);
            (self.beliefs.movers[index], self.beliefs.mover_velocities[index]) = if known {
                (shared.movers[index], shared.mover_velocities[index])
            } else {
                (atlas.knowledge.movers[index], Vec3::ZERO)
            };
        }
    }
}
