//! Works out what a line of chat asks of the bots.

use super::answers::{Answer, Inquiry};
use super::grammar::understand_all;
use super::lexicon::Lexicon;
use super::phrasebook::{Phrasebook, Saying};
use super::places::Speaker;
use super::replies::query;
use super::request::{Addressee, Heard, Request, Thing};
use super::state::ChatContext;
use super::whereabouts::Narrator;
use crate::brain::{Stance, recipients};
use crate::frame::{Audience, Order, OrderKind, Player, PlayerId};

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
    pub answer: Option<Answer>,
}

/// All that a person's line asks of the bots. Outside their own team, that can only be to return a greeting.
pub fn hear(ctx: &ChatContext, speaker: PlayerId, scope: ChatScope, text: &str) -> Vec<Heard> {
    let speaker = ctx.snapshot.player_in_game(speaker).filter(|it| ctx.is_person(it) && text.len() <= LONGEST_LINE);
    let Some(speaker) = speaker else { return Vec::new() };
    let rules = ctx.frame.rules();
    let understand = |book: &Phrasebook| {
        let players = &ctx.snapshot.players;
        let names = players.iter().map(|player| (player.id, ctx.chat.name(player.id)));
        let mut lexicon = Lexicon::of_game(book, rules, names, ctx.frame.world.level().locations());
        lexicon.mates.extend(players.iter().filter(|player| player.team == speaker.team).map(|mate| mate.id));
        lexicon.people.extend(ctx.people(speaker.team).map(|person| person.id).filter(|id| *id != speaker.id));
        lexicon.points = ctx.frame.radio.channel(speaker.team).objectives.iter().map(|it| it.letter).collect();
        understand_all(book, &lexicon, text, speaker.team, matches!(scope, ChatScope::Player(_)))
    };
    let is_clear = |heard: &Vec<Heard>| heard.iter().any(|it| !matches!(it.request, Request::Unclear(_)));
    let mut heard = understand(ctx.chat.phrasebook());
    if let Some(fallback) = ctx.chat.phrasebook().fallback.as_deref().filter(|_| !is_clear(&heard)) {
        heard = Some(understand(fallback)).filter(is_clear).unwrap_or(heard);
    }
    heard.retain(|it| if scope == ChatScope::All { it.request == Request::Greet } else { rules.mode.teams });
    if let ChatScope::Player(listener) = scope {
        heard.iter_mut().for_each(|it| it.addressee = Addressee::Named(vec![listener]));
    }
    // Named bots go first, so that "someone" is another.
    heard.sort_by_key(|it| !matches!(it.addressee, Addressee::Named(_)));
    heard
}

/// `is_alone` says that the line asks nothing else, so that even a statement is answered.
pub fn respond(
    ctx: &ChatContext,
    speaker: PlayerId,
    scope: ChatScope,
    heard: Heard,
    is_alone: bool,
) -> Option<Response> {
    let speaker = ctx.snapshot.player_in_game(speaker)?;
    let team = speaker.team;
    let Heard { addressee, request } = heard;
    let footprints = ctx.chat.footprints(speaker.id);
    let asker = Speaker { atlas: &ctx.frame, player: speaker, footprints: &footprints };
    let inquiry = Inquiry {
        ctx,
        asker: &asker,
        listeners: within_earshot(ctx, speaker, scope, &addressee),
        is_direct: matches!(addressee, Addressee::Named(_)),
    };
    let say = |saying, player: Option<PlayerId>| {
        let text = ctx.say(saying, &[("player", &player.map_or("", |id| ctx.chat.name(id)))]);
        inquiry.listeners.first().map(|nearest| (nearest.bot.player(), text))
    };
    let ask = |question| inquiry.listeners.first().map(|nearest| (nearest.bot.player(), query(ctx, question)));
    let (effect, answer) = match request {
        Request::Order { kind, thing, other, duration_ms } => {
            match interpret(&asker, Order { kind, duration_ms, ..Order::default() }, [&thing, &other]) {
                Ok(order) => {
                    (Effect::Order { listeners: listeners(ctx, team, &addressee, &order), order, thing }, None)
                }
                Err(question) => (Effect::None, ask(question)),
            }
        }
        Request::Forbid(kind) => {
            let order = Order { kind: OrderKind::Stop, ..Order::default() };
            let mut listeners = addressed(ctx, team, &addressee, &order);
            listeners.retain(|id| live_order(ctx, *id).is_some_and(|held| is_like(held, kind)));
            (Effect::Order { listeners, order, thing: Thing::Nothing }, None)
        }
        Request::Unclear(question) => (Effect::None, ask(question)),
        Request::Lead(true) => {
            (Effect::Leader { team, leader: Some(speaker.id) }, say(Saying::TakesLead, Some(speaker.id)))
        }
        Request::Lead(false) => {
            let leader = ctx.chat.leader(team).filter(|id| *id != speaker.id);
            (Effect::Leader { team, leader }, say(Saying::GivesUpLead, Some(speaker.id)))
        }
        Request::WhoLeads => {
            let leader = ctx.chat.leader(team);
            (Effect::None, say(if leader.is_some() { Saying::Leader } else { Saying::NoLeader }, leader))
        }
        Request::Declare(stance) => {
            (Effect::Declare { team, stance }, say(Saying::Declared, None).filter(|_| is_alone))
        }
        Request::Ask(question, thing) => (Effect::None, inquiry.answer(question, &thing)),
        Request::Drop(thing) => (Effect::None, inquiry.refuse_to_drop(&thing)),
        Request::Greet => (Effect::None, say(Saying::Greeting, Some(speaker.id))),
    };
    Some(Response { effect, answer })
}

