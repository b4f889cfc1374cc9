//! Who goes first: queueing at a bottleneck, giving way in one, and making room for those who pass.

use super::bottleneck::Bottleneck;
use super::heading::PassingRules;
use super::input::{AvoidanceInput, Pedestrian};
use super::lanes::right_lane;
use crate::math::{Rng, Vec2, Vec3, lerp};
use crate::nav::Travel;

/// What one walker remembers from frame to frame. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct AvoidanceState {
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

impl AvoidanceState {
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
    pub fn steer(&mut self, input: &AvoidanceInput, rng: &mut Rng) -> Option<Vec2> {
        self.gives_way_for = (self.gives_way_for - input.frame_seconds).max(0.0);
        if input.way.is_empty() {
            return self.stand(input);
        }
        if self.home.is_some() || (input.neighbours.is_empty() && self.gives_way_for == 0.0) {
            *self = Self::default();
            return None;
        }
        self.walk(input, rng)
    }

    /// The longer it is blocked, the more closely it squeezes past.
    fn passing(&self, input: &AvoidanceInput, queue_head: Option<Vec2>) -> PassingRules {
        let tuning = input.tuning;
        let impatience = (self.blocked_for / tuning.squeeze_seconds).min(1.0);
        PassingRules { spacing: lerp(tuning.spacing, tuning.least_spacing, impatience), queue_head, keeps_lane: false }
    }

    fn walk(&mut self, input: &AvoidanceInput, rng: &mut Rng) -> Option<Vec2> {
        let tuning = input.tuning;
        let width = input.own.width;
        self.is_wide_for -= input.frame_seconds;
        let looks = self.is_wide_for <= 0.0;
        let neck = looks.then(|| look_for_bottleneck(input)).flatten();
        if looks && neck.is_none() {
            self.is_wide_for = tuning.look_period;
        }
        let patience = match neck {
            Some(neck) if !neck.has_right_of_way() => tuning.inferior_patience,
            _ => tuning.patience,
        };
        if self.blocked_for > patience && !is_goal_taken(input) && rng.chance(input.frame_seconds / patience) {
            self.blocked_for = 0.0;
            self.gives_way_for = rng.between(tuning.least_back_off, tuning.most_back_off);
        }
        if neck.is_some_and(|neck| must_give_way(input, &neck)) && self.gives_way_for < tuning.least_wait {
            self.gives_way_for = tuning.least_wait * rng.between(1.0, 2.0);
        }
        let offset = input.offset_to(input.way[0].position);
        if self.gives_way_for > 0.0 {
            self.blocked_for = 0.0;
            // From where it waits, the straight way may no longer lead through the bottleneck.
            self.gives_way_at = neck.or(self.gives_way_at);
            let back_and_right = -(offset + offset.perp()).normalize_or_zero() * tuning.horizon * width;
            let retreat = self.gives_way_at.map_or(back_and_right, |neck| out_of_the_way(input, &neck));
            let passing = PassingRules::spaced(tuning.least_spacing);
            return Some(input.velocity_towards(retreat, true, passing));
        }
        self.gives_way_at = None;

        let queue_head = neck
            .filter(|neck| neck.begins < tuning.queue_range * width)
            .map(|neck| neck.entry.truncate() + neck.axis * width);
        let passing = self.passing(input, queue_head);
        let lane = self.lane(input, neck.is_some());
        let (direction, distance) = offset.normalize_and_length();
        let stops = input.way[0].travel == Travel::Arrive || input.way[0].link.is_some();
        let horizon = if stops { distance } else { f32::INFINITY }.min(tuning.horizon * width);
        let room_for_leaders = queue_head.map_or(Vec2::ZERO, |head| keep_back(input, head));
        let is_hindered = input.distance_to_people(direction, passing) < horizon || room_for_leaders != Vec2::ZERO;
        let is_slow = input.own.velocity.dot(direction) < tuning.blocked_speed * input.top_speed;
        let is_blocked =
            is_slow && (is_hindered || lane.is_some() || input.neighbours.iter().any(|other| is_pressed(input, other)));
        self.blocked_for = (self.blocked_for + input.frame_seconds * if is_blocked { 1.0 } else { -1.0 }).max(0.0);
        match lane {
            Some(lane) => Some(input.velocity_towards(lane, false, PassingRules { keeps_lane: true, ..passing })),
            None => is_hindered.then(|| input.velocity_towards(offset, stops, passing) + room_for_leaders),
        }
    }

