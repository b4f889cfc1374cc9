//! Indexes a snapshot once for all bots, so that each looks only at what is near it or concerns it.

use crate::brain::context::FrameContext;
use crate::collision::MoverPose;
use crate::frame::{EventKind, Item, Life, Player, PlayerId, Snapshot};
use crate::level::{Cluster, Level};
use crate::math::{SpatialGrid, Vec3};
use crate::movement;
use crate::rules::ItemKind;

/// An item this near a spot of its kind, in units, is that spot's: level first, then in height.
const SAME_SPOT: (f32, f32) = (24.0, 96.0);
/// A pickup's sound is made within this many units of the item: level first, then in height.
pub const PICKUP_REACH: (f32, f32) = (90.0, 90.0);

/// A living player, and where it is among the snapshot's.
#[derive(Clone, Copy)]
pub struct PlayerEntry {
    pub origin: Vec3,
    pub id: PlayerId,
    pub index: u16,
}

/// Where one of the level's items rests, and whether it is there now.
#[derive(Clone, Copy)]
pub struct SpotState {
    pub position: Vec3,
    pub cluster: Cluster,
    pub present: bool,
}

#[derive(Clone, Copy)]
pub struct Sound {
    pub position: Vec3,
    pub loudness: Loudness,
    pub event: u32,
}

#[derive(Clone, Copy)]
pub enum Loudness {
    Footstep,
    Soft,
    Loud,
}

impl Loudness {
    /// `None` for what tells a listener nothing of where anyone is.
    fn of(kind: EventKind) -> Option<Self> {
        match kind {
            EventKind::Death { .. } | EventKind::Damage { .. } | EventKind::Explosion { .. } => None,
            EventKind::Footstep => Some(Self::Footstep),
            EventKind::Fire { .. } | EventKind::Pad | EventKind::Teleport => Some(Self::Loud),
            _ => Some(Self::Soft),
        }
    }
}

/// A list that can be searched by place.
pub struct SpatialList<T> {
    things: Vec<T>,
    grid: SpatialGrid,
}

impl<T> SpatialList<T> {
    fn with_room_for(things: usize) -> Self {
        Self { things: Vec::with_capacity(things), grid: SpatialGrid::with_room_for(things) }
    }

    fn fill(&mut self, things: impl Iterator<Item = T>, place: impl Fn(&T) -> Vec3 + Clone) {
        self.things.clear();
        self.things.extend(things);
        self.grid.fill(self.things.iter().map(place));
    }

    /// All that are within `reach`, and some others.
    pub fn near(&self, center: Vec3, reach: f32) -> impl Iterator<Item = &T> {
        self.grid.near(center, reach).map(|index| &self.things[index])
    }
}

/// A snapshot with its index. Only perception can look inside.
#[derive(Clone, Copy)]
pub struct SnapshotView<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) shared: &'a SnapshotIndex,
}

impl SnapshotView<'_> {
    pub(super) fn player(&self, id: PlayerId) -> Option<&Player> {
        let index = self.shared.player_indices[usize::from(id)];
        self.snapshot.players.get(usize::from(index)).filter(|player| player.id == id)
    }
}

/// A snapshot's players, missiles, sounds and items by place, and its events by whom they concern.
pub struct SnapshotIndex {
    pub(super) movers: Vec<MoverPose>,
    pub(super) mover_velocities: Vec<Vec3>,
    pub(super) living_players: SpatialList<PlayerEntry>,
    /// By id: where a player is among the snapshot's, if it is there at all.
    pub(super) player_indices: Vec<u16>,
    /// By id, of the living: the visibility cluster that holds a player from its feet to its eyes.
    pub(super) clusters: Vec<Cluster>,
    pub(super) missiles: SpatialGrid,
    pub(super) sounds: SpatialList<Sound>,
    /// Players with the indices of events, sorted: those that each knows of without hearing them, and each death.
    personal: Vec<(PlayerId, u32)>,
    pub(super) dead: Vec<(PlayerId, u32)>,
    /// By spot.
    pub(super) spots: Vec<SpotState>,
    /// The spots whose items ride on movers: each with its mover's index, and its offset from that one's origin.
    carried: Vec<(usize, usize, Vec3)>,
    /// By event: the spot that an item was taken from or came back to.
    pub(super) event_spots: Vec<Option<usize>>,
    pub(super) dropped_items: SpatialList<Item>,
    /// The items of the last snapshot, each with its spot, since they seldom change.
    matched: [Vec<(Item, Option<usize>)>; 2],
    /// A hash of where the level's items rested when they were matched.
    matched_on: Option<u64>,
}

impl SnapshotIndex {
    pub fn new(level: &Level, max_players: usize) -> Self {
        let items = level.entities().items.len();
        let movers = level.entities().movers.len();
        let plenty = items + 4 * max_players;
        let events = Snapshot::plenty_for(max_players);
        Self {
            movers: Vec::with_capacity(movers),
            mover_velocities: Vec::with_capacity(movers),
            spots: Vec::with_capacity(items),
            carried: Vec::with_capacity(items),
            clusters: vec![Cluster::UNKNOWN; max_players],
            living_players: SpatialList::with_room_for(max_players),
            player_indices: vec![0; max_players],
            missiles: SpatialGrid::with_room_for(events),
            sounds: SpatialList::with_room_for(events),
            personal: Vec::with_capacity(2 * events),
            dead: Vec::with_capacity(events),
            event_spots: Vec::with_capacity(events),
            dropped_items: SpatialList::with_room_for(plenty),
            matched: [Vec::with_capacity(plenty), Vec::with_capacity(plenty)],
            matched_on: None,
        }
    }