/// The bots that may answer, the nearest first. Who is nearest on the other team is a secret, so in open chat they go by
/// number; and there only a chatty bot answers what is said to all.
fn within_earshot<'a>(
    ctx: &'a ChatContext,
    speaker: &Player,
    scope: ChatScope,
    addressee: &Addressee,
) -> Vec<Narrator<'a>> {
    let is_open = scope == ChatScope::All;
    let bots =
        ctx.snapshot.players.iter().filter_map(|player| Some((player, Narrator::of(ctx, ctx.bot_of(player.id)?)?)));
    let hearing = bots.filter(|(player, narrator)| {
        (is_open || player.team == speaker.team)
            && match addressee {
                Addressee::Named(named) => named.contains(&player.id),
                _ => !is_open || narrator.bot.settings().chatty,
            }
    });
    let mut hearing: Vec<_> = hearing.collect();
    if !is_open {
        let distance = |player: &Player| player.body.origin.distance(speaker.body.origin);
        hearing.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    }
    hearing.into_iter().map(|(_, narrator)| narrator).collect()
}

/// The team's bots that an order is meant for.
fn addressed(ctx: &ChatContext, team: u32, addressee: &Addressee, order: &Order) -> Vec<PlayerId> {
    let but = |audience, taken: &[PlayerId]| {
        recipients(ctx.snapshot, ctx.frame.radio, |id| ctx.bot_of(id).filter(|_| !taken.contains(&id)), audience, order)
    };
    match addressee {
        Addressee::Named(named) => {
            named.iter().copied().filter(|id| ctx.bots(team).any(|(bot, _)| bot.id == *id)).collect()
        }
        Addressee::Nobody if order.kind == OrderKind::Report => but(Audience::Everyone(team), &[]),
        Addressee::Everyone => but(Audience::Everyone(team), &[]),
        Addressee::EveryoneBut(excepted) => but(Audience::Everyone(team), excepted),
        Addressee::Nobody | Addressee::Someone => but(Audience::Best(team), &[]),
        Addressee::Several(count) => ctx.bots(team).take(*count).fold(Vec::new(), |mut chosen, _| {
            chosen.extend(but(Audience::Best(team), &chosen));
            chosen
        }),
    }
}

fn live_order(ctx: &ChatContext, id: PlayerId) -> Option<OrderKind> {
    ctx.bot_of(id)?.order().filter(|status| status.state.is_live()).map(|status| status.order.kind)
}

/// Whether people would call the two by one word.
fn is_like(held: OrderKind, named: OrderKind) -> bool {
    use OrderKind::*;
    held == named
        || matches!((held, named), (Follow | Escort, Follow | Escort) | (Guard | Camp | Patrol, Guard | Camp | Patrol))
}

/// Those of them that take an order. A bare "stop" is for whoever has one.
fn listeners(ctx: &ChatContext, team: u32, addressee: &Addressee, order: &Order) -> Vec<PlayerId> {
    let mut listeners = addressed(ctx, team, addressee, order);
    match order.kind {
        OrderKind::Report => listeners.truncate(MAX_REPORTS),
        OrderKind::Stop if *addressee == Addressee::Nobody => listeners.retain(|id| live_order(ctx, *id).is_some()),
        _ => {}
    }
    listeners
}

/// Fills in an order's places, player and item. The error is a question.
fn interpret(asker: &Speaker, order: Order, [thing, other]: [&Thing; 2]) -> Result<Order, &'static str> {
    let item = asker.item_meant(thing).transpose()?.map(|(kind, _)| kind);
    let player = match thing {
        Thing::Player(id) => Some(*id),
        Thing::Carrier(_) => None,
        _ => Some(asker.player.id),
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
