//! Acts on what people say in team chat, and has the bots answer.

use super::log::Input;
use super::{Session, SessionError, chat, intake};
use crate::brain::talk::{Addressee, Heard, Lexicon, Request, Speaker, Thing, understand};
use crate::frame::{Activity, Audience, BodyFlags, Order, OrderKind, OrderState, Player, PlayerId, Remark};
use crate::math::{Millis, Vec3};

/// A longer line is no order.
const LONGEST_LINE: usize = 512;
/// Of bots that are all asked to report, so many answer.
const MOST_REPORTS: usize = 6;

/// Who hears a line of chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Reach {
    All,
    Team,
    Player(PlayerId),
}

fn spoken(span: Millis) -> String {
    match span / 1000 {
        60 => "a minute".into(),
        seconds if seconds % 60 == 0 => format!("{} minutes", seconds / 60),
        seconds => format!("{seconds} seconds"),
    }
}

impl Session {
    /// The name by which others can speak to a player, or of one, and that replays show.
    pub fn set_name(&mut self, player: PlayerId, name: &str) -> Result<(), SessionError> {
        intake::check_text("a name", name.as_bytes())?;
        self.log(Input::SetName(player, name.into()));
        intake::check_player_id("the player", player, &self.settings)?;
        self.record_name(player, name);
        self.state.chat.names[usize::from(player)] = chat::shortened(name);
        Ok(())
    }

    /// What the bots said in the last step.
    pub fn remarks(&self) -> &[Remark] {
        &self.state.chat.said
    }

    /// Tells the bots, and any recording, of a line of chat. The bots act only on what a person says to their own
    /// team, or to one of them.
    pub fn hear_chat(&mut self, speaker: PlayerId, reach: Reach, text: &str) -> Result<(), SessionError> {
        intake::check_text("a line of chat", text.as_bytes())?;
        self.log(Input::HearChat(speaker, reach, text.into()));
        intake::check_player_id("the speaker", speaker, &self.settings)?;
        self.record_chat(speaker, reach, text);
        let is_person =
            |player: &&Player| !player.body.flags.contains(BodyFlags::BOT) && self.bot_playing(speaker).is_none();
        let heeded = self.rules().mode.teams && reach != Reach::All && text.len() <= LONGEST_LINE;
        let Some(&speaker) = self.player(speaker).filter(is_person).filter(|_| heeded) else { return Ok(()) };
        let names = self.state.snapshot.players.iter().map(|player| (player.id, self.name(player.id)));
        let Some(mut heard) = understand(&Lexicon::new(self.rules(), names), text, speaker.team, reach != Reach::Team)
        else {
            return Ok(());
        };
        if let Reach::Player(listener) = reach {
            heard.addressee = Addressee::Named(vec![listener]);
        }
        self.respond(&speaker, heard);
        Ok(())
    }

    fn name(&self, player: PlayerId) -> &str {
        &self.state.chat.names[usize::from(player)]
    }

    fn say(&mut self, bot: PlayerId, text: &str) {
        self.state.chat.tell_team(self.state.snapshot.time, bot, text);
    }

    fn listeners(&self, speaker: &Player, addressee: &Addressee, order: &Order) -> Vec<PlayerId> {
        let is_ours = |id: &PlayerId| {
            self.bot_playing(*id).is_some() && self.player(*id).is_some_and(|bot| bot.team == speaker.team)
        };
        match addressee {
            Addressee::Named(named) => named.iter().copied().filter(is_ours).collect(),
            Addressee::Nobody if order.kind == OrderKind::Report => {
                self.recipients(Audience::Everyone(speaker.team), order)
            }
            Addressee::Everyone => self.recipients(Audience::Everyone(speaker.team), order),
            Addressee::Nobody | Addressee::Someone => self.recipients(Audience::Best(speaker.team), order),
        }
    }

    fn respond(&mut self, speaker: &Player, Heard { addressee, request }: Heard) {
        let (team, now) = (speaker.team as usize % 3, self.state.snapshot.time);
        let answer = match request {
            Request::Order { kind, thing, other, duration_ms } => {
                match self.interpret(speaker, Order { kind, duration_ms, ..Order::default() }, [&thing, &other]) {
                    Ok(order) => return self.obey(speaker, &addressee, order, &thing),
                    Err(question) => question.into(),
                }
            }
            Request::Unclear(question) => question.into(),
            Request::Lead(leads) => {
                let leader = &mut self.state.chat.leaders[team];
                *leader = if leads { Some(speaker.id) } else { leader.filter(|id| *id != speaker.id) };
                format!("ok, {} {}", self.name(speaker.id), if leads { "leads" } else { "doesn't lead" })
            }
            Request::WhoLeads => {
                format!("{} leads", self.state.chat.leaders[team].map_or("nobody", |id| self.name(id)))
            }
            Request::Declare(stance) => {
                self.state.radio.declare((speaker.id, speaker.team), stance, now);
                "ok, we'll play around you".into()
            }
        };
        let nearby = Order { place: Some(speaker.body.origin), ..Order::default() };
        if let Some(bot) = self.listeners(speaker, &addressee, &nearby).first() {
            self.say(*bot, &answer);
        }
    }

