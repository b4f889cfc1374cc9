//! Pads, teleporters and the decks of movers: where each leads, and the rides between decks.

use super::graph::Graph;
use super::lead::{Lead, surcharge};
use super::site::{Site, Stand, standing};
use super::survey::Survey;
use crate::collision::{Scene, Target};
use crate::frame::{Body, BodyFlags};
use crate::level::{Activation, Mover};
use crate::math::{Angles, Bounds, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::flight::{Ending, launcher};
use crate::nav::ground::Ground;
use crate::nav::link::{Abilities, Control, Footing, Link, Travel};
use crate::nav::mesh::Polygon;
use crate::nav::pilot::Pilot;
use crate::nav::roles::{self, Role};

const DIRECTIONS: u32 = 16;
/// Steering in a pad's flight starts after each of these shares of the time to its apex.
pub const COASTS: [f32; 3] = [0.0, 0.6, 1.0];
/// Far enough, in units, that steering towards it never lets up.
const FAR: f32 = 100_000.0;

pub fn add_stations(site: &Site, graph: &mut Graph) {
    let pace = 1.0 / site.profile.movement.run_speed;
    for footing in site.triggers.iter().filter_map(|(_, footing)| *footing) {
        if let Some(center) = middle(site, footing) {
            graph.add_station(footing, center, pace);
        }
    }
    for (mover, _) in site.movers().filter(|(_, role)| matches!(role, Role::Lift | Role::Ferry)) {
        for (origin, _) in roles::stops(mover) {
            let footing = Footing::Deck { model: mover.model, origin };
            let new = graph.stations().all(|(_, station)| station.footing != footing);
            if let Some(center) = deck_center(site, mover, footing, origin).filter(|_| new) {
                graph.add_station(footing, center, pace);
            }
        }
    }
}

fn deck_center(site: &Site, mover: &Mover, footing: Footing, origin: Vec3) -> Option<Vec3> {
    let (poses, rules) = (site.poses([footing; 2]), &site.profile.movement);
    let scene = Scene { movers: &poses, ..site.scene() };
    let bounds = mover.bounds.moved(origin);
    let top = bounds.center().with_z(bounds.max.z - rules.hull.min.z + 1.0);
    // The rules may allow no step at all.
    let stride = rules.step_height.max(1.0);
    let heights = (0..=(bounds.size().z / stride) as u32).map(|strides| strides as f32 * stride);
    let hits = heights.map(|depth| site.sweep(&scene, top - Vec3::Z * depth, top.with_z(bounds.min.z)));
    let mut standable = hits.filter(|hit| !hit.start_solid && hit.normal.z >= rules.min_ground_normal);
    // A deck that lies flush with the floor may lose the tie to it.
    standable.find(|hit| hit.target == Target::Mover(mover.model) || hit.end.z > top.z - 2.0).map(|hit| hit.end)
}

fn reach_of(site: &Site, footing: Footing) -> Bounds {
    site.triggers.iter().find(|(_, other)| *other == Some(footing)).map_or(Bounds::POINT, |(bounds, _)| *bounds)
}

fn touches(site: &Site, footing: Footing, point: Vec3) -> bool {
    launcher(movement::touch_triggers(&site.world, &site.profile.movement, &mut standing(point))) == Some(footing)
}

/// The most central place at which a player touches a launcher. Much of one may be buried in a wall or floor.
fn middle(site: &Site, footing: Footing) -> Option<Vec3> {
    const SHARES: [f32; 7] = [0.0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9];
    let (scene, reach) = (site.open_scene(), reach_of(site, footing));
    let settle = |column: Vec3| {
        let heights = [reach.max.z - 1.0, reach.center().z, reach.min.z + 0.25 * reach.size().z, reach.min.z + 2.0];
        let mut hits = heights.iter().map(|z| site.sweep(&scene, column.with_z(*z), column.with_z(reach.min.z + 1.0)));
        let hit = hits.find(|hit| !hit.start_solid)?;
        let points = [if hit.fraction < 1.0 { hit.end } else { column.with_z(reach.center().z) }, hit.end];
        points
            .into_iter()
            .find(|point| touches(site, footing, *point) && !site.sweep(&scene, *point, *point).start_solid)
    };
    let mut offsets: Vec<Vec3> = SHARES.iter().flat_map(|x| SHARES.map(|y| Vec3::new(*x, y, 0.0))).collect();
    offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
    offsets.into_iter().find_map(|offset| settle(reach.center() + offset * reach.size() * 0.5))
}

pub fn travel_from(launcher: Footing) -> Travel {
    if matches!(launcher, Footing::Pad(_)) { Travel::Pad } else { Travel::Teleport }
}

/// A body just thrown by a launcher that it touched at `origin`.
pub fn launch(site: &Site, origin: Vec3) -> Body {
    let mut body = standing(origin);
    movement::touch_triggers(&site.world, &site.profile.movement, &mut body);
    body.flags.remove(BodyFlags::GROUNDED);
    body
}

/// Bodies thrown from a launcher's middle, and from wherever someone who runs on from each side first touches it.
pub fn launches(site: &Site, ground: &Ground, footing: Footing, center: Vec3) -> Vec<Body> {
    let reach = reach_of(site, footing);
    let trial = site.trial(site.open_scene());
    let from_side = |side: Vec3| {
        let rim = (reach.center() + side * reach.size() * 0.5).with_z(center.z);
        let around = Bounds::new(rim, rim).grown(Vec3::splat(site.profile.width()));
        let outside = ground.position(ground.nearest(rim, around, |_| true)?);
        // A sunken pad is first touched well inside its rim.
        let way_in = Link { from: outside, edge: outside, to: center, reaches: footing, ..Link::default() };
        let velocity = (center - outside).with_z(0.0).normalize_or_zero() * site.profile.movement.run_speed;
        let run = trial.fly(&way_in, Pilot::default(), Body { velocity, ..standing(outside) });
        (run.ending == Ending::Arrived).then_some(run.body.origin)
    };
    let rim = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter().filter_map(from_side);
    let mut bodies: Vec<Body> = [center].into_iter().chain(rim).map(|origin| launch(site, origin)).collect();
    bodies.dedup();
    bodies
}

/// A point well inside a launcher for a player to make for, given one at its rim.
pub fn aim_into(site: &Site, footing: Footing, rim: Vec3) -> Vec3 {
    let inward = (reach_of(site, footing).center() - rim).truncate();
    rim + inward.clamp_length_max(1.2 * site.profile.width()).extend(0.0)
}

/// A low guess at the seconds from a launch to a lead's landing.
pub fn least_flight(site: &Site, lead: &Lead) -> f32 {
    let Footing::Pad(pad) = lead.leaves else { return 0.3 };
    let rules = &site.profile.movement;
    let rise = movement::launch_velocity(&site.entities().pads[pad].launch, rules.gravity).z;
    movement::model(rules).arc(rise).landing_time(lead.to.z - lead.from.z).max(0.0)
}

/// The seconds that one waits, on average, to board a deck.
pub fn wait(site: &Site, footing: Footing) -> f32 {
    let Footing::Deck { model, .. } = footing else { return 0.0 };
    let ferry = site.movers().find(|(mover, role)| mover.model == model && *role == Role::Ferry);
    ferry.map_or(0.5, |(mover, _)| 1.0 + 0.5 * roles::stops(mover).iter().map(|(_, seconds)| seconds).sum::<f32>())
}

/// Looks for everywhere that a station leads to, and returns the work done.
pub fn explore(site: &Site, survey: &mut Survey, station: &Polygon) -> u32 {
    match station.footing {
        Footing::Deck { .. } => explore_deck(site, survey, station),
        _ => explore_launcher(site, survey, station),
    }
}

fn headings() -> impl Iterator<Item = Vec3> {
    (0..DIRECTIONS).map(|turn| Angles::new(0.0, (360 * turn) as f32 / DIRECTIONS as f32).forward())
}

fn explore_launcher(site: &Site, survey: &mut Survey, station: &Polygon) -> u32 {
    let (leaves, poses) = (station.footing, site.poses([Footing::Floor; 2]));
    let start = launch(site, station.center);
    let trial = site.trial(Scene { movers: &poses, ..site.scene() });
    let travel = travel_from(leaves);
    let apex_ms = movement::model(&site.profile.movement).arc(start.velocity.z).apex_ms();
    let mut coasts = COASTS.map(|share| (share * apex_ms) as i32).to_vec();
    coasts.dedup();
    let steered = coasts.iter().flat_map(|coast_ms| headings().map(move |heading| (start, heading, *coast_ms)));
    let mut work = 0;
    // From its middle a pad may throw a player against something that a flight from its rim clears.
    let entries = launches(site, &survey.ground, leaves, station.center);
    let unsteered = entries.into_iter().map(|body| (body, Vec3::ZERO, i32::MAX));
    for (start, heading, coast_ms) in unsteered.chain(steered) {
        let link =
            Link { travel, leaves, edge: start.origin, to: start.origin + heading * FAR, coast_ms, ..Link::default() };
        let flight = trial.fly_to_landing(&link, Pilot::default(), start);
        work += flight.elapsed_ms as u32 / 16;
        let Ending::Strayed(reaches) = flight.ending else { continue };
        let landing = match reaches {
            Footing::Floor => site.arc(&trial.scene, flight.body.origin, Vec3::ZERO),
            launcher => Some((flight.body.origin, launcher)),
        };
        let noted = survey.leads.len();
        survey.note(site, travel, (station.center, leaves), landing);
        // An unsteered flight is best steered all the same, since players do not enter at the middle.
        let tries = if coast_ms == i32::MAX { coasts.clone() } else { vec![coast_ms] };
        if let Some(&lead) = survey.leads.get(noted) {
            survey.leads.truncate(noted);
            survey.leads.extend(tries.into_iter().map(|coast_ms| Lead { coast_ms, ..lead }));
        }
    }
    work
}

fn explore_deck(site: &Site, survey: &mut Survey, station: &Polygon) -> u32 {
    let (deck, poses) = (station.footing, site.poses([station.footing; 2]));
    let scene = Scene { movers: &poses, ..site.scene() };
    for heading in headings() {
        let mut edge = station.center;
        loop {
            let next = edge + heading * survey.ground.spacing;
            match site.stand_in(&scene, next) {
                Stand::Mover { z, model } if matches!(deck, Footing::Deck { model: own, .. } if own == model) => {
                    edge = next.with_z(z);
                    continue;
                }
                Stand::Floor { z, .. } => {
                    survey.note(site, Travel::Walk, (edge, deck), Some((next.with_z(z), Footing::Floor)))
                }
                Stand::Launcher { z, footing } => {
                    survey.note(site, Travel::Walk, (edge, deck), Some((next.with_z(z), footing)))
                }
                end => survey.scout(site, &scene, (edge, deck), heading.truncate(), end == Stand::Wall),
            }
            break;
        }
    }
    DIRECTIONS * 80
}

/// Whether a player can count on finding a deck here: a lift waits only at rest.
pub fn can_board(site: &Site, footing: Footing) -> bool {
    let Footing::Deck { model, origin } = footing else { return false };
    site.movers().any(|(mover, role)| mover.model == model && (role == Role::Ferry || origin == mover.rest))
}

pub fn add_rides(site: &Site, graph: &mut Graph) {
    for (mover, role) in site.movers().filter(|(_, role)| matches!(role, Role::Lift | Role::Ferry)) {
        let deck = |origin: Vec3| {
            let footing = Footing::Deck { model: mover.model, origin };
            graph
                .stations()
                .find(|(_, station)| station.footing == footing)
                .map(|(id, station)| (id, station.center, footing))
        };
        let stops = roles::stops(mover);
        let legs =
            stops.iter().zip(stops.iter().cycle().skip(1)).take(if role == Role::Lift { 1 } else { stops.len() });
        let legs: Vec<_> = legs.filter_map(|(from, to)| Some((deck(from.0)?, deck(to.0)?, from.1))).collect();
        for ((from_polygon, from, leaves), (to_polygon, to, reaches), seconds) in legs {
            let control = control_from(site, mover, from);
            let clear =
                site.sweep(&Scene { movers: &[], ..site.scene() }, from + Vec3::Z, to + Vec3::Z).fraction == 1.0;
            if clear && from_polygon != to_polygon && (control.is_some() || mover.activation != Activation::Switch) {
                let (travel, cost) = (Travel::Ride, seconds + surcharge(Travel::Ride));
                let ends = Link {
                    from,
                    edge: from,
                    apex: from,
                    to,
                    from_polygon,
                    to_polygon,
                    leaves,
                    reaches,
                    ..Link::default()
                };
                graph.add_link(Link { travel, control, seconds, cost, needs: Abilities::RIDES, ..ends });
            }
        }
    }
}

/// A switch for the mover that can be worked without leaving its deck.
fn control_from(site: &Site, mover: &Mover, center: Vec3) -> Option<Control> {
    let rules = &site.profile.movement;
    let deck = mover.bounds.moved(mover.rest).grown(Vec3::splat(site.profile.width()));
    let mut switches = site.entities().switches.iter().filter(|switch| switch.starts.contains(&mover.model));
    let usable = switches.find(|switch| match switch.shot {
        true => super::switches::can_shoot(site, center, switch),
        false => {
            let reach = switch.bounds.touched_by(rules.hull);
            let nearest = reach.nearest(center);
            (nearest.z - center.z).abs() < 1.0 && deck.contains(nearest.with_z(deck.center().z))
        }
    })?;
    let target = if usable.shot { usable.bounds.center() } else { usable.bounds.nearest(center) };
    Some(Control { target, shot: usable.shot, model: mover.model })
}
