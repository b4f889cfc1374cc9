//! The words in which a bot acknowledges an order and reports what it is doing.

use super::phrasebook::{Said, Saying, WHAT, WHO};
use super::places::{NO_BASE, NO_SUCH_ITEM, NO_SUCH_POINT, WHICH, WHICH_DOOR};
use super::request::Thing;
use super::state::ChatContext;
use super::whereabouts::{Narrator, location_name};
use crate::frame::{Activity, Order, OrderKind, OrderState, PlayerId};
use crate::math::Vec3;

/// After the listeners have been given an order: the one that answers for them all, and what it says. `thing` is what
/// the speaker called its place.
pub fn acknowledgement(
    ctx: &ChatContext,
    speaker: PlayerId,
    listeners: &[PlayerId],
    order: &Order,
    thing: &Thing,
) -> Option<(PlayerId, Said)> {
    let is_able = |id: &&PlayerId| {
        let status = ctx.bot_of(**id).and_then(|bot| bot.order());
        order.kind == OrderKind::Stop || status.is_none_or(|new| new.state != OrderState::Impossible)
    };
    let first = *listeners.first().filter(|_| order.kind != OrderKind::Report)?;
    let Some(&first) = listeners.iter().find(is_able) else { return Some((first, ctx.say(Saying::Impossible, &[]))) };
    let narrator = Narrator::of(ctx, ctx.bot_of(first)?)?;
    let mut doing = narrator.order(order, Some((speaker, thing)));
    if let Some(span) = order.duration_ms {
        doing = ctx.say(Saying::Timed, &[("doing", &doing), ("time", &narrator.span(span))]);
    }
    let count = listeners.iter().filter(is_able).count();
    let saying = if count > 1 { Saying::AcceptedByMany } else { Saying::Accepted };
    Some((first, ctx.say(saying, &[("count", &count), ("doing", &doing)])))
}

/// One of the questions that come of an order that cannot be made out, in the phrasebook's words.
pub fn query(ctx: &ChatContext, english: &str) -> Said {
    let saying = match english {
        WHAT => Saying::AskWhat,
        WHO => Saying::AskWho,
        WHICH => Saying::AskWhich,
        WHICH_DOOR => Saying::AskWhichDoor,
        NO_SUCH_ITEM => Saying::NoSuchItem,
        NO_SUCH_POINT => Saying::NoSuchPoint,
        NO_BASE => Saying::NoBase,
        _ => Saying::AskWhere,
    };
    ctx.say(saying, &[])
}

/// What a bot is doing, where, and with how much health.
pub fn status_report(ctx: &ChatContext, id: PlayerId) -> Option<Said> {
    let player = ctx.snapshot.player_in_game(id)?;
    let narrator = Narrator::of(ctx, ctx.bot_of(id)?)?;
    let explanation = narrator.bot.explain(ctx.frame.knowledge);
    let order = narrator.bot.order().filter(|status| status.state == OrderState::Underway).map(|status| status.order);
    let say = |saying| ctx.say(saying, &[]);
    let doing = match (explanation.activity, order, explanation.item) {
        (Activity::Dead, ..) => return Some(say(Saying::StatusDead)),
        (Activity::Carrying, ..) => say(Saying::Carrying),
        (_, Some(order), _) => narrator.order(&order, None),
        (Activity::Collecting, _, Some(kind)) => ctx.say(Saying::Getting, &[("item", &narrator.item_name(kind))]),
        (Activity::Collecting, ..) => say(Saying::Collecting),
        (Activity::Fighting | Activity::Chasing | Activity::Peeking | Activity::Flanking | Activity::Throwing, ..) => {
            say(Saying::Fighting)
        }
        (Activity::Retreating | Activity::Covering | Activity::Escaping, ..) => say(Saying::Retreating),
        (Activity::Ambushing, ..) => say(Saying::Ambushing),
        (Activity::Arrived, ..) => say(Saying::StayingPut),
        (Activity::Attacking, ..) => say(Saying::Attacking),
        (Activity::Defending, ..) => say(Saying::Defending),
        (Activity::Escorting, ..) => ctx.say(Saying::Covering, &[("player", &say(Saying::OurCarrier))]),
        (Activity::Intercepting, ..) => say(Saying::Recovering),
        _ => say(Saying::Roaming),
    };
    // A chat box is narrow, so its own place is left out if its order names that.
    let origin = player.body.origin;
    let is_there = |place: Vec3| place.distance(origin) < narrator.bot.tuning().chat.landmark_range;
    let place = narrator.whereabouts(origin).filter(|_| !order.and_then(|order| order.place).is_some_and(is_there));
    let saying = if place.is_some() { Saying::Status } else { Saying::StatusWithoutPlace };
    Some(ctx.say(saying, &[("where", &place.unwrap_or_default()), ("doing", &doing), ("health", &player.health)]))
}

