//! Works out where each item comes to rest and how a player picks it up, adding a link for one that hangs in the air.

use super::approaches::approaches;
use super::candidate::LinkCandidate;
use super::context::{BuildContext, standing};
use super::graph::BuildGraph;
use super::launchers::{self, COAST_FRACTIONS};
use super::placement::{draft_link, run_up};
use super::validation::LinkValidator;
use crate::collision::Scene;
use crate::level::{Contents, ItemSpot};
use crate::math::{Bounds, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::links::follower::{LinkFollower, PICKUP_RANGE};
use crate::nav::links::simulation::{HARMFUL, LinkOutcome};
use crate::nav::mesh::heightfield::{Cell, Heightfield};
use crate::nav::mesh::item_site::{Access, ItemSite, Obstruction};
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::regions::{Reachability, Regions};
use crate::nav::mesh::travel::{Abilities, Travel};

/// Half the side of an item's box, in units.
const ITEM_RADIUS: f32 = 15.0;

/// Where the game leaves an item, or `None` if it is buried and the game removes it.
fn resting_place(context: &BuildContext, spot: &ItemSpot) -> Option<Vec3> {
    if spot.suspended {
        return Some(spot.position);
    }
    let drop = |from: Vec3, radius: f32| {
        let hull = Bounds::POINT.grown(Vec3::splat(radius));
        let hit = context.scene().sweep(from, from - Vec3::Z * 4096.0, hull, Contents::SOLID);
        (!hit.start_solid).then_some(hit.end + Vec3::Z * (ITEM_RADIUS - radius))
    };
    // Only Quake removes an item that touches a solid. Other games put theirs right on the floor, or against a wall.
    let is_compiled_map = context.world.level().is_compiled_map();
    drop(spot.position, ITEM_RADIUS).or_else(|| drop(spot.position + Vec3::Z, 0.0).filter(|_| !is_compiled_map))
}

/// Finds a way to each item, given the navmesh and the links so far.
pub struct ItemLinker<'a> {
    pub context: &'a BuildContext,
    pub ground: &'a Heightfield,
    pub graph: &'a mut BuildGraph,
    pub validator: &'a mut LinkValidator,
    pub regions: &'a Regions,
}

