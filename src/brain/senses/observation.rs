//! The work on a snapshot that all bots share, so that each looks only at what is near it or concerns it.

use std::sync::Arc;

use super::{View, hearing};
use crate::brain::atlas::Atlas;
use crate::collision::MoverPose;
use crate::frame::{EventKind, Item, Life, Player, PlayerId, Snapshot};
use crate::level::{Cluster, Level};
use crate::math::{Locator, Vec3};
use crate::movement;
use crate::nav::Navigation;
use crate::rules::ItemKind;

/// An item this near a spot of its kind, in units, is that spot's: level first, then in height.
const SAME_SPOT: (f32, f32) = (24.0, 96.0);
/// A pickup's sound is made within this many units of the item.
pub const PICKUP_REACH: (f32, f32) = (90.0, 90.0);

/// A living player, and where it is among the snapshot's.
#[derive(Clone, Copy)]
pub struct Figure {
    pub origin: Vec3,
    pub id: PlayerId,
    pub index: u16,
}

/// Where one of the level's items rests, and whether it is there now.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub position: Vec3,
    pub cluster: Cluster,
    pub stocked: bool,
}

#[derive(Clone, Copy)]
pub struct Sound {
    pub position: Vec3,
    pub range: f32,
    pub event: u32,
}

/// Things that can be asked for by place.
pub struct Placed<T> {
    things: Vec<T>,
    locator: Locator,
}

impl<T> Placed<T> {
    fn with_room_for(things: usize) -> Self {
        Self { things: Vec::with_capacity(things), locator: Locator::with_room_for(things) }
    }

    fn fill(&mut self, things: impl Iterator<Item = T>, place: impl Fn(&T) -> Vec3 + Clone) {
        self.things.clear();
        self.things.extend(things);
        self.locator.fill(self.things.iter().map(place));
    }

    /// All that are within `reach`, and some others.
    pub fn near(&self, center: Vec3, reach: f32) -> impl Iterator<Item = &T> {
        self.locator.near(center, reach).map(|index| &self.things[index])
    }
}

pub struct Observation {
    pub(super) movers: Vec<MoverPose>,
    pub(super) mover_velocities: Vec<Vec3>,
    pub(super) figures: Placed<Figure>,
    /// By id: where a player is among the snapshot's, if it is there at all.
    pub(super) player_indices: Vec<u16>,
    /// By id, of the living: the cluster that holds a player from its feet to its eyes.
    pub(super) clusters: Vec<Cluster>,
    pub(super) missiles: Locator,
    pub(super) sounds: Placed<Sound>,
    /// In order: the events that a player knows of without hearing them, and who has just died.
    personal: Vec<(PlayerId, u32)>,
    pub(super) dead: Vec<(PlayerId, u32)>,
    /// By spot.
    pub(super) shelves: Vec<Shelf>,
    /// By event: the spot that an item was taken from or came back to.
    pub(super) event_spots: Vec<Option<usize>>,
    pub(super) loose: Placed<Item>,
    /// The items of the last snapshot, each with its spot, since they seldom change.
    matched: [Vec<(Item, Option<usize>)>; 2],
    /// The navigation that they were matched on, which decides where items rest.
    matched_on: Option<Arc<Navigation>>,
}

