//! Makes out an order in a line of chat: who, a verb, a thing and a time. A line that does not start with a verb, after
//! any names and politeness, is ordinary talk.

use super::lexicon::Lexicon;
use super::words::{look_up, skip, trim, words};
use crate::brain::Stance;
use crate::frame::{OrderKind, PlayerId};
use crate::math::{Millis, millis};
use crate::rules::ItemKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Addressee {
    Nobody,
    Someone,
    Everyone,
    Named(Vec<PlayerId>),
}

/// What a verb is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Nothing,
    /// Where the speaker stands, looks, and has just been.
    Here,
    There,
    Back,
    /// Beyond the door that the speaker faces, or came through.
    DoorAhead,
    DoorBehind,
    Speaker,
    Player(PlayerId),
    /// Any of these.
    Item(Vec<ItemKind>),
    /// With whether it is the speaker's side's, if that was said.
    Base(Option<bool>),
    Flag(Option<bool>),
    Carrier(Option<bool>),
    Point(u8),
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Order {
        kind: OrderKind,
        thing: Thing,
        other: Thing,
        duration_ms: Option<Millis>,
    },
    /// The speaker takes the lead, or gives it up.
    Lead(bool),
    WhoLeads,
    /// The speaker says what they will play.
    Declare(Stance),
    /// It is surely an order, and this is what to ask about it.
    Unclear(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    pub addressee: Addressee,
    pub request: Request,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Plain(OrderKind),
    Defend,
    Get,
    Return,
    Offence,
    Destroy,
    Dominate,
}

use OrderKind::*;

const VERBS: &[(&str, Verb)] = &[
    ("guard|watch|watch over|keep an eye on|secure", Verb::Plain(Guard)),
    ("camp|stay|wait|hold|stand|sit|snipe from|hold position|hold your position|stay put|dont move", Verb::Plain(Camp)),
    ("follow|come with|stay with|stick with|go with|accompany|stay close to", Verb::Plain(Follow)),
    ("escort|cover|help|support|assist|back up|protect", Verb::Plain(Escort)),
    ("go|move|head|run|come|get to|get over|get back|get in|meet me|regroup|fall back|rush", Verb::Plain(GoTo)),
    ("patrol|walk", Verb::Plain(Patrol)),
    ("kill|hunt|hunt down|chase|frag|go after|take out|focus|shoot|intercept", Verb::Plain(Attack)),
    (
        "roam|wander|search and destroy|do what you want|do whatever you want|do your own thing|free roam|freelance",
        Verb::Plain(Roam),
    ),
    ("report|status|sitrep|where are you|where r u|what are you doing|whats your status", Verb::Plain(Report)),
    (
        "stop|cancel|dismissed|never mind|nevermind|nvm|as you were|at ease|forget it|dont|do not|quit",
        Verb::Plain(Stop),
    ),
    (
        "defend|def|defense|defence|play defense|play defence|play d|go on defense|go defense|go d|stay on defense",
        Verb::Defend,
    ),
    ("get|grab|take|fetch|pick up|collect|steal|capture|cap|go for", Verb::Get),
    ("return|recover|bring back|retrieve|save", Verb::Return),
    ("attack|offense|offence|play offense|play offence|go on offense|go offense|push|harvest", Verb::Offence),
    ("destroy|blow up", Verb::Destroy),
    ("dominate|control", Verb::Dominate),
];

type Statement = fn() -> Request;
const STATEMENTS: &[(&str, Statement)] = &[
    ("i am the leader|im the leader|i will lead|ill lead|i am in charge|im in charge", || Request::Lead(true)),
    ("i stop being the leader|i am not the leader|im not the leader|i quit being the leader", || Request::Lead(false)),
    ("who is the leader|whos the leader|who is in charge|who leads", || Request::WhoLeads),
    ("i will defend|ill defend|im defending|im on defense|i am on defense|im on defence|ill stay back", || {
        Request::Declare(Stance::Defence)
    }),
    ("i will attack|ill attack|im attacking|im on offense|i am on offense|im on offence|ill get the flag", || {
        Request::Declare(Stance::Offence)
    }),
];

const OPENERS: &str = "hey|hi|yo|ok|okay|so|now|please|pls|plz|just|quick|quickly|can|could|would|will|you|u|i need|i want|to|\
                       should|lets|go and|and|all of you|bot";
