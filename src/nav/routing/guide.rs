//! Hierarchical pathfinding. A route is found over the top tier of clusters, and its costs are the heuristic for the tier
//! below, and so on down to the navmesh. A search is drawn along the route above it and not confined to it, so it finds
//! a way whenever there is one.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::astar::{AStar, Estimate, Heuristic, RouteRules, SearchStatus};
use super::cone::Cone;
use super::graph::{NodeId, Passage, RouteGraph};
use super::hierarchy::{Hierarchy, TIERS};
use super::tier::ClusterTier;
use crate::math::{Vec2, Vec3};
use crate::nav::mesh::area::AreaCosts;
use crate::nav::mesh::cell::NONE;
use crate::nav::mesh::link::Link;
use crate::nav::mesh::navmesh::portal_crossing;
use crate::nav::mesh::point::NavPoint;
use crate::nav::mesh::tile::TileKey;
use crate::nav::mesh::travel::Abilities;

/// The heuristic's weight over clusters, and over polygons, whose small detours the tier above knows nothing of.
const CLUSTER_WEIGHT: f32 = 1.15;
const POLYGON_WEIGHT: f32 = 1.15;
/// Along a route of this many clusters or more, what is lost at each obstacle counts for little beside the whole.
const LONG_ROUTE: usize = 8;
const LONG_ROUTE_WEIGHT: f32 = 1.5;
/// The hint for a node that heads straight for the goal.
const STRAIGHT: u32 = 0;
const MAX_SHORTCUTS: usize = 8;
/// A shortcut is considered if the straight lines to it and from it take up to this times the estimate without it.
const SHORTCUT_MARGIN: f32 = 1.5;
/// With ground that is cheaper than the usual kind, a route of fewer clusters than this says nothing about where it is.
const MIN_CLUSTERS_FOR_ROADS: usize = 4;

/// The way on from one cluster of a route.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct GuideLeg {
    cone: Cone,
    pace: f32,
    cluster: NodeId,
    /// A search can outlast its clusters, and their ids are used again elsewhere.
    block: Option<TileKey>,
}

#[derive(Clone, Copy)]
pub struct GuideRequest<'a> {
    pub start: NavPoint,
    pub goal: NavPoint,
    pub abilities: Abilities,
    pub costs: &'a AreaCosts,
    /// Seconds for each unit of distance, at a run.
    pub pace: f32,
}

/// A route over one tier, as a heuristic for the graph below.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Guide {
    legs: Vec<GuideLeg>,
    leg_of: FxHashMap<NodeId, u32>,
    /// Links that beat running, which distances know nothing of: where each starts, and the least cost from there.
    shortcuts: ArrayVec<(Vec3, f32), MAX_SHORTCUTS>,
}

/// A guide, with the tier that its route is over.
pub struct GuideHeuristic<'a> {
    guide: &'a Guide,
    tier: Option<&'a ClusterTier>,
    weight: f32,
}

impl Guide {
    pub fn with_capacity(legs: usize) -> Self {
        let leg_of = FxHashMap::with_capacity_and_hasher(legs, Default::default());
        Self { legs: Vec::with_capacity(legs), leg_of, shortcuts: ArrayVec::new() }
    }

    /// Makes it lead straight to the goal.
    pub fn reset(&mut self, request: &GuideRequest) {
        self.legs.clear();
        self.leg_of.clear();
        self.shortcuts.clear();
        let pace = request.pace * request.costs.least();
        self.legs.push(GuideLeg { cone: Cone::at(request.goal.point, 0.0), pace, cluster: NONE, block: None });
    }

    /// Plans down to the lowest tier, with `search` as scratch space. Returns whether there may be a route.
    pub fn plan(
        &mut self,
        hierarchy: &Hierarchy,
        request: &GuideRequest,
        search: &mut AStar,
        credit: &mut i64,
    ) -> bool {
        self.reset(request);
        let starts = hierarchy.ancestors(request.start.polygon);
        let goals = hierarchy.ancestors(request.goal.polygon);
        let rules =
            RouteRules { abilities: request.abilities, costs: request.costs, penalty: |_| Some(0.0), places: &[] };
        // A route cannot leave a cluster for a road and come back to it, so large clusters would hide roads.
        let has_roads = request.costs.least() < request.costs.of(0);
        for index in (0..TIERS).rev().filter(|index| starts[*index] != goals[*index]) {
            let tier = &hierarchy.tiers[index];
            if tier.block_of(starts[index]).and(tier.block_of(goals[index])).is_none() {
                return false;
            }
            let heuristic =
                GuideHeuristic { guide: self, tier: hierarchy.tiers.get(index + 1), weight: CLUSTER_WEIGHT };
            search.begin((starts[index], request.start.point), (goals[index], request.goal.point), self.first_hint());
            let mut left = i64::MAX;
            let status = search.advance(tier, &heuristic, &rules, &mut left);
            *credit -= i64::MAX - left;
            if status != SearchStatus::Found {
                return false;
            }
            self.reset(request);
            if !has_roads || (index == 0 && search.ancestry(search.best()).count() >= MIN_CLUSTERS_FOR_ROADS) {
                self.follow(tier, search, request);
            }
        }
        true
    }