impl Observation {
    pub fn new(level: &Level, max_players: usize) -> Self {
        let (items, movers) = (level.entities().items.len(), level.entities().movers.len());
        let (plenty, events) = (items + 4 * max_players, Snapshot::plenty_for(max_players));
        Self {
            movers: Vec::with_capacity(movers),
            mover_velocities: Vec::with_capacity(movers),
            shelves: Vec::with_capacity(items),
            clusters: vec![Cluster::UNKNOWN; max_players],
            figures: Placed::with_room_for(max_players),
            player_indices: vec![0; max_players],
            missiles: Locator::with_room_for(events),
            sounds: Placed::with_room_for(events),
            personal: Vec::with_capacity(2 * events),
            dead: Vec::with_capacity(events),
            event_spots: Vec::with_capacity(events),
            loose: Placed::with_room_for(plenty),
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
        let players = (0..).zip(&snapshot.players);
        players.clone().for_each(|(index, player)| self.player_indices[usize::from(player.id)] = index);
        let living = players.filter(|(_, player)| player.life == Life::Alive);
        let spines = living.clone().map(|(_, player)| {
            let [eyes, _, feet] = landmarks(atlas, player);
            (usize::from(player.id), [feet, eyes])
        });
        atlas.world.level().visibility().locate(spines, |id, cluster| self.clusters[id] = cluster);
        let figures = living.map(|(index, player)| Figure { origin: player.body.origin, id: player.id, index });
        self.figures.fill(figures, |figure| figure.origin);
        self.missiles.fill(snapshot.missiles.iter().map(|missile| missile.position));
        self.match_items(atlas, &snapshot.items);
        self.sort_events(atlas, snapshot);
    }

    fn sort_events(&mut self, atlas: &Atlas, snapshot: &Snapshot) {
        let events = (0..).zip(&snapshot.events);
        let sounds = events.clone().filter_map(|(index, event)| {
            Some(Sound { position: event.position, range: hearing::range_of(event.kind)?, event: index })
        });
        self.sounds.fill(sounds, |sound| sound.position);
        self.personal.clear();
        self.dead.clear();
        for (index, event) in events {
            let concerned = match event.kind {
                EventKind::Damage { attacker, .. } if attacker != event.player => [event.player, attacker],
                EventKind::Fire { .. } | EventKind::Explosion { .. } | EventKind::Pickup { .. } | EventKind::Score => {
                    [event.player, None]
                }
                EventKind::Death { .. } => {
                    self.dead.extend(event.player.map(|victim| (victim, index)));
                    continue;
                }
                _ => continue,
            };
            self.personal.extend(concerned.into_iter().flatten().map(|player| (player, index)));
        }
        self.personal.sort_unstable();
        self.dead.sort_unstable();
        self.event_spots.clear();
        self.event_spots.extend(snapshot.events.iter().map(|event| match event.kind {
            EventKind::Pickup { item } | EventKind::ItemRespawn { item } => {
                spot_of(atlas, item, event.position, PICKUP_REACH)
            }
            _ => None,
        }));
    }

    /// The indices of the events that a player took part in.
    pub(super) fn events_of(&self, player: PlayerId) -> impl Iterator<Item = usize> + Clone {
        let rest = &self.personal[self.personal.partition_point(|(other, _)| *other < player)..];
        rest.iter().take_while(move |(other, _)| *other == player).map(|(_, event)| *event as usize)
    }

    /// Of the snapshot that was last taken.
    pub fn view<'a>(&'a self, snapshot: &'a Snapshot) -> View<'a> {
        View { snapshot, shared: self }
    }

    fn place_shelves(&mut self, atlas: &Atlas) {
        let places = (0..atlas.knowledge.spots.len()).map(|spot| atlas.site(spot).position);
        self.shelves.clear();
        self.shelves.extend(places.clone().map(|position| Shelf {
            position,
            cluster: Cluster::UNKNOWN,
            stocked: false,
        }));
        let points = places.map(|position| [position; 2]).enumerate();
        atlas.world.level().visibility().locate(points, |spot, cluster| self.shelves[spot].cluster = cluster);
    }

    fn match_items(&mut self, atlas: &Atlas, items: &[Item]) {
        let navigation = atlas.overlay.navigation();
        if !self.matched_on.as_ref().is_some_and(|old| Arc::ptr_eq(old, navigation)) {
            self.matched_on = Some(navigation.clone());
            self.matched[0].clear();
            self.place_shelves(atlas);
        } else if self.matched[0].iter().map(|(item, _)| item).eq(items) {
            return;
        }
        self.matched.swap(0, 1);
        let [now, before] = &mut self.matched;
        let mut before = before.iter().peekable();
        now.clear();
        now.extend(items.iter().map(|item| {
            while before.next_if(|(old, _)| old.id < item.id).is_some() {}
            let known = before.peek().filter(|(old, _)| old == item);
            (*item, known.map_or_else(|| spot_of(atlas, item.kind, item.position, SAME_SPOT), |(_, spot)| *spot))
        }));
        self.shelves.iter_mut().for_each(|shelf| shelf.stocked = false);
        now.iter().filter_map(|(_, spot)| *spot).for_each(|spot| self.shelves[spot].stocked = true);
        let loose = now.iter().filter(|(_, spot)| spot.is_none()).map(|(item, _)| *item);
        self.loose.fill(loose, |item| item.position);
    }
}

/// The points by which a player is seen: its eyes, its chest and its feet.
pub(super) fn landmarks(atlas: &Atlas, player: &Player) -> [Vec3; 3] {
    const ANKLE_HEIGHT: f32 = 6.0;
    let (rules, body) = (&atlas.class(player.class).movement, &player.body);
    let hull = movement::hull(rules, body);
    let [chest, feet] = [hull.center().z, hull.min.z + ANKLE_HEIGHT].map(|height| body.origin + Vec3::Z * height);
    [movement::eye(rules, body), chest, feet]
}

/// The nearest spot of a kind, if any is within `reach`.
fn spot_of(atlas: &Atlas, kind: ItemKind, position: Vec3, reach: (f32, f32)) -> Option<usize> {
    let offset = |spot: usize| atlas.site(spot).position - position;
    let spots = atlas.knowledge.spots_near(position, reach.0).filter(|spot| atlas.knowledge.spots[*spot].kind == kind);
    let near = spots.filter(|spot| offset(*spot).truncate().length() < reach.0 && offset(*spot).z.abs() < reach.1);
    near.min_by(|a, b| offset(*a).length_squared().total_cmp(&offset(*b).length_squared()))
}
