//! Who goes first: queueing at a bottleneck, giving way in one, and making room for those who pass.

use super::bottleneck::Bottleneck;
use super::heading::Manners;
use super::lanes::right_lane;
use super::street::{Pedestrian, Street};
use crate::math::{Rng, Vec2, Vec3, lerp};
use crate::nav::Travel;

/// What one walker remembers from frame to frame. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Etiquette {
    /// How much longer it gives way, and at which bottleneck, if at any.
    gives_way_for: f32,
    gives_way_at: Option<Bottleneck>,
    /// How long people have kept it from getting on.
    blocked_for: f32,
    /// How much longer it takes the way ahead to have no bottleneck, without looking.
    is_wide_for: f32,
    /// How much longer it keeps to the right in passages.
    keeps_right_for: f32,
    /// For one who stands: the spot that it has left to make room, how long ago it last did, and the way that it steps.
    home: Option<Vec3>,
    away_for: f32,
    aside: Vec2,
}

impl Etiquette {
    /// It has stopped or turned back for others.
    pub fn is_waiting(&self) -> bool {
        self.home.is_none() && (self.gives_way_for > 0.0 || self.blocked_for > 0.0)
    }

    /// With nobody about, it would have nothing to do.
    pub fn is_idle(&self) -> bool {
        self.home.is_none() && self.gives_way_for == 0.0
    }

    /// For one who stands, and has ended up beside its place.
    pub fn stroll_to(&mut self, home: Vec3) {
        *self = Self { home: Some(home), ..Self::default() };
    }

    /// It stood, and has stepped aside or is going back.
    pub fn is_making_room(&self) -> bool {
        self.home.is_some()
    }

    /// The velocity to take, or `None` if nobody is in the way.
    pub fn steer(&mut self, street: &Street, rng: &mut Rng) -> Option<Vec2> {
        self.gives_way_for = (self.gives_way_for - street.frame_seconds).max(0.0);
        if street.way.is_empty() {
            return self.stand(street);
        }
        if self.home.is_some() || (street.neighbours.is_empty() && self.gives_way_for == 0.0) {
            *self = Self::default();
            return None;
        }
        self.walk(street, rng)
    }

    /// The longer it is blocked, the more closely it squeezes past.
    fn manners(&self, street: &Street, queue_head: Option<Vec2>) -> Manners {
        let tuning = street.tuning;
        let impatience = (self.blocked_for / tuning.squeeze_seconds).min(1.0);
        Manners { spacing: lerp(tuning.spacing, tuning.least_spacing, impatience), queue_head, keeps_lane: false }
    }

    fn walk(&mut self, street: &Street, rng: &mut Rng) -> Option<Vec2> {
        let tuning = street.tuning;
        let width = street.own.width;
        self.is_wide_for -= street.frame_seconds;
        let looks = self.is_wide_for <= 0.0;
        let neck = looks.then(|| look_for_bottleneck(street)).flatten();
        if looks && neck.is_none() {
            self.is_wide_for = tuning.look_period;
        }
        let patience = match neck {
            Some(neck) if !neck.has_right_of_way() => tuning.inferior_patience,
            _ => tuning.patience,
        };
        if self.blocked_for > patience && !is_goal_taken(street) && rng.chance(street.frame_seconds / patience) {
            self.blocked_for = 0.0;
            self.gives_way_for = rng.between(tuning.least_back_off, tuning.most_back_off);
        }
        if neck.is_some_and(|neck| must_give_way(street, &neck)) && self.gives_way_for < tuning.least_wait {
            self.gives_way_for = tuning.least_wait * rng.between(1.0, 2.0);
        }
        let offset = street.offset_to(street.way[0].position);
        if self.gives_way_for > 0.0 {
            self.blocked_for = 0.0;
            // From where it waits, the straight way may no longer lead through the bottleneck.
            self.gives_way_at = neck.or(self.gives_way_at);
            let back_and_right = -(offset + offset.perp()).normalize_or_zero() * tuning.horizon * width;
            let retreat = self.gives_way_at.map_or(back_and_right, |neck| out_of_the_way(street, &neck));
            let manners = Manners::spaced(tuning.least_spacing);
            return Some(street.velocity_towards(retreat, true, manners));
        }
        self.gives_way_at = None;

        let queue_head = neck
            .filter(|neck| neck.begins < tuning.queue_range * width)
            .map(|neck| neck.entry.truncate() + neck.axis * width);
        let manners = self.manners(street, queue_head);
        let lane = self.lane(street, neck.is_some());
        let (direction, distance) = offset.normalize_and_length();
        let stops = street.way[0].travel == Travel::Arrive || street.way[0].link.is_some();
        let horizon = if stops { distance } else { f32::INFINITY }.min(tuning.horizon * width);
        let room_for_leaders = queue_head.map_or(Vec2::ZERO, |head| keep_back(street, head));
        let is_hindered = street.distance_to_people(direction, manners) < horizon || room_for_leaders != Vec2::ZERO;
        let is_slow = street.own.velocity.dot(direction) < tuning.blocked_speed * street.top_speed;
        let is_blocked = is_slow
            && (is_hindered || lane.is_some() || street.neighbours.iter().any(|other| is_pressed(street, other)));
        self.blocked_for = (self.blocked_for + street.frame_seconds * if is_blocked { 1.0 } else { -1.0 }).max(0.0);
        match lane {
            Some(lane) => Some(street.velocity_towards(lane, false, Manners { keeps_lane: true, ..manners })),
            None => is_hindered.then(|| street.velocity_towards(offset, stops, manners) + room_for_leaders),
        }
    }

