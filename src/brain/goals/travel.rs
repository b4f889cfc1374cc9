//! What goals ask of steering, and what they are told of how it is going.

use crate::brain::context::BotContext;
use crate::math::Vec3;
use crate::nav::{Abilities, LinkId, NavPoint, Reachability};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Destination {
    pub point: Vec3,
    /// On the navmesh, where that is known already.
    pub place: Option<NavPoint>,
    /// A link to take at the end, for an item that is caught in mid-air.
    pub finale: Option<LinkId>,
    pub abilities: Abilities,
    /// Stop this many units short.
    pub stand_off: f32,
    /// An order or a duty asks for it, so no danger on the way puts the bot off.
    pub is_ordered: bool,
}

impl Destination {
    pub fn at(point: Vec3) -> Self {
        Self { point, ..Self::default() }
    }

    pub fn at_place(place: NavPoint) -> Self {
        Self { place: Some(place), ..Self::at(place.point) }
    }

    /// Somewhere to run past.
    pub fn by_way_of(ctx: &BotContext, point: Vec3) -> Self {
        Self { stand_off: ctx.tuning.goals.passing_distance * ctx.width(), ..Self::at(point) }
    }

    pub fn near_place(ctx: &BotContext, place: NavPoint) -> Self {
        Self { place: Some(place), ..Self::by_way_of(ctx, place.point) }
    }

    /// A rocket jump among `abilities` is used only if the item cannot be reached without.
    pub fn for_item(ctx: &BotContext, spot: usize, abilities: Abilities) -> Self {
        let site = ctx.site(spot);
        let (place, finale) = ctx.navigation.approach(site).unzip();
        let abilities =
            if ctx.navigation.item_reach(site) == Ok(Reachability::RocketJump) { abilities } else { Abilities::USUAL };
        Self { point: site.position, place, finale: finale.flatten(), abilities, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub enum MoveRequest {
    GoTo(Destination),
    Halt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TripState {
    Going,
    Arrived,
    #[default]
    Failed,
}

/// How the last request is going.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct TripStatus {
    /// Where the bot's next path would start; `None` off the navmesh.
    pub here: Option<NavPoint>,
    pub state: TripState,
    pub destination: Option<Vec3>,
    /// It arrived, and has since been moved away.
    pub has_strayed: bool,
}
