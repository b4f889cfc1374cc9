//! The keys under which a phrasebook has patterns, and what a match of each means.

use crate::brain::Stance;
use crate::frame::OrderKind;

/// What a person can ask, besides what the bots are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Where a player, an item or a flag is.
    Where,
    /// When an item comes back.
    When,
    WhereEnemies,
    WhoPlays(Stance),
}

/// Words that play a part in every kind of sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    Ours,
    Theirs,
    Red,
    Blue,
    /// These three stand for an item or a place, a player, and a place that was spoken of before.
    It,
    Him,
    There,
    /// Words that do not tell one location's name from another.
    Small,
    /// Words that make an order a joke, a quotation or a plan for later.
    Doubt,
    /// Words that are dropped wherever they stand.
    Ignored,
    /// Words that are never taken for a slip of another.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThingKind {
    Here,
    There,
    Back,
    DoorAhead,
    DoorBehind,
    Base,
    Flag,
    Middle,
    Point,
    Item,
    Location,
    Speaker,
    Player,
    Carrier,
    EnemyCarrier,
}

/// How much it takes for some words to be an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderForm {
    /// "Guard the base."
    Imperative,
    /// "Need help." With a question mark it is an offer.
    Need,
    /// "Can I get some help?"
    Plea,
    /// "Mid." It is an order only beside a name.
    Terse,
}

/// The pieces that a line is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    /// With what it is about, if no slot tells that.
    Order(OrderKind, OrderForm, Option<ThingKind>),
    /// "Stop camping."
    StopDoing(OrderKind),
    Report,
    Ask(Question),
    Declare(Stance),
    Lead(bool),
    WhoLeads,
    Drop,
    /// A known verb with words that are not, and the question to ask about them.
    Unclear(&'static str),
    Greeting,
    Address,
    /// "Can you", "I need someone to".
    Request,
    Please,
    Filler,
    Opener,
    And,
    Then,
    Negation,
    Duration,
    /// A statement, which an order may follow with no comma.
    Remark,
    /// A remark, after which "him" is the enemy's carrier.
    FlagStolen,
    /// An idiom that looks like an order.
    Talk,
    /// Words that no pattern fits.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Word(WordClass),
    Number(f32),
    Everyone,
    EveryoneElse,
    Someone,
    Thing(ThingKind),
    /// So many seconds for each of a number, and so many more.
    Time(f32, f32),
    Part(PartKind),
}

/// What a bot asks about an order that it cannot make out.
pub const WHERE: &str = "where do you mean?";
pub const WHAT: &str = "what do you mean?";
pub const WHO: &str = "who do you mean?";

pub const HOUR: f32 = 3600.0;

