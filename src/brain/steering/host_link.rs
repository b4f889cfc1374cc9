//! The host's own links. The bot stands at the start and says which link it wants; the host does the moving.

use super::intent::{Look, MoveIntent};
use super::location::Location;
use crate::brain::context::BotContext;
use crate::frame::Body;
use crate::math::Vec3;
use crate::nav::{Link, Steering};

pub fn has_arrived(ctx: &BotContext, body: &Body, location: &Location, link: &Link) -> bool {
    let range = (ctx.tuning.links.host_link_range * ctx.width()).min(0.5 * link.from.distance(link.to));
    body.origin.distance(link.to) < range && (body.grounded() || location.swimming)
}

/// Only the host knows what keys would do on the way, so none is pressed once the bot has left the start.
pub fn steer(ctx: &BotContext, body: &Body, link: &Link) -> MoveIntent {
    let waiting = body.grounded() && body.origin.distance(link.from) < ctx.width();
    let steering = waiting.then(|| Steering::stop_at(ctx.movement(), body, link.from, ctx.frame_seconds()));
    MoveIntent::exact(steering.unwrap_or_default()).looking(Look::Ahead(link.to + Vec3::Z * ctx.movement().eye_height))
}
