//! Choosing among the ways to an objective, by the via-node method for alternative routes: each candidate is the shortest
//! way through some place about halfway. It reads only precomputed flow fields, so it makes no search.

use super::situation::Situation;
use crate::brain::context::BotContext;
use crate::math::{Rng, Vec3, nearest_share};
use crate::nav::{NavPoint, Reachability};

/// A route is followed through at most so many polygons.
const LONGEST_ROUTE: usize = 256;

fn has_field(ctx: &BotContext, place: NavPoint) -> bool {
    ctx.navigation.known_seconds(place, place).is_some()
}

fn item_place(ctx: &BotContext, spot: usize) -> Option<NavPoint> {
    let (place, _) = ctx.navigation.approach(ctx.site(spot))?;
    (ctx.navigation.reach(place.polygon) == Reachability::Usual && has_field(ctx, place)).then_some(place)
}

/// Where to measure the way to `goal` to. A large level has flow fields only to its items, so the nearest stands in.
pub fn landmark(ctx: &BotContext, goal: Vec3) -> Vec3 {
    if ctx.place_under(goal).is_some_and(|place| has_field(ctx, place)) {
        return goal;
    }
    let range = ctx.tuning.routes.landmark_range;
    let gap = |point: &Vec3| point.distance(goal) + ctx.tuning.goals.climb_cost * (point.z - goal.z).abs();
    let items = ctx.knowledge.spots_near(goal, range).filter_map(|spot| Some(item_place(ctx, spot)?.point));
    items.filter(|point| gap(point) < range).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(goal)
}

/// The middles of the portals on the way, and then `to`. Without a flow field, only `to`.
fn points_between(ctx: &BotContext, from: NavPoint, to: NavPoint) -> impl Iterator<Item = Vec3> {
    let exit = move |polygon| ctx.navigation.known_exit(polygon, to.polygon);
    let exits = std::iter::successors(exit(from.polygon), move |last| exit(last.to));
    exits.take(LONGEST_ROUTE).map(|exit| exit.left.midpoint(exit.right)).chain([to.point])
}

/// The place that is so many units along the way.
pub fn point_along(ctx: &BotContext, from: NavPoint, to: NavPoint, mut distance: f32) -> Vec3 {
    let mut last = from.point;
    if !has_field(ctx, to) {
        return last;
    }
    for point in points_between(ctx, from, to) {
        let step = last.distance(point);
        if step > distance {
            let between = ctx.place_under(last.move_towards(point, distance) + Vec3::Z * ctx.ground().step);
            return between.filter(|it| (it.point.z - last.z).abs() < ctx.width()).map_or(point, |it| it.point);
        }
        distance -= step;
        last = point;
    }
    last
}

/// The seconds that the dangers add which the route passes.
fn risk(ctx: &BotContext, dangers: &[(Vec3, f32)], [from, via, to]: [NavPoint; 3]) -> f32 {
    let radius = ctx.tuning.routes.danger_radius;
    let mut passed = 0u32;
    let mut last = from.point;
    for point in points_between(ctx, from, via).chain(points_between(ctx, via, to)) {
        if point.distance_squared(last) < 0.25 * radius * radius {
            continue;
        }
        for (index, (danger, _)) in dangers.iter().enumerate() {
            let nearest = last.lerp(point, nearest_share(last.truncate(), point.truncate(), danger.truncate()));
            passed |= u32::from(nearest.distance_squared(*danger) < radius * radius) << index;
        }
        last = point;
    }
    dangers.iter().enumerate().filter(|(index, _)| passed >> index & 1 != 0).map(|(_, (_, seconds))| seconds).sum()
}

/// The place to go by: that of the least time, risk and a random draw together. `None` to take the shortest way.
pub fn choose_via(situation: &Situation, here: NavPoint, goal: NavPoint, rng: &mut Rng) -> Option<Vec3> {
    let Situation { ctx, beliefs, skill, .. } = *situation;
    let tuning = &ctx.tuning.routes;
    let seconds = |from, to| ctx.navigation.known_seconds(from, to);
    let direct = seconds(here, goal).filter(|direct| direct.is_finite() && *direct > tuning.shortest_trip)?;
    let dangers = beliefs.channel(ctx).dangers.current(ctx.tuning, ctx.now);
    let whim = direct * if beliefs.carrying.is_some() { tuning.carrier_whim } else { tuning.whim };
    let spots = ctx.knowledge.spots.len();
    let mut best = (f32::INFINITY, None);
    for _ in 0..tuning.samples {
        let anywhere = ctx.overlay.try_random_place(rng).filter(|place| has_field(ctx, *place));
        let Some(via) = anywhere.or_else(|| item_place(ctx, (spots > 0).then(|| rng.below(spots))?)) else { continue };
        let Some((there, onward)) = seconds(here, via).zip(seconds(via, goal)) else { continue };
        let total = there + onward;
        if total > tuning.longest * direct || (there - onward).abs() > tuning.off_center * total {
            continue;
        }
        let cost = total + whim * rng.unit();
        if cost < best.0 {
            let cost = cost + skill.cooperation * risk(ctx, &dangers, [here, via, goal]);
            best = if cost < best.0 { (cost, Some(via.point)) } else { best };
        }
    }
    best.1
}