    /// Those at the back of a crowd cannot see who is coming, and keep right all the same.
    fn lane(&mut self, street: &Street, is_single_file: bool) -> Option<Vec2> {
        let tuning = street.tuning;
        let range = tuning.widest_passage * street.own.width;
        let near = street.neighbours.iter().filter(|other| street.offset_to(other.position).length() < range);
        let has_traffic = near.count() >= tuning.throng || oncoming(street, tuning.widest_passage).next().is_some();
        self.keeps_right_for =
            if has_traffic { tuning.lane_seconds } else { self.keeps_right_for - street.frame_seconds };
        (self.keeps_right_for > 0.0 && !is_single_file).then(|| right_lane(street)).flatten()
    }

    /// Steps aside for whoever is about to run into it, and then strolls back.
    fn stand(&mut self, street: &Street) -> Option<Vec2> {
        let tuning = street.tuning;
        if self.home.is_none() {
            *self = Self::default();
        }
        if let Some(aside) = street.neighbours.iter().find_map(|other| step_aside_for(street, other)) {
            self.home.get_or_insert(street.own.position);
            self.aside = aside;
            self.away_for = 0.0;
            self.gives_way_for = tuning.least_wait;
        }
        let homeward = street.offset_to(self.home?);
        let manners = Manners::spaced(tuning.least_spacing);
        if self.gives_way_for > 0.0 {
            let speed = street.top_speed * self.gives_way_for / tuning.least_wait;
            let step = street.velocity_towards(self.aside * tuning.lane * street.own.width, false, manners);
            return Some(step.clamp_length_max(speed));
        }
        self.away_for += street.frame_seconds;
        if homeward.length() < tuning.near_enough * street.own.width || self.away_for > tuning.longest_stroll {
            self.home = None;
            return None;
        }
        // Too slowly for anyone to make room for it in turn.
        let stroll = tuning.stroll_speed * street.top_speed;
        Some(street.velocity_towards(homeward, true, manners).clamp_length_max(stroll))
    }
}

/// Backing off would not help then, so the walker waits beside it.
fn is_goal_taken(street: &Street) -> bool {
    let is_on = |other: &Pedestrian, goal: Vec3| other.position.distance(goal) < street.contact_distance(other);
    matches!(street.way, [goal] if street.neighbours.iter().any(|other| is_on(other, goal.position)))
}

fn is_pressed(street: &Street, other: &Pedestrian) -> bool {
    let reach = street.tuning.lane * street.contact_distance(other);
    street.is_on_this_floor(other) && street.offset_to(other.position).length() < reach
}

/// How far along the way each neighbour is who comes along it from the other end, within so many widths of it.
fn oncoming(street: &Street, beside: f32) -> impl Iterator<Item = f32> {
    let least_speed = street.tuning.blocked_speed * street.top_speed;
    let moving = street.neighbours.iter().filter(move |other| other.velocity.length() > least_speed);
    moving.filter_map(move |other| {
        let place = street.place_on_way(other.position)?;
        let is_on_the_way = place.along > 0.0 && place.aside < beside * street.contact_distance(other);
        (is_on_the_way && other.velocity.dot(place.direction) < -least_speed).then_some(place.along)
    })
}