    /// Those at the back of a crowd cannot see who is coming, and keep right all the same.
    fn lane(&mut self, input: &AvoidanceInput, is_single_file: bool) -> Option<Vec2> {
        let tuning = input.tuning;
        let range = tuning.widest_passage * input.own.width;
        let near = input.neighbours.iter().filter(|other| input.offset_to(other.position).length() < range);
        let has_traffic = near.count() >= tuning.throng || oncoming(input, tuning.widest_passage).next().is_some();
        self.keeps_right_for =
            if has_traffic { tuning.lane_seconds } else { self.keeps_right_for - input.frame_seconds };
        (self.keeps_right_for > 0.0 && !is_single_file).then(|| right_lane(input)).flatten()
    }

    /// Steps aside for whoever is about to run into it, and then strolls back.
    fn stand(&mut self, input: &AvoidanceInput) -> Option<Vec2> {
        let tuning = input.tuning;
        if self.home.is_none() {
            *self = Self::default();
        }
        if let Some(aside) = input
            .neighbours
            .iter()
            .find_map(|other| step_aside_for(input, other).or_else(|| clear_gap_for(input, other)))
        {
            self.home.get_or_insert(input.own.position);
            self.aside = aside;
            self.away_for = 0.0;
            self.gives_way_for = tuning.least_wait;
        }
        let homeward = input.offset_to(self.home?);
        let passing = PassingRules::spaced(tuning.least_spacing);
        if self.gives_way_for > 0.0 {
            let speed = input.top_speed * self.gives_way_for / tuning.least_wait;
            let step = input.velocity_towards(self.aside * tuning.lane * input.own.width, false, passing);
            return Some(step.clamp_length_max(speed));
        }
        self.away_for += input.frame_seconds;
        if homeward.length() < tuning.near_enough * input.own.width || self.away_for > tuning.longest_stroll {
            self.home = None;
            return None;
        }
        // Too slowly for anyone to make room for it in turn.
        let stroll = tuning.stroll_speed * input.top_speed;
        Some(input.velocity_towards(homeward, true, passing).clamp_length_max(stroll))
    }
}

/// Backing off would not help then, so the walker waits beside it.
fn is_goal_taken(input: &AvoidanceInput) -> bool {
    let is_on = |other: &Pedestrian, goal: Vec3| other.position.distance(goal) < input.contact_distance(other);
    matches!(input.way, [goal] if input.neighbours.iter().any(|other| is_on(other, goal.position)))
}

fn is_pressed(input: &AvoidanceInput, other: &Pedestrian) -> bool {
    let reach = input.tuning.lane * input.contact_distance(other);
    input.is_on_this_floor(other) && input.offset_to(other.position).length() < reach
}

/// How far along the way each neighbour is who comes along it from the other end, within so many widths of it.
fn oncoming(input: &AvoidanceInput, beside: f32) -> impl Iterator<Item = f32> {
    let least_speed = input.tuning.blocked_speed * input.top_speed;
    let moving = input.neighbours.iter().filter(move |other| other.velocity.length() > least_speed);
    moving.filter_map(move |other| {
        let place = input.place_on_way(other.position)?;
        let is_on_the_way = place.along > 0.0 && place.aside < beside * input.contact_distance(other);
        (is_on_the_way && other.velocity.dot(place.direction) < -least_speed).then_some(place.along)
    })
}

/// The ground is searched only as far as anyone could matter.
fn look_for_bottleneck(input: &AvoidanceInput) -> Option<Bottleneck> {
    let tuning = input.tuning;
    let width = input.own.width;
    let queue_range = tuning.queue_range * width;
    let is_near = |other: &Pedestrian| input.offset_to(other.position).length() < queue_range;
    let for_queueing = input.neighbours.iter().any(is_near).then_some(tuning.waiting_range * width);
    let reach = oncoming(input, tuning.lane).map(|along| along + width).chain(for_queueing).reduce(f32::max)?;
    Bottleneck::find(input, reach, tuning.narrow * width)
}

