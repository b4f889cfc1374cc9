//! Short cuts by rocket jump or strafe-jump. The flow fields know only the usual moves, so each such link is weighed by
//! two look-ups, to its start and from its end. The bot then asks for a usual path that ends with the best one.

use crate::brain::context::BotContext;
use crate::brain::goals::{Destination, TrickPrices};
use crate::math::Vec3;
use crate::nav::{Abilities, Link, LinkId, NavPoint, Router, Travel, TrickJump};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Shortcut {
    pub jump: TrickJump,
    /// The seconds that it saves, before its price.
    saving: f32,
}

impl Shortcut {
    pub fn is_worth(&self, prices: &TrickPrices) -> bool {
        prices.of(&self.jump).is_some_and(|price| price < self.saving)
    }

    /// The one that gains the most, if any is worth its price. `penalty` is the seconds that a link has against it.
    pub fn choose(
        ctx: &BotContext,
        router: &mut Router,
        (here, destination): (NavPoint, &Destination),
        prices: &TrickPrices,
        penalty: impl Fn(LinkId, &Link) -> f32,
    ) -> Option<Self> {
        let navigation = ctx.navigation;
        let goal = destination.place.or_else(|| navigation.locate(destination.point))?;
        let straight = |from: Vec3, to| from.distance(to) / ctx.movement().run_speed;
        let known = |from: NavPoint, to: NavPoint| match from.polygon == to.polygon {
            true => Some(straight(from.point, to.point)),
            false => navigation.known_seconds(from, to),
        };
        // Where no usual way leads there may be none back either, so it goes only if it is told to.
        let usual = known(here, goal).filter(|usual| usual.is_finite() || destination.is_ordered)?;
        let mut best = None;
        let mut best_seconds = usual;
        for jump in &navigation.trick_jumps {
            // A path that may use rocket jumps finds them itself where nothing else leads.
            let price = prices.of(jump).filter(|_| usual.is_finite() || jump.travel == Travel::StrafeJump);
            let Some(price) = price else { continue };
            let least_approach = straight(here.point, jump.from);
            if least_approach + jump.seconds + price + straight(jump.to, goal.point) >= best_seconds {
                continue;
            }
            let link = navigation.mesh.link(jump.link);
            let onward = navigation.mesh.is_attached(jump.link).then(|| known(link.end(), goal)).flatten();
            let Some(rest) = onward.map(|onward| jump.seconds + onward) else { continue };
            if least_approach + rest + price < best_seconds {
                let rest = rest + penalty(jump.link, link);
                let approach = known(here, link.start());
                let seconds = approach.unwrap_or(least_approach) + rest + price;
                if seconds < best_seconds {
                    best = Some((*jump, link.start(), approach, rest));
                    best_seconds = seconds;
                }
            }
        }
        // A large level has no flow field to the link's start, and only the best is worth a search.
        let (jump, start, approach, rest) = best?;
        let approach = approach.or_else(|| router.rough_time(ctx.overlay, here, start, Abilities::USUAL))?;
        Some(Self { jump, saving: usual - approach - rest }).filter(|shortcut| shortcut.is_worth(prices))
    }
}