const CLOSERS: &str =
    "please|pls|plz|now|asap|quick|quickly|thanks|thx|ty|ok|for me|right now|a bit|will you|mate|again|with me";
const GROUPS: &[(&str, bool)] = &[
    ("everyone|everybody|every one|all|team|guys|bots|yall|all of you|you all", true),
    ("someone|somebody|anyone|anybody|one of you|whoever|some1", false),
];
const LINKS: &str = "at|to|on|in|by|near|around|over|up|down|towards|toward|for|from|between|into|the|a|some|of|me the|me a|me some|us the|right";

fn address<'a>(lexicon: &Lexicon, typed: &'a [String]) -> Option<(Addressee, &'a [String])> {
    if let Some((everyone, rest)) = look_up(typed, GROUPS) {
        return Some((if everyone { Addressee::Everyone } else { Addressee::Someone }, rest));
    }
    let (first, mut rest) = lexicon.player(typed)?;
    let mut named = vec![first];
    while let Some((next, after)) = lexicon.player(skip(rest, "and")).filter(|_| look_up(rest, VERBS).is_none()) {
        named.push(next);
        rest = after;
    }
    Some((Addressee::Named(named), rest))
}

fn count(typed: &[String]) -> Option<(f32, &[String])> {
    const COUNTS: &[(&str, f32)] = &[
        ("a|an|one", 1.0),
        ("two|a couple|a couple of", 2.0),
        ("three|a few", 3.0),
        ("four", 4.0),
        ("five", 5.0),
        ("six", 6.0),
        ("seven", 7.0),
        ("eight", 8.0),
        ("nine", 9.0),
        ("ten", 10.0),
        ("fifteen", 15.0),
        ("twenty", 20.0),
        ("thirty", 30.0),
        ("forty", 40.0),
        ("forty five", 45.0),
        ("fifty", 50.0),
        ("sixty", 60.0),
        ("ninety", 90.0),
        ("half a|half an", 0.5),
    ];
    let figure = typed.first()?.parse::<f32>().ok().filter(|figure| figure.is_finite());
    figure.map(|figure| (figure, &typed[1..])).or_else(|| look_up(typed, COUNTS))
}

/// In seconds, if that is all that `typed` says.
fn span(typed: &[String]) -> Option<f32> {
    const HOUR: f32 = 3600.0;
    const UNITS: &[(&str, f32)] =
        &[("s|sec|secs|second|seconds", 1.0), ("m|min|mins|minute|minutes", 60.0), ("h|hour|hours", HOUR)];
    const SPANS: &[(&str, f32)] = &[
        ("a while|a bit|now", 120.0),
        ("a moment|a sec", 15.0),
        (
            "a long time|ever|forever|good|the rest of the game|the rest of the match|until i say so|until i say|till i say so",
            HOUR,
        ),
    ];
    let typed = skip(typed, "for|about|the next|like");
    // "30s" is two words run together.
    let split = |word: &String| {
        let (figure, unit) = word.split_at(word.find(char::is_alphabetic).filter(|at| *at > 0).unwrap_or(word.len()));
        [figure, unit].map(String::from)
    };
    let typed: Vec<String> = typed.iter().flat_map(split).filter(|word| !word.is_empty()).collect();
    let (seconds, rest) = look_up(&typed, SPANS).or_else(|| {
        let (count, rest) = count(&typed)?;
        let (unit, rest) = look_up(rest, UNITS)?;
        Some(
            look_up(rest, &[("and a half", ())])
                .map_or((count * unit, rest), |((), rest)| ((count + 0.5) * unit, rest)),
        )
    })?;
    rest.is_empty().then_some(seconds.clamp(1.0, HOUR))
}

