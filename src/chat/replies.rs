//! The words in which a bot acknowledges an order and reports what it is doing.

use super::grammar::Thing;
use super::lexicon::Lexicon;
use super::state::ChatContext;
use crate::brain::Spot;
use crate::frame::{Activity, Order, OrderKind, OrderState, PlayerId};
use crate::math::{Millis, Vec3};
use crate::rules::{ItemEffect, ItemKind};

/// After the listeners have been given an order: the one that answers for them all, and what it says.
pub fn acknowledgement(
    ctx: &ChatContext,
    speaker: PlayerId,
    listeners: &[PlayerId],
    order: &Order,
    thing: &Thing,
) -> Option<(PlayerId, String)> {
    let first = *listeners.first().filter(|_| order.kind != OrderKind::Report)?;
    let status = (ctx.bot_of)(first).and_then(|bot| bot.order());
    if order.kind != OrderKind::Stop && status.is_some_and(|new| new.state == OrderState::Impossible) {
        return Some((first, "sorry, I can't do that here".into()));
    }
    let who = if listeners.len() > 1 { format!("{} of us ", listeners.len()) } else { String::new() };
    let time = order.duration_ms.map_or(String::new(), |span| format!(" for {}", spoken(span)));
    Some((first, format!("ok, {who}{}{time}", describe(ctx, order, Some((speaker, thing))))))
}

/// What a bot is doing, where, and with how much health.
pub fn status_report(ctx: &ChatContext, id: PlayerId) -> Option<String> {
    let player = ctx.snapshot.player_in_game(id)?;
    let bot = (ctx.bot_of)(id)?;
    let explanation = bot.explain(ctx.frame.knowledge);
    let doing = match (bot.order().filter(|status| status.state == OrderState::Underway), explanation.item) {
        _ if explanation.activity == Activity::Dead => return Some("dead, back in a moment".into()),
        (Some(status), _) => describe(ctx, &status.order, None),
        (None, Some(kind)) if explanation.activity == Activity::Collecting => {
            format!("getting the {}", item_name(ctx, kind))
        }
        (None, _) => explanation.activity.word().to_string_lossy().into_owned(),
    };
    // A chat box is narrow, so the place is left out if the line already names one.
    let place = landmark(ctx, player.body.origin).filter(|_| !doing.contains("the ")).unwrap_or_default();
    Some(format!("{doing}{place}, {} health", player.health))
}

fn spoken(span: Millis) -> String {
    match span / 1000 {
        60 => "a minute".into(),
        seconds if seconds % 60 == 0 => format!("{} minutes", seconds / 60),
        seconds => format!("{seconds} seconds"),
    }
}

fn item_name(ctx: &ChatContext, kind: ItemKind) -> String {
    Lexicon::names_of(ctx.frame.rules(), kind).swap_remove(0)
}

/// A place goes by the nearest weapon or major item, so that the speaker can tell whether it was understood.
fn landmark(ctx: &ChatContext, place: Vec3) -> Option<String> {
    const NEAR: f32 = 500.0;
    let sites = &ctx.frame.navigation.items;
    let distance = |spot: &&Spot| sites[spot.index].position.distance(place);
    let is_weapon =
        |kind| matches!(ctx.frame.rules().item(kind).map(|item| item.effect), Some(ItemEffect::Weapon { .. }));
    let notable =
        ctx.frame.knowledge.spots.iter().filter(|spot| (spot.major || is_weapon(spot.kind)) && distance(spot) < NEAR);
    notable
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .map(|spot| format!(" near the {}", item_name(ctx, spot.kind)))
}

/// `asked` is who gave the order and what they called its place, to be echoed back.
fn describe(ctx: &ChatContext, order: &Order, asked: Option<(PlayerId, &Thing)>) -> String {
    let whom = match order.player {
        Some(id) if Some(id) == asked.map(|(speaker, _)| speaker) => "you",
        Some(id) => ctx.chat.name(id),
        None => "our carrier",
    };
    let spot = match asked.map(|(_, thing)| thing) {
        Some(Thing::Point(letter)) => format!("point {}", char::from(*letter)),
        Some(Thing::Here | Thing::Speaker) => "your spot".into(),
        Some(Thing::DoorAhead | Thing::DoorBehind) => "the far side of the door".into(),
        Some(Thing::Base(Some(false)) | Thing::Flag(Some(false))) => "their base".into(),
        Some(Thing::Base(_) | Thing::Flag(_)) => "our base".into(),
        _ => format!("the spot{}", order.place.and_then(|place| landmark(ctx, place)).unwrap_or_default()),
    };
    let place = order.item.map_or(spot, |kind| format!("the {}", item_name(ctx, kind)));
    match order.kind {
        OrderKind::Guard => format!("guarding {place}"),
        OrderKind::Camp if order.place.is_none() => "staying put".into(),
        OrderKind::Camp => format!("camping at {place}"),
        OrderKind::Follow => format!("following {whom}"),
        OrderKind::Escort => format!("covering {whom}"),
        OrderKind::GoTo => format!("going to {place}"),
        OrderKind::Patrol => format!("patrolling from {place}"),
        OrderKind::GetItem => format!("getting {place}"),
        OrderKind::Attack => format!("hunting {whom}"),
        OrderKind::TakeFlag => "going on the attack".into(),
        OrderKind::ReturnFlag => "getting our flag back".into(),
        OrderKind::DefendBase => "defending the base".into(),
        OrderKind::Roam | OrderKind::Report => "roaming".into(),
        OrderKind::Stop => "back to normal".into(),
    }
}
