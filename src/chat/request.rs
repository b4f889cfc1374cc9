//! What a line of chat is taken to mean.

use super::phrasebook::Question;
use crate::brain::Stance;
use crate::frame::{OrderKind, PlayerId};
use crate::math::Millis;
use crate::rules::ItemKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Addressee {
    Nobody,
    Someone,
    Everyone,
    Named(Vec<PlayerId>),
    /// So many, whoever they are.
    Several(usize),
    EveryoneBut(Vec<PlayerId>),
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
    Middle,
    /// Any of these of the level's locations, and on which side.
    Location(Vec<usize>, Option<bool>),
    /// Any of these, on the speaker's side or on the other.
    ItemOnSide(Vec<ItemKind>, bool),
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
    /// It is surely an order, and this is what to ask about it, in English.
    Unclear(&'static str),
    /// An order of this kind is to be dropped, and any other kept.
    Forbid(OrderKind),
    Ask(Question, Thing),
    /// Hand over the flag or an item.
    Drop(Thing),
    Greet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    pub addressee: Addressee,
    pub request: Request,
}