impl ItemLinker<'_> {
    pub fn site_of(&mut self, spot: &ItemSpot) -> ItemSite {
        let Some(position) = resting_place(self.context, spot) else {
            return ItemSite { position: spot.position, access: Access::Blocked(Obstruction::Buried) };
        };
        let access = [Reachability::Usual, Reachability::RocketJump]
            .into_iter()
            .find_map(|reach| self.standing_access(position, reach).or_else(|| self.catch(position, reach)))
            .or_else(|| self.standing_access(position, Reachability::OneWay))
            .or_else(|| self.standing_access(position, Reachability::None))
            .unwrap_or_else(|| Access::Blocked(self.obstruction(position)));
        ItemSite { position, access }
    }

    fn obstruction(&self, item: Vec3) -> Obstruction {
        let scene = self.context.open_scene();
        if scene.contents(item).intersects(HARMFUL)
            || self.context.triggers.iter().any(|(reach, footing)| footing.is_none() && reach.contains(item))
        {
            Obstruction::Hazard
        } else if scene.contents(item).intersects(Contents::PLAYER_CLIP | Contents::BOT_CLIP) {
            Obstruction::Clipped
        } else {
            Obstruction::OutOfReach
        }
    }

    /// Finds a place to stand that is within pickup range, and at least as reachable as `reach`.
    fn standing_access(&self, item: Vec3, reach: Reachability) -> Option<Access> {
        let within = Bounds::new(item, item).grown(Vec3::new(PICKUP_RANGE, PICKUP_RANGE, PICKUP_RANGE + 3.0));
        let usable = |cell: &Cell| self.regions.reach(cell.polygon) >= reach;
        if let Some(cell) = self.ground.nearest(item, within, usable) {
            return Some(Access::Stand { point: self.ground.position(cell), polygon: self.ground.cell(cell).polygon });
        }
        let mut platforms =
            self.graph.link_nodes().filter(|(id, node)| !node.footing.launches() && self.regions.reach(*id) >= reach);
        platforms
            .find(|(_, platform)| within.contains(platform.center))
            .map(|(polygon, platform)| Access::Stand { point: platform.center, polygon })
    }

    /// Finds a flight that passes through the item and lands somewhere that a player can get back from.
    fn catch(&mut self, item: Vec3, reach: Reachability) -> Option<Access> {
        let context = self.context;
        let mut candidates: Vec<LinkCandidate> = Vec::new();
        for (_, node) in
            self.graph.link_nodes().filter(|(id, at)| at.footing.launches() && self.regions.reach(*id) >= reach)
        {
            let start = launchers::launch(context, node.center);
            let apex_seconds = movement::model(&context.profile.movement).arc(start.velocity.z).apex_time();
            if start.origin.z + 0.5 * start.velocity.z * apex_seconds + PICKUP_RANGE > item.z {
                let travel = launchers::travel_from(node.footing);
                let candidate = LinkCandidate::new(travel, (node.center, node.footing), (item, SurfaceKind::Floor));
                candidates.extend(
                    COAST_FRACTIONS[..2]
                        .iter()
                        .map(|share| LinkCandidate { coast_ms: (1000.0 * share * apex_seconds) as i32, ..candidate }),
                );
            }
        }
        let feet = item - Vec3::Z * (PICKUP_RANGE - 2.0 - context.profile.movement.step_height);
        let mut from_ground = approaches(context, self.ground, self.graph, (feet, SurfaceKind::Floor));
        from_ground.retain(|candidate| {
            self.graph
                .polygon_at(self.ground, candidate.from, SurfaceKind::Floor)
                .is_some_and(|id| self.regions.reach(id) >= reach)
        });
        from_ground.retain(|candidate| reach < Reachability::Usual || candidate.travel != Travel::RocketJump);
        let jumps = from_ground
            .iter()
            .filter(|candidate| candidate.travel == Travel::Drop)
            .map(|candidate| LinkCandidate { travel: Travel::Jump, ..*candidate });
        let candidates: Vec<LinkCandidate> = from_ground.iter().copied().chain(candidates).chain(jumps).collect();
        let link = candidates.iter().find_map(|candidate| self.catch_by(candidate, item, reach))?;
        Some(Access::Catch(self.graph.add_link(link)))
    }

    fn catch_by(&mut self, candidate: &LinkCandidate, item: Vec3, reach: Reachability) -> Option<Link> {
        let context = self.context;
        let ground = self.ground;
        // The run-up points at the item, wherever the flight then lands.
        let (from, edge) = match candidate.leaves {
            SurfaceKind::Floor => run_up(ground, ground.beneath(candidate.from)?, candidate, item, true),
            _ => (candidate.from, candidate.from),
        };
        let from_polygon = self.graph.polygon_at(ground, from, candidate.leaves)?;
        let outward = Link {
            travel: candidate.travel,
            from,
            edge,
            to: item,
            leaves: candidate.leaves,
            catch: Some(item),
            coast_ms: candidate.coast_ms,
            ..Link::default()
        };
        let start = if candidate.leaves.launches() { launchers::launch(context, from) } else { standing(from) };
        let poses = context.poses([SurfaceKind::Floor; 2]);
        let simulator = context.simulator(Scene { movers: &poses, ..context.scene() });
        let onward = Link { to: item + (item - start.origin).with_z(0.0), ..outward };
        let flights =
            [outward, onward].map(|link| simulator.simulate_to_landing(&link, LinkFollower::default(), start));
        self.validator.work += flights.iter().map(|flight| flight.elapsed_ms as u32 / 16).sum::<u32>();
        if !flights[0].caught {
            return None;
        }
        let natural = flights.iter().filter_map(|flight| match flight.ending {
            LinkOutcome::Strayed(SurfaceKind::Floor) => context.arc(&simulator.scene, flight.body.origin, Vec3::ZERO),
            LinkOutcome::Strayed(launcher) => Some((flight.body.origin, launcher)),
            _ => None,
        });
        let known = self.graph.leaving[from_polygon as usize].iter().filter_map(|edge| edge.link);
        let known = known
            .map(|id| &self.graph.links[id as usize])
            .filter(|_| candidate.leaves.launches())
            .map(|link| (link.to, link.reaches));
        let landings: Vec<(Vec3, SurfaceKind)> = natural.chain(known).chain([(from, SurfaceKind::Floor)]).collect();
        landings.into_iter().find_map(|(to, reaches)| {
            let near = Bounds::new(to, to).grown(Vec3::splat(2.0 * ground.spacing));
            let to =
                if reaches == SurfaceKind::Floor { ground.position(ground.nearest(to, near, |_| true)?) } else { to };
            let landed = draft_link(context, ground, self.graph, &LinkCandidate { to, reaches, ..*candidate }, true)?;
            let link = Link { from, edge, from_polygon, catch: Some(item), ..landed };
            let needs =
                link.needs | if reach < Reachability::Usual { Abilities::ROCKET_JUMP } else { Abilities::empty() };
            (self.regions.reach(link.to_polygon) >= reach)
                .then(|| self.validator.validate(context, ground, Link { needs, ..link }))?
        })
    }
}
