//! Works out where each item comes to rest and how a player gets it.

use super::draft::{draft, run_up};
use super::graph::Graph;
use super::lead::Lead;
use super::prove::Prover;
use super::site::{Site, standing};
use super::stations::{self, COASTS};
use crate::collision::Scene;
use crate::level::{Contents, ItemSpot};
use crate::math::{Bounds, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::flight::{Ending, HARMFUL};
use crate::nav::ground::{Cell, Ground};
use crate::nav::item_site::{Access, ItemSite, Obstruction};
use crate::nav::link::{Abilities, Footing, Link, Travel};
use crate::nav::mesh::{Area, PolygonId};
use crate::nav::pilot::{Pilot, SURE_PICKUP};
use crate::nav::regions::{Reach, Regions};

/// Half the side of an item's box, in units.
const ITEM_RADIUS: f32 = 15.0;
/// Leaps at an item or a deck are tried from this many polygons, within this many running seconds of it.
const MOST_APPROACHES: usize = 24;
const APPROACH_SECONDS: f32 = 1.5;

/// Where the game leaves an item, or `None` if it is buried and the game removes it.
fn resting_place(site: &Site, spot: &ItemSpot) -> Option<Vec3> {
    if spot.suspended {
        return Some(spot.position);
    }
    let drop = |from: Vec3, radius: f32| {
        let hull = Bounds::POINT.grown(Vec3::splat(radius));
        let hit = site.scene().sweep(from, from - Vec3::Z * 4096.0, hull, Contents::SOLID);
        (!hit.start_solid).then_some(hit.end + Vec3::Z * (ITEM_RADIUS - radius))
    };
    // Only Quake removes an item that touches a solid. Other games put theirs right on the floor, or against a wall.
    let is_compiled_map = site.world.level().is_compiled_map();
    drop(spot.position, ITEM_RADIUS).or_else(|| drop(spot.position + Vec3::Z, 0.0).filter(|_| !is_compiled_map))
}

pub struct Fetcher<'a> {
    pub site: &'a Site,
    pub ground: &'a Ground,
    pub graph: &'a mut Graph,
    pub prover: &'a mut Prover,
    pub regions: &'a Regions,
}

