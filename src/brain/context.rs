//! What every player may know: the rules, the map, the score and the time.

use super::knowledge::Knowledge;
use super::scoreboard::Scoreboard;
use super::team::Radio;
use super::tuning::Tuning;
use crate::collision::{MoverPose, Scene, World};
use crate::frame::{BotControl, PlayerId};
use crate::level::{Cluster, PvsRow};
use crate::math::{Millis, Vec3, seconds};
use crate::nav::{Cell, Heightfield, ItemSite, NavPoint, Navigation, Overlay};
use crate::rules::{ClassRules, MovementRules, Relation, Rules};

/// What all the bots of one class may know in one frame.
#[derive(Clone, Copy)]
pub struct FrameContext<'a> {
    pub world: &'a World,
    pub knowledge: &'a Knowledge,
    pub overlay: &'a Overlay,
    pub navigation: &'a Navigation,
    pub scoreboard: &'a Scoreboard,
    pub radio: &'a Radio,
    pub now: Millis,
    /// How long the next frame is expected to be.
    pub frame_ms: Millis,
}

impl<'a> FrameContext<'a> {
    pub fn rules(&self) -> &'a Rules {
        &self.knowledge.rules
    }

    pub fn movement(&self) -> &'a MovementRules {
        &self.knowledge.rules.movement
    }

    pub fn class(&self, class: u8) -> &'a ClassRules {
        &self.knowledge.classes[usize::from(class)]
    }

    pub fn ground(&self) -> &'a Heightfield {
        &self.navigation.ground
    }

    /// The player's width, in units.
    pub fn width(&self) -> f32 {
        self.navigation.profile.width()
    }

    pub fn frame_seconds(&self) -> f32 {
        seconds(self.frame_ms)
    }

    pub fn site(&self, spot: usize) -> &'a ItemSite {
        &self.navigation.items[self.knowledge.spots[spot].index]
    }

    /// The ground at or below a point, or else near it.
    pub fn place_under(&self, point: Vec3) -> Option<NavPoint> {
        let cell = self.ground().beneath(point).map(|cell| self.ground().get(cell));
        cell.map(|cell| NavPoint { polygon: cell.polygon, point: point.with_z(cell.z) })
            .or_else(|| self.navigation.locate(point))
    }

    /// About how many seconds a trip takes, without the cost of finding a route that is not at hand.
    pub fn seconds_between(&self, from: NavPoint, to: NavPoint) -> f32 {
        BotContext { frame: *self, tuning: Tuning::DEFAULT, control: &BotControl::FREE, forced_target: None }
            .seconds_between(from, to)
    }

    /// The potentially visible set of a cluster, from the map's compiler. It is not used once a solid has been destroyed.
    pub fn pvs_row(&self, from: Cluster) -> PvsRow<'a> {
        let is_intact = self.overlay.removed_solids().is_empty();
        self.world.level().visibility().pvs_row(if is_intact { from } else { Cluster::UNKNOWN })
    }

    /// The level with these movers in it.
    pub fn scene(&self, movers: &'a [MoverPose]) -> Scene<'a> {
        Scene { movers, removed: self.overlay.removed_solids(), ..self.world.scene() }
    }
}

/// A frame as one bot thinks about it: what all may know, its own tuning, and what the host has set for it.
#[derive(Clone, Copy)]
pub struct BotContext<'a> {
    pub frame: FrameContext<'a>,
    pub tuning: &'a Tuning,
    pub control: &'a BotControl,
    /// Whom it has been told to engage, or else its settings' target.
    pub forced_target: Option<PlayerId>,
}

impl<'a> std::ops::Deref for BotContext<'a> {
    type Target = FrameContext<'a>;

    fn deref(&self) -> &Self::Target {
        &self.frame
    }
}

impl BotContext<'_> {
    /// Whether a player whose team stands like this to the bot's is its enemy.
    pub fn makes_enemy(&self, player: PlayerId, relation: Relation) -> bool {
        relation == Relation::Hostile || self.forced_target == Some(player)
    }

    /// Multiplies the time between plans. In a melee few of them last, and news calls for a new one anyway.
    pub fn planning_slack(&self) -> f32 {
        let tuning = &self.tuning.goals;
        (self.scoreboard.playing() as f32 / tuning.melee_players as f32).clamp(1.0, tuning.most_melee_slack)
    }

    /// So many play that enemies need no finding, and there is too much to keep an eye on.
    pub fn is_melee(&self) -> bool {
        self.scoreboard.playing() > self.tuning.goals.melee_players
    }

    /// With so many in the game, there is no time to play against one of them.
    pub fn is_crowded(&self) -> bool {
        self.scoreboard.playing() > self.tuning.foresight.most_players
    }

    /// Plain ground, clear of deadly edges.
    pub fn is_firm(&self, cell: &Cell) -> bool {
        cell.area.is_empty() && cell.safety >= self.tuning.avoidance.edge_safety
    }

    /// As [`FrameContext::seconds_between`], with this bot's guess where no route is at hand.
    pub fn seconds_between(&self, from: NavPoint, to: NavPoint) -> f32 {
        self.navigation.known_seconds(from, to).unwrap_or_else(|| {
            let tuning = &self.tuning.goals;
            let offset = to.point - from.point;
            (tuning.route_winding * offset.length() + tuning.climb_cost * offset.z.max(0.0)) / self.movement().run_speed
        })
    }
}

impl<'a> FrameContext<'a> {
    #[deprecated(since = "1.1.0", note = "renamed to `pvs_row`")]
    pub fn outlook(&self, from: Cluster) -> PvsRow<'a> {
        self.pvs_row(from)
    }
}
