//! Works out where each item comes to rest and how a player picks it up, adding a link for one that hangs in the air.

use super::approaches::approaches;
use super::candidate::LinkCandidate;
use super::context::{BuildContext, standing};
use super::launchers::{self, COAST_FRACTIONS};
use super::placement::{draft_link, run_up};
use super::validation::LinkValidator;
use crate::collision::{MoverPose, Scene, Target};
use crate::level::{Contents, ItemSpot};
use crate::math::{Bounds, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::links::follower::{LinkFollower, PICKUP_RANGE};
use crate::nav::links::movers::MoverRole;
use crate::nav::links::simulation::{HARMFUL, LinkOutcome};
use crate::nav::mesh::item_site::{Access, ItemSite, Obstruction};
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::navmesh::Polygon;
use crate::nav::mesh::travel::{Abilities, Travel};
use crate::nav::navigation::Navigation;
use crate::nav::routing::regions::Reachability;

/// Half the side of an item's box, in units.
const ITEM_RADIUS: f32 = 15.0;

/// Where the game leaves an item, or `None` if it is buried and the game removes it.
pub fn resting_place(context: &BuildContext, spot: &ItemSpot) -> Option<Vec3> {
    settle(context, spot).map(|(position, _)| position)
}

/// As [`resting_place`], and what the item lies on. Every mover is at rest.
fn settle(context: &BuildContext, spot: &ItemSpot) -> Option<(Vec3, Option<Target>)> {
    if spot.suspended {
        return Some((spot.position, None));
    }
    let ferries = context.movers().filter(|(_, role)| *role == MoverRole::Ferry);
    let ferries = ferries.map(|(mover, _)| MoverPose { model: mover.model, origin: mover.rest, angles: Vec3::ZERO });
    let poses: Vec<MoverPose> = context.scene().movers.iter().copied().chain(ferries).collect();
    let drop = |lift: f32, radius: f32| {
        let from = spot.position + Vec3::Z * lift;
        let hull = Bounds::POINT.grown(Vec3::splat(radius));
        // A platform may have moved off an item's place by the time that the item appears.
        let mut hits = [Scene { movers: &poses, ..context.scene() }, context.scene()]
            .into_iter()
            .map(|scene| scene.sweep(from, from - Vec3::Z * 4096.0, hull, Contents::SOLID));
        hits.find(|hit| !hit.start_solid).map(|hit| (hit.end + Vec3::Z * (ITEM_RADIUS - radius), Some(hit.target)))
    };
    // Only Quake 3 removes an item that touches a solid. Other games put theirs right on the floor, or against a wall.
    let is_strict = context.world.level().is_compiled_map() && !context.entities().keeps_touching_items;
    let nudged = || [1.0, ITEM_RADIUS + 1.0].into_iter().find_map(|lift| drop(lift, 0.0));
    drop(0.0, ITEM_RADIUS).or_else(|| nudged().filter(|_| !is_strict))
}

/// Finds a way to each item, given the navmesh and the links so far.
pub struct ItemLinker<'a> {
    pub context: &'a BuildContext,
    pub navigation: &'a Navigation,
    pub validator: &'a mut LinkValidator,
}