const BEFORE_ORDERS: &[(&str, Meaning)] = {
    use Meaning::{Part, Thing, Time, Word};
    &[
        ("words.ours", Word(WordClass::Ours)),
        ("words.theirs", Word(WordClass::Theirs)),
        ("words.red", Word(WordClass::Red)),
        ("words.blue", Word(WordClass::Blue)),
        ("words.it", Word(WordClass::It)),
        ("words.him", Word(WordClass::Him)),
        ("words.there", Word(WordClass::There)),
        ("words.small", Word(WordClass::Small)),
        ("words.doubts", Word(WordClass::Doubt)),
        ("words.ignored", Word(WordClass::Ignored)),
        ("words.others", Word(WordClass::Other)),
        ("who.everyone", Meaning::Everyone),
        ("who.everyone_else", Meaning::EveryoneElse),
        ("who.someone", Meaning::Someone),
        ("things.here", Thing(ThingKind::Here)),
        ("things.there", Thing(ThingKind::There)),
        ("things.back", Thing(ThingKind::Back)),
        ("things.door_ahead", Thing(ThingKind::DoorAhead)),
        ("things.door_behind", Thing(ThingKind::DoorBehind)),
        ("things.base", Thing(ThingKind::Base)),
        ("things.flag", Thing(ThingKind::Flag)),
        ("things.middle", Thing(ThingKind::Middle)),
        ("things.point", Thing(ThingKind::Point)),
        ("things.item", Thing(ThingKind::Item)),
        ("things.location", Thing(ThingKind::Location)),
        ("things.speaker", Thing(ThingKind::Speaker)),
        ("things.player", Thing(ThingKind::Player)),
        ("things.carrier", Thing(ThingKind::Carrier)),
        ("things.enemy_carrier", Thing(ThingKind::EnemyCarrier)),
        ("times.seconds", Time(1.0, 0.0)),
        ("times.minutes", Time(60.0, 0.0)),
        ("times.minutes_and_a_half", Time(60.0, 30.0)),
        ("times.hours", Time(HOUR, 0.0)),
        ("times.a_moment", Time(0.0, 15.0)),
        ("times.a_while", Time(0.0, 120.0)),
        ("times.for_good", Time(0.0, HOUR)),
        ("joining.please", Part(PartKind::Please)),
        ("joining.fillers", Part(PartKind::Filler)),
        ("talk.greeting", Part(PartKind::Greeting)),
        ("joining.and", Part(PartKind::And)),
        ("joining.then", Part(PartKind::Then)),
        ("joining.openers", Part(PartKind::Opener)),
        ("joining.negations", Part(PartKind::Negation)),
        ("joining.duration", Part(PartKind::Duration)),
        ("who.address", Part(PartKind::Address)),
        ("who.request", Part(PartKind::Request)),
        ("questions.where", Part(PartKind::Ask(Question::Where))),
        ("questions.report", Part(PartKind::Report)),
        ("questions.when", Part(PartKind::Ask(Question::When))),
        ("questions.where_enemies", Part(PartKind::Ask(Question::WhereEnemies))),
        ("questions.who_defends", Part(PartKind::Ask(Question::WhoPlays(Stance::Defence)))),
        ("questions.who_attacks", Part(PartKind::Ask(Question::WhoPlays(Stance::Offence)))),
        ("questions.who_leads", Part(PartKind::WhoLeads)),
        ("statements.i_defend", Part(PartKind::Declare(Stance::Defence))),
        ("statements.i_attack", Part(PartKind::Declare(Stance::Offence))),
        ("statements.i_lead", Part(PartKind::Lead(true))),
        ("statements.i_do_not_lead", Part(PartKind::Lead(false))),
        ("statements.flag_stolen", Part(PartKind::FlagStolen)),
        ("talk.remarks", Part(PartKind::Remark)),
        ("talk.idioms", Part(PartKind::Talk)),
        ("orders.drop", Part(PartKind::Drop)),
        ("orders.stop_following", Part(PartKind::StopDoing(OrderKind::Follow))),
        ("orders.stop_camping", Part(PartKind::StopDoing(OrderKind::Camp))),
        ("orders.stop_defending", Part(PartKind::StopDoing(OrderKind::DefendBase))),
        ("orders.stop_attacking", Part(PartKind::StopDoing(OrderKind::TakeFlag))),
        ("orders.stop_chasing", Part(PartKind::StopDoing(OrderKind::Attack))),
    ]
};

/// Each is a key in the table of each form.
const ORDERS: [(&str, OrderKind, Option<ThingKind>); 16] = [
    ("stop", OrderKind::Stop, None),
    ("roam", OrderKind::Roam, None),
    ("defend_base", OrderKind::DefendBase, None),
    ("return_flag", OrderKind::ReturnFlag, None),
    ("take_flag", OrderKind::TakeFlag, None),
    ("go_home", OrderKind::GoTo, Some(ThingKind::Base)),
    ("escort_carrier", OrderKind::Escort, Some(ThingKind::Carrier)),
    ("escort", OrderKind::Escort, None),
    ("follow", OrderKind::Follow, None),
    ("get_item", OrderKind::GetItem, None),
    ("attack", OrderKind::Attack, None),
    ("camp", OrderKind::Camp, None),
    ("guard", OrderKind::Guard, None),
    ("patrol", OrderKind::Patrol, None),
    ("go_to", OrderKind::GoTo, None),
    ("go_back", OrderKind::GoTo, Some(ThingKind::Back)),
];

const UNCLEAR: [(&str, &str); 3] = [("unclear.what", WHAT), ("unclear.who", WHO), ("unclear.where", WHERE)];

/// By `table.key`. Where two keys fit the same words equally well, the earlier wins.
pub fn pattern_keys() -> impl Iterator<Item = (String, Meaning)> {
    let forms = [
        ("orders", OrderForm::Imperative),
        ("needs", OrderForm::Need),
        ("pleas", OrderForm::Plea),
        ("terse", OrderForm::Terse),
    ];
    let orders = forms.into_iter().flat_map(|(table, form)| {
        ORDERS.map(|(key, kind, thing)| (format!("{table}.{key}"), Meaning::Part(PartKind::Order(kind, form, thing))))
    });
    let unclear = UNCLEAR.map(|(path, question)| (path.into(), Meaning::Part(PartKind::Unclear(question))));
    BEFORE_ORDERS.iter().map(|(path, meaning)| (String::from(*path), *meaning)).chain(orders).chain(unclear)
}
