//! Where lifts, platforms and doors are, as far as a bot that wants to use one believes.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::math::{Bounds, Vec2, Vec3};
use crate::nav::{Area, Cell, Link, LinkSwitch, SurfaceKind};

/// How far a platform is from where a link expects it, and how fast it moves; nothing for other footings.
pub fn platform_offset(beliefs: &Beliefs, footing: SurfaceKind) -> (Vec3, Vec3) {
    let SurfaceKind::Deck { model, origin } = footing else { return Default::default() };
    beliefs.mover(model).map_or(Default::default(), |(at, velocity)| (at - origin, velocity))
}

/// The link with its ends carried along by their platforms.
pub fn carried(beliefs: &Beliefs, link: &Link) -> Link {
    let start = platform_offset(beliefs, link.leaves).0;
    let end = platform_offset(beliefs, link.reaches).0;
    Link { from: link.from + start, edge: link.edge + start, to: link.to + end, ..*link }
}

/// Whether a platform is, or in a moment will be, where a link needs it.
pub fn is_docked(ctx: &BotContext, beliefs: &Beliefs, footing: SurfaceKind) -> bool {
    let tuning = &ctx.tuning.links;
    let (offset, velocity) = platform_offset(beliefs, footing);
    let near = |offset: Vec3| {
        offset.z.abs() < tuning.docked_height * ctx.movement().step_height
            && offset.truncate().length() < tuning.docked_distance * ctx.width()
    };
    let arriving = offset.dot(velocity) < 0.0
        && offset.length() < (tuning.arriving_seconds * velocity.length()).min(tuning.arriving_distance * ctx.width());
    arriving || (near(offset) && near(offset + tuning.docked_seconds * velocity))
}

/// Where to wait for a platform that is away, if the link starts in its way: there it would be held up, or crush the bot.
pub fn waiting_place(ctx: &BotContext, beliefs: &Beliefs, link: &Link) -> Option<Vec3> {
    let (ground, risky) = (ctx.ground(), |cell: &Cell| cell.area.contains(Area::RISKY));
    let away = link.leaves == SurfaceKind::Floor && !is_docked(ctx, beliefs, link.reaches);
    let start = ground.beneath(link.from).filter(|cell| away && risky(&ground.get(*cell)))?;
    let reach = Vec2::splat(ctx.tuning.links.waiting_range * ctx.width()).extend(ground.step);
    let clear = ground.nearest(link.from, Bounds::new(link.from, link.from).grown(reach), |cell| !risky(cell))?;
    let beyond = ground.position(clear) + (ground.position(clear) - link.from).normalize_or_zero() * ground.spacing;
    Some(ground.position(ground.walk(start, beyond.truncate(), |_| true).last))
}

/// Whether the mover that a switch controls is opening, or open.
pub fn has_moved(ctx: &BotContext, beliefs: &Beliefs, control: &LinkSwitch) -> bool {
    let rest = ctx.knowledge.movers.iter().find(|pose| pose.model == control.model);
    rest.zip(beliefs.mover(control.model))
        .is_some_and(|(rest, (at, velocity))| at != rest.origin && (at - rest.origin).dot(velocity) >= 0.0)
}