    /// Fills in an order's places, player and item. The error is a question.
    fn interpret(
        &mut self,
        speaker: &Player,
        order: Order,
        [thing, other]: [&Thing; 2],
    ) -> Result<Order, &'static str> {
        let footprints = self.state.chat.footprints(speaker.id);
        self.with_atlas(0, |atlas, _| {
            let asker = Speaker { atlas, player: speaker, footprints: &footprints };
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
                    let other_place = if *other == Thing::Nothing {
                        asker.place(&Thing::Back).ok()
                    } else {
                        Some(asker.place(other)?)
                    };
                    Order { place: Some(asker.place(thing)?), other_place, item, ..order }
                }
                _ => order,
            })
        })
    }

    fn obey(&mut self, speaker: &Player, addressee: &Addressee, order: Order, thing: &Thing) {
        let mut listeners = self.listeners(speaker, addressee, &order);
        let status = |session: &Self, id: PlayerId| session.bot_playing(id).and_then(|bot| bot.order());
        match order.kind {
            OrderKind::Report => listeners.truncate(MOST_REPORTS),
            OrderKind::Stop if *addressee == Addressee::Nobody => {
                listeners.retain(|id| status(self, *id).is_some_and(|old| old.state.is_live()))
            }
            _ => {}
        }
        listeners.iter().for_each(|id| self.instruct(*id, order));
        let Some(&first) = listeners.first().filter(|_| order.kind != OrderKind::Report) else { return };
        let refused =
            order.kind != OrderKind::Stop && status(self, first).is_some_and(|new| new.state == OrderState::Impossible);
        let who = if listeners.len() > 1 { format!("{} of us ", listeners.len()) } else { String::new() };
        let time = order.duration_ms.map_or(String::new(), |span| format!(" for {}", spoken(span)));
        let task = self.describe(&order, Some((speaker.id, thing)));
        self.say(first, &if refused { "sorry, I can't do that here".into() } else { format!("ok, {who}{task}{time}") });
    }

    fn item_name(&self, kind: crate::rules::ItemKind) -> String {
        Lexicon::names_of(self.rules(), kind).swap_remove(0)
    }

    /// A place goes by the greater item that is nearest, so that the speaker can tell whether it was understood.
    fn landmark(&self, place: Vec3) -> Option<String> {
        const NEAR: f32 = 500.0;
        let sites = &self.state.overlay.navigation().items;
        let distance = |spot: &&crate::brain::Spot| sites[spot.index].position.distance(place);
        let is_weapon = |kind| {
            matches!(self.rules().item(kind).map(|item| item.effect), Some(crate::rules::ItemEffect::Weapon { .. }))
        };
        let notable =
            self.knowledge.spots.iter().filter(|spot| (spot.major || is_weapon(spot.kind)) && distance(spot) < NEAR);
        notable
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|spot| format!(" near the {}", self.item_name(spot.kind)))
    }

    fn describe(&self, order: &Order, asked: Option<(PlayerId, &Thing)>) -> String {
        let whom = match order.player {
            Some(id) if Some(id) == asked.map(|(speaker, _)| speaker) => "you",
            Some(id) => self.name(id),
            None => "our carrier",
        };
        let spot = match asked.map(|(_, thing)| thing) {
            Some(Thing::Point(letter)) => format!("point {}", char::from(*letter)),
            Some(Thing::Here | Thing::Speaker) => "your spot".into(),
            Some(Thing::DoorAhead | Thing::DoorBehind) => "the far side of the door".into(),
            Some(Thing::Base(Some(false)) | Thing::Flag(Some(false))) => "their base".into(),
            Some(Thing::Base(_) | Thing::Flag(_)) => "our base".into(),
            _ => format!("the spot{}", order.place.and_then(|place| self.landmark(place)).unwrap_or_default()),
        };
        let place = order.item.map_or(spot, |kind| format!("the {}", self.item_name(kind)));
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

    pub(super) fn report(&mut self, id: PlayerId) {
        let Some((player, bot)) = self.player(id).zip(self.bot_playing(id)) else { return };
        let told = bot.explain(&self.knowledge);
        let doing = match (bot.order().filter(|status| status.state == OrderState::Underway), told.item) {
            _ if told.activity == Activity::Dead => return self.say(id, "dead, back in a moment"),
            (Some(status), _) => self.describe(&status.order, None),
            (None, Some(kind)) if told.activity == Activity::Collecting => {
                format!("getting the {}", self.item_name(kind))
            }
            (None, _) => told.activity.word().to_string_lossy().into_owned(),
        };
        // A chat box is narrow, so the place is left out if the line already names one.
        let place = self.landmark(player.body.origin).filter(|_| !doing.contains("the ")).unwrap_or_default();
        self.say(id, &format!("{doing}{place}, {} health", player.health));
    }
}
