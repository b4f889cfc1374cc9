//! Works out what a line of chat asks of the bots.

use super::grammar::{Addressee, Heard, Request, Thing, understand};
use super::lexicon::Lexicon;
use super::places::Speaker;
use super::state::ChatContext;
use crate::brain::{Stance, recipients};
use crate::frame::{Audience, BodyFlags, Order, OrderKind, Player, PlayerId};

/// A longer line is no order.
const LONGEST_LINE: usize = 512;
/// Of bots that are all asked to report, so many answer.
const MAX_REPORTS: usize = 6;

/// Who hears a line of chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ChatScope {
    All,
    Team,
    Player(PlayerId),
}

/// What a line changes.
pub enum Effect {
    None,
    Leader {
        team: u32,
        leader: Option<PlayerId>,
    },
    /// The speaker has said what they will play.
    Declare {
        team: u32,
        stance: Stance,
    },
    /// `thing` is what the speaker called its place. The answer depends on how the bots take it, and so comes later.
    Order {
        listeners: Vec<PlayerId>,
        order: Order,
        thing: Thing,
    },
}

pub struct Response {
    pub effect: Effect,
    /// A bot's player, and what it says to its team.
    pub answer: Option<(PlayerId, String)>,
}

/// `None` for ordinary talk, and for all but what a person says to their own team or to one player.
pub fn respond(ctx: &ChatContext, speaker: PlayerId, scope: ChatScope, text: &str) -> Option<Response> {
    let rules = ctx.frame.rules();
    let is_person = |player: &&Player| !player.body.flags.contains(BodyFlags::BOT) && (ctx.bot_of)(speaker).is_none();
    let is_heeded = rules.mode.teams && scope != ChatScope::All && text.len() <= LONGEST_LINE;
    let speaker = ctx.snapshot.player_in_game(speaker).filter(is_person).filter(|_| is_heeded)?;
    let team = speaker.team;
    let names = ctx.snapshot.players.iter().map(|player| (player.id, ctx.chat.name(player.id)));
    let Heard { addressee, request } = understand(&Lexicon::new(rules, names), text, team, scope != ChatScope::Team)?;
    let addressee = if let ChatScope::Player(listener) = scope { Addressee::Named(vec![listener]) } else { addressee };
    let (effect, text) = match request {
        Request::Order { kind, thing, other, duration_ms } => {
            match interpret(ctx, speaker, Order { kind, duration_ms, ..Order::default() }, [&thing, &other]) {
                Ok(order) => {
                    let listeners = listeners(ctx, team, &addressee, &order);
                    return Some(Response { effect: Effect::Order { listeners, order, thing }, answer: None });
                }
                Err(question) => (Effect::None, question.into()),
            }
        }
        Request::Unclear(question) => (Effect::None, question.into()),
        Request::Lead(leads) => {
            let leader = if leads { Some(speaker.id) } else { ctx.chat.leader(team).filter(|id| *id != speaker.id) };
            let text = format!("ok, {} {}", ctx.chat.name(speaker.id), if leads { "leads" } else { "doesn't lead" });
            (Effect::Leader { team, leader }, text)
        }
        Request::WhoLeads => {
            (Effect::None, format!("{} leads", ctx.chat.leader(team).map_or("nobody", |id| ctx.chat.name(id))))
        }
        Request::Declare(stance) => (Effect::Declare { team, stance }, "ok, we'll play around you".into()),
    };
    let nearby = Order { place: Some(speaker.body.origin), ..Order::default() };
    Some(Response { effect, answer: addressed(ctx, team, &addressee, &nearby).first().map(|bot| (*bot, text)) })
}

/// The team's bots that a line is meant for.
fn addressed(ctx: &ChatContext, team: u32, addressee: &Addressee, order: &Order) -> Vec<PlayerId> {
    let is_ours = |id: &PlayerId| {
        (ctx.bot_of)(*id).is_some() && ctx.snapshot.player_in_game(*id).is_some_and(|bot| bot.team == team)
    };
    let audience = match addressee {
        Addressee::Named(named) => return named.iter().copied().filter(is_ours).collect(),
        Addressee::Nobody if order.kind == OrderKind::Report => Audience::Everyone(team),
        Addressee::Everyone => Audience::Everyone(team),
        Addressee::Nobody | Addressee::Someone => Audience::Best(team),
    };
    recipients(ctx.snapshot, ctx.frame.radio, ctx.bot_of, audience, order)
}

/// Those of them that take an order. A bare "stop" is for whoever has one.
fn listeners(ctx: &ChatContext, team: u32, addressee: &Addressee, order: &Order) -> Vec<PlayerId> {
    let mut listeners = addressed(ctx, team, addressee, order);
    let has_order =
        |id: &PlayerId| (ctx.bot_of)(*id).and_then(|bot| bot.order()).is_some_and(|old| old.state.is_live());
    match order.kind {
        OrderKind::Report => listeners.truncate(MAX_REPORTS),
        OrderKind::Stop if *addressee == Addressee::Nobody => listeners.retain(has_order),
        _ => {}
    }
    listeners
}

/// Fills in an order's places, player and item. The error is a question.
fn interpret(
    ctx: &ChatContext,
    speaker: &Player,
    order: Order,
    [thing, other]: [&Thing; 2],
) -> Result<Order, &'static str> {
    let footprints = ctx.chat.footprints(speaker.id);

    let asker = Speaker { atlas: &ctx.frame, player: speaker, footprints: &footprints };
    let item = if let Thing::Item(kinds) = thing { Some(asker.item(kinds)?.0) } else { None };
    let player = match thing {
        Thing::Player(id) => Some(*id),
        Thing::Carrier(_) => None,
        _ => Some(speaker.id),
    };
    Ok(match order.kind {
        OrderKind::Follow | OrderKind::Escort | OrderKind::Attack => Order { player, ..order },
        // "Hold your position" is about the bot's.
        OrderKind::Camp if *thing == Thing::Nothing => order,
        OrderKind::Guard | OrderKind::Camp | OrderKind::GoTo | OrderKind::GetItem => {
            Order { place: Some(asker.place(thing)?), item, ..order }
        }
        OrderKind::Patrol => {
            let other = if *other == Thing::Nothing && !matches!(thing, Thing::Here | Thing::Nothing) {
                &Thing::Here
            } else {
                other
            };
            let other_place =
                if *other == Thing::Nothing { asker.place(&Thing::Back).ok() } else { Some(asker.place(other)?) };
            Order { place: Some(asker.place(thing)?), other_place, item, ..order }
        }
        _ => order,
    })
}