impl ItemLinker<'_> {
    /// With the link that catches the item, if it takes one. The site is blocked until that is in the navmesh.
    pub fn site_of(&mut self, spot: &ItemSpot) -> (ItemSite, Option<Link>) {
        let Some((position, under)) = settle(self.context, spot) else {
            return (ItemSite { position: spot.position, access: Access::Blocked(Obstruction::Buried) }, None);
        };
        let blocked = ItemSite { position, access: Access::Blocked(self.obstruction(position)) };
        for reach in [Reachability::Usual, Reachability::RocketJump, Reachability::OneWay, Reachability::None] {
            if let Some(site) = under.and_then(|under| self.on_platform(position, under, reach)) {
                return (site, None);
            } else if let Some(access) = self.navigation.standing_access(position, reach) {
                return (ItemSite { position, access }, None);
            } else if let Some(link) =
                (reach >= Reachability::RocketJump).then(|| self.catch(position, reach)).flatten()
            {
                return (blocked, Some(link));
            }
        }
        (blocked, None)
    }

    /// The site of an item that rides on a lift or a platform, as it is at a stop where that can be boarded.
    fn on_platform(&self, item: Vec3, under: Target, reach: Reachability) -> Option<ItemSite> {
        let navigation = self.navigation;
        let (mover, _) = self.context.movers().find(|(mover, _)| under == Target::Mover(mover.model))?;
        let is_boarded = |polygon| navigation.mesh.entering(polygon).len() > 1;
        let stops = navigation.link_nodes().filter_map(|(node, footing)| match footing {
            SurfaceKind::Deck { model, origin } if model == mover.model => Some((node, origin - mover.rest)),
            _ => None,
        });
        let usable = stops.filter(|(node, _)| navigation.reach(node.polygon) >= reach);
        let (node, shift) = usable.min_by_key(|(node, shift)| (*shift != Vec3::ZERO, !is_boarded(node.polygon)))?;
        let position = item + shift;
        let point = position.with_z(node.point.z).move_towards(node.point, 0.5 * PICKUP_RANGE);
        Some(ItemSite { position, access: Access::Stand { point, polygon: node.polygon } })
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

    /// Finds a flight that passes through the item and lands somewhere that a player can get back from.
    fn catch(&mut self, item: Vec3, reach: Reachability) -> Option<Link> {
        /// No launcher throws a player farther than this many seconds' running.
        const LAUNCH_RANGE: f32 = 30.0;
        let context = self.context;
        let navigation = self.navigation;
        let is_near = |node: &Polygon| node.center.distance(item) < LAUNCH_RANGE * context.profile.movement.run_speed;
        let nodes =
            navigation.link_nodes().filter(|(at, footing)| footing.launches() && navigation.reach(at.polygon) >= reach);
        let mut candidates: Vec<LinkCandidate> = Vec::new();
        for node in nodes.map(|(at, _)| navigation.mesh.polygon(at.polygon)).filter(|node| is_near(node)) {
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
        let mut from_ground = approaches(context, navigation, (feet, SurfaceKind::Floor));
        from_ground.retain(|candidate| {
            navigation.polygon_at(candidate.from, SurfaceKind::Floor).is_some_and(|id| navigation.reach(id) >= reach)
        });
        from_ground.retain(|candidate| reach < Reachability::Usual || candidate.travel != Travel::RocketJump);
        let jumps = from_ground
            .iter()
            .filter(|candidate| candidate.travel == Travel::Drop)
            .map(|candidate| LinkCandidate { travel: Travel::Jump, ..*candidate });
        let candidates: Vec<LinkCandidate> = from_ground.iter().copied().chain(candidates).chain(jumps).collect();
        candidates.iter().find_map(|candidate| self.catch_by(candidate, item, reach))
    }

    fn catch_by(&mut self, candidate: &LinkCandidate, item: Vec3, reach: Reachability) -> Option<Link> {
        let context = self.context;
        let navigation = self.navigation;
        let ground = &*navigation.ground;
        // The run-up points at the item, wherever the flight then lands.
        let (from, edge) = match candidate.leaves {
            SurfaceKind::Floor => run_up((context, ground), ground.beneath(candidate.from)?, candidate, item, true),
            _ => (candidate.from, candidate.from),
        };
        let from_polygon = navigation.polygon_at(from, candidate.leaves)?;
        let from = if candidate.leaves == SurfaceKind::Floor { context.settled(ground, from) } else { from };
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
        let known = navigation.mesh.links_from(from_polygon).filter(|_| candidate.leaves.launches());
        let known = known.map(|(_, link)| (link.to, link.reaches));
        let landings: Vec<(Vec3, SurfaceKind)> = natural.chain(known).chain([(from, SurfaceKind::Floor)]).collect();
        landings.into_iter().find_map(|(to, reaches)| {
            let near = Bounds::new(to, to).grown(Vec3::splat(2.0 * ground.spacing));
            let to =
                if reaches == SurfaceKind::Floor { ground.position(ground.nearest(to, near, |_| true)?) } else { to };
            let landed = draft_link(context, navigation, &LinkCandidate { to, reaches, ..*candidate }, true)?;
            let link = Link { from, edge, from_polygon, catch: Some(item), ..landed };
            let needs =
                link.needs | if reach < Reachability::Usual { Abilities::ROCKET_JUMP } else { Abilities::empty() };
            (navigation.reach(link.to_polygon) >= reach)
                .then(|| self.validator.validate(context, ground, Link { needs, ..link }))?
        })
    }
}