fn thing(lexicon: &Lexicon, typed: &[String], team: u32) -> Thing {
    type OfSide = fn(Option<bool>) -> Thing;
    const THINGS: &[(&str, OfSide)] = &[
        (
            "here|this position|this spot|this place|this area|this room|location|this location|position|where i am|this",
            |_| Thing::Here,
        ),
        ("there|that spot|that place|that position|that way|where im looking|that ledge|that corner|that", |_| {
            Thing::There
        }),
        ("back|back there|where i was|where we were|behind me", |_| Thing::Back),
        ("through the door|through that door|through this door|door|that door|this door", |_| Thing::DoorAhead),
        ("back through the door|back through that door|back out the door|back through the doorway|back out", |_| {
            Thing::DoorBehind
        }),
        ("me|my back|us", |_| Thing::Speaker),
        ("base|home|obelisk|flag room|flagroom|flag stand", Thing::Base),
        ("flag|flags|flag back|skulls", Thing::Flag),
        ("flag carrier|carrier|fc|flagcarrier|flag runner", Thing::Carrier),
        ("efc", |_| Thing::Carrier(Some(false))),
    ];
    let whole =
        |typed: &[String], side| look_up(typed, THINGS).filter(|(_, rest)| rest.is_empty()).map(|(make, _)| make(side));
    let letter = |typed: &[String]| match skip(typed, "point") {
        [word] if word.len() == 1 && word.as_bytes()[0].is_ascii_lowercase() => {
            Some(Thing::Point(word.as_bytes()[0].to_ascii_uppercase()))
        }
        _ => None,
    };
    let bare = skip(skip(typed, "back to|back at|back in"), LINKS);
    let sides = [
        ("our|my|own|our own", true),
        ("their|enemy|enemys|enemies|other|nme|thier", false),
        ("red", team == 1),
        ("blue", team == 2),
    ];
    let sided = || look_up(bare, &sides).and_then(|(ours, rest)| whole(rest, Some(ours)));
    let item =
        || Some(lexicon.items(skip(bare, "this|that|our|their"))).filter(|kinds| !kinds.is_empty()).map(Thing::Item);
    let player = || lexicon.player(bare).filter(|(_, rest)| rest.is_empty()).map(|(id, _)| Thing::Player(id));
    let point = || letter(skip(typed, "at|to|on|the"));
    let known = point().or_else(|| whole(bare, None)).or_else(sided).or_else(item).or_else(player);
    known.unwrap_or(if bare.is_empty() { Thing::Nothing } else { Thing::Unknown })
}

/// The kind of order that a verb and a thing make, or the question to ask.
fn combine(verb: Verb, thing: &Thing) -> Result<OrderKind, &'static str> {
    use Thing::*;
    let is_place =
        matches!(thing, Here | There | Back | DoorAhead | DoorBehind | Item(_) | Base(_) | Flag(_) | Point(_));
    Ok(match (verb, thing) {
        (Verb::Plain(Stop), _) => Stop,
        (Verb::Plain(kind @ (Roam | Report)), Nothing | Back | Speaker) => kind,
        (Verb::Plain(Attack) | Verb::Offence | Verb::Get | Verb::Destroy, Carrier(None | Some(false))) => ReturnFlag,
        (Verb::Plain(Attack) | Verb::Offence | Verb::Get | Verb::Destroy, Player(_)) => Attack,
        (Verb::Return, Flag(None | Some(true))) | (Verb::Get, Flag(Some(true))) => ReturnFlag,
        (Verb::Get | Verb::Offence | Verb::Destroy, Flag(_) | Base(None | Some(false))) | (Verb::Offence, Nothing) => {
            TakeFlag
        }
        (Verb::Plain(GoTo), Flag(Some(false))) | (Verb::Plain(Attack), Base(_)) => TakeFlag,
        (Verb::Get | Verb::Offence | Verb::Dominate | Verb::Defend | Verb::Plain(Guard), Point(_)) => Camp,
        (Verb::Get, Item(_)) => GetItem,
        (Verb::Get | Verb::Return, Here | There | Base(_)) => GoTo,
        (Verb::Defend, Nothing)
        | (Verb::Defend | Verb::Plain(Guard | Escort), Base(None | Some(true)) | Flag(None | Some(true))) => DefendBase,
        (Verb::Defend | Verb::Plain(Guard | Escort), Speaker | Player(_) | Carrier(None | Some(true))) => Escort,
        (Verb::Plain(Follow), Carrier(None | Some(true))) => Escort,
        (Verb::Plain(Follow), Speaker | Player(_) | Nothing) | (Verb::Plain(Camp), Speaker | Player(_)) => Follow,
        (Verb::Defend | Verb::Dominate | Verb::Plain(Guard | Escort), _) if is_place => Guard,
        (Verb::Plain(kind @ (Guard | Camp | Patrol)), Nothing) | (Verb::Plain(kind @ GoTo), Speaker | Player(_)) => {
            kind
        }
        (Verb::Plain(kind @ (Camp | GoTo | Patrol)), _) if is_place => kind,
        (Verb::Plain(Follow | Escort | Attack) | Verb::Offence, _) => return Err("who do you mean?"),
        (Verb::Get | Verb::Return | Verb::Destroy, _) => return Err("what do you mean?"),
        _ => return Err("where do you mean?"),
    })
}