    /// Indexes this snapshot in place of the last.
    pub fn take(&mut self, frame: &FrameContext, snapshot: &Snapshot) {
        self.movers.clear();
        self.mover_velocities.clear();
        for rest in &frame.knowledge.movers {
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
        let spans = living.clone().map(|(_, player)| {
            let [eyes, _, feet] = sight_points(frame, player);
            (usize::from(player.id), [feet, eyes])
        });
        frame.world.level().visibility().locate(spans, |id, cluster| self.clusters[id] = cluster);
        let living_players =
            living.map(|(index, player)| PlayerEntry { origin: player.body.origin, id: player.id, index });
        self.living_players.fill(living_players, |player| player.origin);
        self.missiles.fill(snapshot.missiles.iter().map(|missile| missile.position));
        self.match_items(frame, &snapshot.items);
        self.sort_events(frame, snapshot);
    }

    fn sort_events(&mut self, frame: &FrameContext, snapshot: &Snapshot) {
        let events = (0..).zip(&snapshot.events);
        let sounds = events.clone().filter_map(|(index, event)| {
            Some(Sound { position: event.position, loudness: Loudness::of(event.kind)?, event: index })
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
                spot_of(frame, (&self.carried, &self.spots), item, event.position, PICKUP_REACH)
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
    pub fn view<'a>(&'a self, snapshot: &'a Snapshot) -> SnapshotView<'a> {
        SnapshotView { snapshot, shared: self }
    }

    fn place_spots(&mut self, frame: &FrameContext) {
        let places = (0..frame.knowledge.spots.len()).map(|spot| frame.site(spot).position);
        self.spots.clear();
        self.spots.extend(places.clone().map(|position| SpotState {
            position,
            cluster: Cluster::UNKNOWN,
            present: false,
        }));
        let points = places.map(|position| [position; 2]).enumerate();
        frame.world.level().visibility().locate(points, |spot, cluster| self.spots[spot].cluster = cluster);
        self.carried.clear();
        self.carried.extend((0..self.spots.len()).filter_map(|spot| {
            let (model, origin) = frame.navigation.carrier(frame.site(spot))?;
            Some((spot, frame.knowledge.mover_index(model)?, frame.site(spot).position - origin))
        }));
    }

    fn match_items(&mut self, frame: &FrameContext, items: &[Item]) {
        let hash = frame.navigation.item_positions_hash;
        let has_moved = self.matched_on.replace(hash) != Some(hash);
        if has_moved {
            self.matched[0].clear();
            self.place_spots(frame);
        }
        for &(spot, mover, offset) in &self.carried {
            self.spots[spot].position = self.movers[mover].origin + offset;
            self.spots[spot].cluster = Cluster::UNKNOWN;
        }
        if !has_moved && self.matched[0].iter().map(|(item, _)| item).eq(items) {
            return;
        }
        self.matched.swap(0, 1);
        let [now, before] = &mut self.matched;
        let mut before = before.iter().peekable();
        now.clear();
        now.extend(items.iter().map(|item| {
            while before.next_if(|(old, _)| old.id < item.id).is_some() {}
            let known = before.peek().filter(|(old, _)| old == item);
            let nearest = || spot_of(frame, (&self.carried, &self.spots), item.kind, item.position, SAME_SPOT);
            (*item, known.map_or_else(nearest, |(_, spot)| *spot))
        }));
        self.spots.iter_mut().for_each(|state| state.present = false);
        now.iter().filter_map(|(_, spot)| *spot).for_each(|spot| self.spots[spot].present = true);
        let dropped_items = now.iter().filter(|(_, spot)| spot.is_none()).map(|(item, _)| *item);
        self.dropped_items.fill(dropped_items, |item| item.position);
    }
}

/// The points by which a player is seen: its eyes, its chest and its feet.
pub(super) fn sight_points(frame: &FrameContext, player: &Player) -> [Vec3; 3] {
    const ANKLE_HEIGHT: f32 = 6.0;
    let rules = &frame.class(player.class).movement;
    let body = &player.body;
    let hull = movement::hull(rules, body);
    let [chest, feet] = [hull.center().z, hull.min.z + ANKLE_HEIGHT].map(|height| body.origin + Vec3::Z * height);
    [movement::eye(rules, body), chest, feet]
}

/// The nearest spot of a kind, if any is within `reach`.
fn spot_of(
    frame: &FrameContext,
    (carried, states): (&[(usize, usize, Vec3)], &[SpotState]),
    kind: ItemKind,
    position: Vec3,
    reach: (f32, f32),
) -> Option<usize> {
    let offset = |spot: usize| states[spot].position - position;
    let spots = frame.knowledge.spots_near(position, reach.0).chain(carried.iter().map(|(spot, ..)| *spot));
    let spots = spots.filter(|spot| frame.knowledge.spots[*spot].kind == kind);
    let near = spots.filter(|spot| offset(*spot).truncate().length() < reach.0 && offset(*spot).z.abs() < reach.1);
    near.min_by(|a, b| offset(*a).length_squared().total_cmp(&offset(*b).length_squared()))
}