/// Whoever is in a bottleneck goes first. If both are, or neither, it goes by direction.
fn must_give_way(input: &AvoidanceInput, neck: &Bottleneck) -> bool {
    let tuning = input.tuning;
    let width = input.own.width;
    let mouth = tuning.mouth * width;
    let is_inside = neck.begins < mouth;
    let beyond = match (neck.has_right_of_way(), is_inside) {
        (true, true) => return false,
        (true, false) => 0.0,
        (false, true) => mouth,
        (false, false) => tuning.queue_range * width,
    };
    neck.begins < tuning.waiting_range * width
        && oncoming(input, tuning.lane)
            .any(|along| (neck.begins - tuning.exit_range * width..neck.ends + beyond).contains(&along))
}

/// The offset to a place to wait: back out of the bottleneck, and then beside the lane of those who come out.
fn out_of_the_way(input: &AvoidanceInput, neck: &Bottleneck) -> Vec2 {
    let tuning = input.tuning;
    let width = input.own.width;
    let from_entry = -input.offset_to(neck.entry);
    let lane = tuning.lane * width + tuning.lane_spread * (-from_entry.dot(neck.axis)).max(0.0);
    let too_near = (from_entry.dot(neck.axis) + tuning.waiting_distance * width).max(0.0);
    let Some(start) = input.foothold().filter(|_| neck.begins > 0.0) else {
        return -neck.axis * tuning.horizon * width;
    };
    let left = neck.axis.perp();
    let leftward = from_entry.dot(left);
    // How far from the middle of the lane it could get, on one side.
    let reach_on = |side: f32| {
        let from_middle = side * leftward;
        from_middle + input.open_ground(start, side * left, (lane - from_middle).max(0.0))
    };
    // Where there is no room to leave the lane, all keep to the right, so that the left is free.
    let own_side = leftward.signum();
    let side = [own_side, -own_side].into_iter().find(|side| reach_on(*side) > tuning.spacing * width).unwrap_or(-1.0);
    let offset = left * (side * reach_on(side) - leftward) - neck.axis * too_near;
    if offset.length() < tuning.near_enough * width { Vec2::ZERO } else { offset }
}

/// A velocity away from those ahead in a queue who are too near, so that two abreast do not jam its entry.
fn keep_back(input: &AvoidanceInput, head: Vec2) -> Vec2 {
    let tuning = input.tuning;
    let ahead = |other: &&Pedestrian| input.is_on_this_floor(other) && !input.is_behind_in_queue(other, head);
    let pushes = input.neighbours.iter().filter(ahead).map(|other| {
        let (direction, distance) = input.offset_to(other.position).normalize_and_length();
        -direction * (tuning.spacing * input.contact_distance(other) - distance).max(0.0) / tuning.headway
    });
    let push: Vec2 = pushes.sum();
    let (direction, speed) = push.normalize_and_length();
    let has_room = |start| input.open_ground(start, direction, input.own.width) > 0.0;
    if speed > 0.0 && input.foothold().is_some_and(has_room) { push } else { Vec2::ZERO }
}

/// The direction in which to get out of `other`'s way, if it is about to run into the walker.
fn step_aside_for(input: &AvoidanceInput, other: &Pedestrian) -> Option<Vec2> {
    let tuning = input.tuning;
    let (course, speed) = other.velocity.normalize_and_length();
    let offset = -input.offset_to(other.position);
    let contact = input.contact_distance(other);
    let leftward = course.perp_dot(offset);
    let is_coming = speed > tuning.passing_speed * input.top_speed
        && (0.0..tuning.spacing * contact + speed * tuning.headway).contains(&offset.dot(course))
        && leftward.abs() < tuning.least_spacing * contact;
    (is_coming && input.is_on_this_floor(other))
        .then(|| (tuning.step_along * course + course.perp() * leftward.signum()).normalize())
}

/// The same for one who plugs a gap, and has noticed `other` only once that had stopped short and was looking for a way by.
fn clear_gap_for(input: &AvoidanceInput, other: &Pedestrian) -> Option<Vec2> {
    let is_restless = other.velocity.length() > input.tuning.stroll_speed * input.top_speed;
    let start = (is_restless && is_pressed(input, other)).then(|| input.foothold())??;
    let away = -input.offset_to(other.position).try_normalize()?;
    let is_shut = |side: &Vec2| input.open_ground(start, *side, input.own.width) < input.own.width;
    [away.perp(), -away.perp()].iter().all(is_shut).then_some(away)
}