/// `None` if no verb starts it. The flag tells whether it would be an order even if said to nobody in particular.
fn request(lexicon: &Lexicon, typed: &[String], team: u32) -> Option<(Request, bool)> {
    let typed = if look_up(typed, VERBS).is_some() && look_up(typed, &[("go and", ())]).is_none() {
        typed
    } else {
        skip(typed, OPENERS)
    };
    let (mut verb, mut rest) = look_up(typed, VERBS)?;
    // "Go get", "come help".
    if let Some(second) = look_up(rest, VERBS).filter(|_| verb == Verb::Plain(GoTo) && rest.len() + 1 == typed.len()) {
        (verb, rest) = second;
    }
    let timed = (0..rest.len())
        .find_map(|at| Some((at, span(trim(&rest[at..], "please|pls|plz|thanks"))?)).filter(|_| rest[at] != "now"));
    let duration_ms = timed.map(|(_, seconds)| millis(seconds));
    let rest = trim(&rest[..timed.map_or(rest.len(), |(at, _)| at)], CLOSERS);
    let halves = (1..rest.len()).find(|at| verb == Verb::Plain(Patrol) && ["and", "to"].contains(&rest[*at].as_str()));
    let (first, second) = halves.map_or((rest, &[][..]), |at| (&rest[..at], &rest[at + 1..]));
    let mut first = thing(lexicon, first, team);
    let other = thing(lexicon, second, team);
    if let (Thing::Flag(None), Some("back")) = (&first, rest.last().map(String::as_str)) {
        first = Thing::Flag(Some(true));
    }
    let kind = combine(verb, &first)
        .and_then(|kind| if other == Thing::Unknown { Err("where do you mean?") } else { Ok(kind) });
    // "Stop" and "don't" open much that is no order, and so do "wait" and "hold".
    let sure = match kind {
        Ok(Stop) => {
            first == Thing::Nothing
                || ["following", "camping", "guarding", "patrolling", "defending", "follow"].contains(&rest[0].as_str())
        }
        Ok(GoTo) if verb == Verb::Get => !["this", "that"].contains(&rest[0].as_str()),
        Ok(Camp | Guard) => first != Thing::Nothing || typed.iter().any(|word| word == "position" || word == "camp"),
        kind => kind.is_ok(),
    };
    Some((kind.map_or_else(Request::Unclear, |kind| Request::Order { kind, thing: first, other, duration_ms }), sure))
}

/// `team` is the speaker's, and a `private` line goes to one player. `None` for ordinary talk.
pub fn understand(lexicon: &Lexicon, text: &str, team: u32, private: bool) -> Option<Heard> {
    let typed = words(text);
    if let Some((statement, _)) = look_up(skip(&typed, "ok|okay"), STATEMENTS).filter(|(_, rest)| rest.len() <= 2) {
        return Some(Heard { addressee: Addressee::Someone, request: statement() });
    }
    let addressed = |addressee: Addressee, typed: &[String]| {
        let (request, sure) = request(lexicon, typed, team)?;
        let to_a_bot = private || matches!(addressee, Addressee::Named(_));
        let negates = matches!(request, Request::Order { kind: Stop, .. });
        (sure
            || (to_a_bot && !negates)
            || (addressee != Addressee::Nobody && !negates && matches!(request, Request::Order { .. })))
        .then_some(Heard { addressee, request })
    };
    let leading = (0..typed.len().min(4)).filter(|at| skip(&typed[..*at], OPENERS).is_empty()).find_map(|at| {
        let (addressee, rest) = address(lexicon, &typed[at..])?;
        addressed(addressee, rest)
    });
    let is_clear =
        |heard: &Heard| matches!(heard.request, Request::Order { ref thing, .. } if *thing != Thing::Unknown);
    let trailing = || {
        let typed = trim(&typed, "please|pls|plz|now");
        (typed.len().saturating_sub(3).max(1)..typed.len()).find_map(|at| {
            let (addressee, _) = address(lexicon, &typed[at..]).filter(|(_, rest)| rest.is_empty())?;
            addressed(addressee, &typed[..at]).filter(is_clear)
        })
    };
    let bare = addressed(Addressee::Nobody, &typed);
    leading.or_else(|| bare.clone().filter(is_clear)).or_else(trailing).or(bare)
}