/// The ground is searched only as far as anyone could matter.
fn look_for_bottleneck(street: &Street) -> Option<Bottleneck> {
    let tuning = street.tuning;
    let width = street.own.width;
    let queue_range = tuning.queue_range * width;
    let is_near = |other: &Pedestrian| street.offset_to(other.position).length() < queue_range;
    let for_queueing = street.neighbours.iter().any(is_near).then_some(tuning.waiting_range * width);
    let reach = oncoming(street, tuning.lane).map(|along| along + width).chain(for_queueing).reduce(f32::max)?;
    Bottleneck::find(street, reach, tuning.narrow * width)
}

/// Whoever is in a bottleneck goes first. If both are, or neither, it goes by direction.
fn must_give_way(street: &Street, neck: &Bottleneck) -> bool {
    let tuning = street.tuning;
    let width = street.own.width;
    let mouth = tuning.mouth * width;
    let is_inside = neck.begins < mouth;
    let beyond = match (neck.has_right_of_way(), is_inside) {
        (true, true) => return false,
        (true, false) => 0.0,
        (false, true) => mouth,
        (false, false) => tuning.queue_range * width,
    };
    neck.begins < tuning.waiting_range * width
        && oncoming(street, tuning.lane)
            .any(|along| (neck.begins - tuning.exit_range * width..neck.ends + beyond).contains(&along))
}

/// The offset to a place to wait: back out of the bottleneck, and then beside the lane of those who come out.
fn out_of_the_way(street: &Street, neck: &Bottleneck) -> Vec2 {
    let tuning = street.tuning;
    let width = street.own.width;
    let from_entry = -street.offset_to(neck.entry);
    let lane = tuning.lane * width + tuning.lane_spread * (-from_entry.dot(neck.axis)).max(0.0);
    let too_near = (from_entry.dot(neck.axis) + tuning.waiting_distance * width).max(0.0);
    let Some(start) = street.foothold().filter(|_| neck.begins > 0.0) else {
        return -neck.axis * tuning.horizon * width;
    };
    let left = neck.axis.perp();
    let leftward = from_entry.dot(left);
    // How far from the middle of the lane it could get, on one side.
    let reach_on = |side: f32| {
        let from_middle = side * leftward;
        from_middle + street.open_ground(start, side * left, (lane - from_middle).max(0.0))
    };
    // Where there is no room to leave the lane, all keep to the right, so that the left is free.
    let own_side = leftward.signum();
    let side = [own_side, -own_side].into_iter().find(|side| reach_on(*side) > tuning.spacing * width).unwrap_or(-1.0);
    let offset = left * (side * reach_on(side) - leftward) - neck.axis * too_near;
    if offset.length() < tuning.near_enough * width { Vec2::ZERO } else { offset }
}

/// A velocity away from those ahead in a queue who are too near, so that two abreast do not jam its entry.
fn keep_back(street: &Street, head: Vec2) -> Vec2 {
    let tuning = street.tuning;
    let ahead = |other: &&Pedestrian| street.is_on_this_floor(other) && !street.is_behind_in_queue(other, head);
    let pushes = street.neighbours.iter().filter(ahead).map(|other| {
        let (direction, distance) = street.offset_to(other.position).normalize_and_length();
        -direction * (tuning.spacing * street.contact_distance(other) - distance).max(0.0) / tuning.headway
    });
    let push: Vec2 = pushes.sum();
    let (direction, speed) = push.normalize_and_length();
    let has_room = |start| street.open_ground(start, direction, street.own.width) > 0.0;
    if speed > 0.0 && street.foothold().is_some_and(has_room) { push } else { Vec2::ZERO }
}

/// The direction in which to get out of `other`'s way, if it is about to run into the walker.
fn step_aside_for(street: &Street, other: &Pedestrian) -> Option<Vec2> {
    let tuning = street.tuning;
    let (course, speed) = other.velocity.normalize_and_length();
    let offset = -street.offset_to(other.position);
    let contact = street.contact_distance(other);
    let leftward = course.perp_dot(offset);
    let is_coming = speed > tuning.passing_speed * street.top_speed
        && (0.0..tuning.spacing * contact + speed * tuning.headway).contains(&offset.dot(course))
        && leftward.abs() < tuning.least_spacing * contact;
    (is_coming && street.is_on_this_floor(other))
        .then(|| (tuning.step_along * course + course.perp() * leftward.signum()).normalize())
}