    /// Takes the route that a search has found, from the goal back.
    fn follow(&mut self, tier: &ClusterTier, search: &AStar, request: &GuideRequest) {
        let pace_of = |id: NodeId| tier.node(id).pace * request.costs.of(tier.node(id).kind);
        let mut cone = Cone::at(request.goal.point, 0.0);
        for position in search.ancestry(search.best()) {
            let node = search.node(position);
            let pace = pace_of(node.id);
            self.leg_of.insert(node.id, self.legs.len() as u32);
            self.legs.push(GuideLeg { cone, pace, cluster: node.id, block: tier.block_of(node.id) });
            let before = search.node(node.parent);
            let Some(passage) = tier.passages(before.id).nth(node.passage as usize) else { break };
            let [left, right] = passage.ends;
            cone = match passage.link {
                Some((_, cost)) => Cone::at(left, cone.cost_from(right, pace) + cost),
                None if pace_of(before.id) != pace => {
                    let crossing = portal_crossing(left, right, before.point.truncate(), cone.apex.truncate());
                    Cone::at(crossing, cone.cost_from(crossing, pace))
                }
                None => cone.through(left, right, pace),
            };
        }
    }

    /// The hint for the start of a search.
    pub fn first_hint(&self) -> u32 {
        self.legs.len() as u32 - 1
    }

    /// The estimated cost of the whole route.
    pub fn seconds_from(&self, start: Vec3) -> f32 {
        self.legs.last().map_or(0.0, |leg| leg.cone.cost_from(start, leg.pace))
    }

    /// Notes the most promising of the links that beat running.
    pub fn consider_shortcuts<'a>(&mut self, request: &GuideRequest, links: impl Iterator<Item = &'a Link>) {
        let pace = self.legs[STRAIGHT as usize].pace;
        let whole = |(from, rest): &(Vec3, f32)| request.start.point.distance(*from) * pace + rest;
        let limit = SHORTCUT_MARGIN * self.seconds_from(request.start.point);
        for link in links.filter(|link| request.abilities.contains(link.needs)) {
            let shortcut = (link.from, link.cost + link.to.distance(request.goal.point) * pace);
            let rank = self.shortcuts.partition_point(|other| whole(other) <= whole(&shortcut));
            if whole(&shortcut) < limit && rank < MAX_SHORTCUTS {
                self.shortcuts.truncate(MAX_SHORTCUTS - 1);
                self.shortcuts.insert(rank, shortcut);
            }
        }
    }

    /// The heuristic for a search of the navmesh.
    pub fn for_polygons<'a>(&'a self, hierarchy: &'a Hierarchy) -> GuideHeuristic<'a> {
        let weight = if self.legs.len() > LONG_ROUTE { LONG_ROUTE_WEIGHT } else { POLYGON_WEIGHT };
        GuideHeuristic { guide: self, tier: Some(&hierarchy.tiers[0]), weight }
    }
}

impl Heuristic for GuideHeuristic<'_> {
    fn weight(&self) -> f32 {
        self.weight
    }

    /// Off the route, a node goes by the leg of the node before it.
    #[inline(always)]
    fn estimate(&self, passage: &Passage, hint: u32, enter: impl Fn(Vec2) -> Vec3) -> Option<Estimate> {
        let Guide { legs, leg_of, shortcuts } = self.guide;
        let own = self.tier.and_then(|tier| {
            let cluster = tier.cluster_of(passage.to);
            let listed =
                || leg_of.get(&cluster).copied().filter(|leg| legs[*leg as usize].block == tier.block_of(cluster));
            if legs[hint as usize].cluster == cluster { Some(hint) } else { listed() }
        });
        let is_shortcut = || passage.link.is_some() && shortcuts.iter().any(|(from, _)| *from == passage.ends[0]);
        let hint = own.unwrap_or_else(|| if is_shortcut() { STRAIGHT } else { hint });
        let leg = &legs[hint as usize];
        let mut heads_for = leg.cone.apex.truncate();
        let mut point = enter(heads_for);
        let mut seconds = leg.cone.cost_from(point, leg.pace);
        for (from, rest) in shortcuts {
            let by_shortcut = |point: Vec3| point.distance(*from) * legs[STRAIGHT as usize].pace + rest;
            if by_shortcut(point) < seconds {
                heads_for = from.truncate();
                point = enter(heads_for);
                seconds = by_shortcut(point);
            }
        }
        Some(Estimate { point, heads_for, remaining: seconds, hint })
    }
}