impl Fetcher<'_> {
    pub fn site_of(&mut self, spot: &ItemSpot) -> ItemSite {
        let Some(position) = resting_place(self.site, spot) else {
            return ItemSite { position: spot.position, access: Access::Blocked(Obstruction::Buried) };
        };
        let access = [Reach::Usual, Reach::RocketJump]
            .into_iter()
            .find_map(|reach| self.stand_by(position, reach).or_else(|| self.catch(position, reach)))
            .or_else(|| self.stand_by(position, Reach::OneWay))
            .or_else(|| self.stand_by(position, Reach::None))
            .unwrap_or_else(|| Access::Blocked(self.obstruction(position)));
        ItemSite { position, access }
    }

    fn obstruction(&self, item: Vec3) -> Obstruction {
        let scene = self.site.open_scene();
        if scene.contents(item).intersects(HARMFUL)
            || self.site.triggers.iter().any(|(reach, footing)| footing.is_none() && reach.contains(item))
        {
            Obstruction::Hazard
        } else if scene.contents(item).intersects(Contents::PLAYER_CLIP | Contents::BOT_CLIP) {
            Obstruction::Clipped
        } else {
            Obstruction::OutOfReach
        }
    }

    fn stand_by(&self, item: Vec3, reach: Reach) -> Option<Access> {
        let within = Bounds::new(item, item).grown(Vec3::new(SURE_PICKUP, SURE_PICKUP, SURE_PICKUP + 3.0));
        let usable = |cell: &Cell| self.regions.reach(cell.polygon) >= reach;
        if let Some(cell) = self.ground.nearest(item, within, usable) {
            return Some(Access::Stand { point: self.ground.position(cell), polygon: self.ground.cell(cell).polygon });
        }
        let mut decks = self
            .graph
            .stations()
            .filter(|(id, station)| !station.footing.launches() && self.regions.reach(*id) >= reach);
        decks
            .find(|(_, deck)| within.contains(deck.center))
            .map(|(polygon, deck)| Access::Stand { point: deck.center, polygon })
    }

    /// Finds a flight that passes through the item and lands somewhere that a player can get back from.
    fn catch(&mut self, item: Vec3, reach: Reach) -> Option<Access> {
        let site = self.site;
        let mut leads: Vec<Lead> = Vec::new();
        for (_, station) in
            self.graph.stations().filter(|(id, at)| at.footing.launches() && self.regions.reach(*id) >= reach)
        {
            let start = stations::launch(site, station.center);
            let apex_seconds = movement::model(&site.profile.movement).arc(start.velocity.z).apex_time();
            if start.origin.z + 0.5 * start.velocity.z * apex_seconds + SURE_PICKUP > item.z {
                let travel = stations::travel_from(station.footing);
                let lead = Lead::new(travel, (station.center, station.footing), (item, Footing::Floor));
                leads.extend(
                    COASTS[..2].iter().map(|share| Lead { coast_ms: (1000.0 * share * apex_seconds) as i32, ..lead }),
                );
            }
        }
        let feet = item - Vec3::Z * (SURE_PICKUP - 2.0 - site.profile.movement.step_height);
        let mut leaps = approaches(site, self.ground, self.graph, (feet, Footing::Floor));
        leaps.retain(|lead| {
            self.graph
                .polygon_at(self.ground, lead.from, Footing::Floor)
                .is_some_and(|id| self.regions.reach(id) >= reach)
        });
        leaps.retain(|lead| reach < Reach::Usual || lead.travel != Travel::RocketJump);
        let jumps =
            leaps.iter().filter(|lead| lead.travel == Travel::Drop).map(|lead| Lead { travel: Travel::Jump, ..*lead });
        let leads: Vec<Lead> = leaps.iter().copied().chain(leads).chain(jumps).collect();
        let link = leads.iter().find_map(|lead| self.catch_by(lead, item, reach))?;
        Some(Access::Catch(self.graph.add_link(link)))
    }

    fn catch_by(&mut self, lead: &Lead, item: Vec3, reach: Reach) -> Option<Link> {
        let (site, ground) = (self.site, self.ground);
        // The run-up points at the item, wherever the flight then lands.
        let (from, edge) = match lead.leaves {
            Footing::Floor => run_up(ground, ground.beneath(lead.from)?, lead, item, true),
            _ => (lead.from, lead.from),
        };
        let from_polygon = self.graph.polygon_at(ground, from, lead.leaves)?;
        let outward = Link {
            travel: lead.travel,
            from,
            edge,
            to: item,
            leaves: lead.leaves,
            catch: Some(item),
            coast_ms: lead.coast_ms,
            ..Link::default()
        };
        let start = if lead.leaves.launches() { stations::launch(site, from) } else { standing(from) };
        let poses = site.poses([Footing::Floor; 2]);
        let trial = site.trial(Scene { movers: &poses, ..site.scene() });
        let onward = Link { to: item + (item - start.origin).with_z(0.0), ..outward };
        let flights = [outward, onward].map(|link| trial.fly_to_landing(&link, Pilot::default(), start));
        self.prover.work += flights.iter().map(|flight| flight.elapsed_ms as u32 / 16).sum::<u32>();
        if !flights[0].caught {
            return None;
        }
        let natural = flights.iter().filter_map(|flight| match flight.ending {
            Ending::Strayed(Footing::Floor) => site.arc(&trial.scene, flight.body.origin, Vec3::ZERO),
            Ending::Strayed(launcher) => Some((flight.body.origin, launcher)),
            _ => None,
        });
        let known = self.graph.leaving[from_polygon as usize].iter().filter_map(|edge| edge.link);
        let known = known
            .map(|id| &self.graph.links[id as usize])
            .filter(|_| lead.leaves.launches())
            .map(|link| (link.to, link.reaches));
        let landings: Vec<(Vec3, Footing)> = natural.chain(known).chain([(from, Footing::Floor)]).collect();
        landings.into_iter().find_map(|(to, reaches)| {
            let near = Bounds::new(to, to).grown(Vec3::splat(2.0 * ground.spacing));
            let to = if reaches == Footing::Floor { ground.position(ground.nearest(to, near, |_| true)?) } else { to };
            let landed = draft(site, ground, self.graph, &Lead { to, reaches, ..*lead }, true)?;
            let link = Link { from, edge, from_polygon, catch: Some(item), ..landed };
            let needs = link.needs | if reach < Reach::Usual { Abilities::ROCKET_JUMP } else { Abilities::empty() };
            (self.regions.reach(link.to_polygon) >= reach)
                .then(|| self.prover.prove(site, ground, Link { needs, ..link }))?
        })
    }
}

/// Leaps at a point in the air or on a deck from the ground around it, the gentlest and nearest first.
pub fn approaches(site: &Site, ground: &Ground, graph: &Graph, target: (Vec3, Footing)) -> Vec<Lead> {
    let range = APPROACH_SECONDS * site.profile.movement.run_speed;
    let nearest_in = |id: PolygonId| {
        let polygon = &graph.polygons[id as usize];
        let far =
            (polygon.center - target.0).truncate().length() > range + crate::nav::ground::TILE as f32 * ground.spacing;
        if far || polygon.area.intersects(Area::LOCKED | Area::LOW) || polygon.footing != Footing::Floor {
            return None;
        }
        let from = ground.position(
            ground.walk(ground.beneath(polygon.center)?, target.0.truncate(), |cell| cell.polygon == id).last,
        );
        Lead::between(site, (from, Footing::Floor), target, polygon.area.contains(Area::WATER))
    };
    let mut leads: Vec<Lead> = (0..graph.polygons.len() as PolygonId).filter_map(nearest_in).collect();
    leads.sort_by(|a, b| a.least_cost(&site.profile).total_cmp(&b.least_cost(&site.profile)));
    let (rockets, plain): (Vec<Lead>, Vec<Lead>) =
        leads.into_iter().partition(|lead| lead.travel == Travel::RocketJump);
    plain.into_iter().take(MOST_APPROACHES).chain(rockets.into_iter().take(MOST_APPROACHES / 2)).collect()
}