impl Narrator<'_> {
    /// The speaker's own words for a place are echoed, so that they can tell whether it was understood.
    fn place_of(&self, order: &Order, thing: Option<&Thing>) -> Said {
        let ctx = self.ctx;
        let point = order.place.unwrap_or_default();
        match (order.item, thing) {
            (Some(kind), _) => ctx.say(Saying::Item, &[("item", &self.item_name(kind))]),
            (_, Some(Thing::Point(letter))) => ctx.say(Saying::Point, &[("letter", &char::from(*letter))]),
            (_, Some(Thing::Here | Thing::Speaker | Thing::Nothing)) => ctx.say(Saying::YourSpot, &[]),
            (_, Some(Thing::DoorAhead | Thing::DoorBehind)) => ctx.say(Saying::BeyondTheDoor, &[]),
            (_, Some(Thing::Base(ours) | Thing::Flag(ours))) => self.base_name(ours.unwrap_or(true)),
            (_, Some(Thing::Middle)) => ctx.say(Saying::Middle, &[]),
            (_, Some(Thing::Location(candidates, _))) => {
                let all = candidates.iter().filter_map(|index| ctx.frame.world.level().locations().get(*index));
                let nearest = all.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)));
                nearest.map(location_name).unwrap_or_default()
            }
            _ => self.place_name(point),
        }
    }

    /// `asked` is who gave the order and what they called its place.
    fn order(&self, order: &Order, asked: Option<(PlayerId, &Thing)>) -> Said {
        let ctx = self.ctx;
        let whom = match order.player {
            Some(id) if Some(id) == asked.map(|(speaker, _)| speaker) => ctx.say(Saying::You, &[]),
            Some(id) => Said::from(ctx.chat.name(id)).unwrap_or_default(),
            None => ctx.say(Saying::OurCarrier, &[]),
        };
        let saying = match order.kind {
            OrderKind::Guard => Saying::Guarding,
            OrderKind::Camp if order.place.is_none() => Saying::StayingPut,
            OrderKind::Camp => Saying::Camping,
            OrderKind::Follow => Saying::Following,
            OrderKind::Escort => Saying::Covering,
            OrderKind::GoTo => Saying::Going,
            OrderKind::Patrol => Saying::Patrolling,
            OrderKind::GetItem => Saying::Getting,
            OrderKind::Attack => Saying::Hunting,
            OrderKind::TakeFlag => Saying::Attacking,
            OrderKind::ReturnFlag => Saying::Recovering,
            OrderKind::DefendBase => Saying::Defending,
            OrderKind::Roam | OrderKind::Report => Saying::Roaming,
            OrderKind::Stop => Saying::Stopping,
        };
        let place = self.place_of(order, asked.map(|(_, thing)| thing));
        let item = order.item.map(|kind| self.item_name(kind)).unwrap_or_default();
        ctx.say(saying, &[("player", &whom), ("place", &place), ("item", &item)])
    }
}
