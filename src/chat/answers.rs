//! Answers people's questions. Each answer comes from the team's display, the game's announcements or the speaking bot's
//! own memory, and never from where enemies and items really are.

use super::phrasebook::{Question, Said, Saying};
use super::places::Speaker;
use super::replies::{query, status_report};
use super::request::Thing;
use super::state::ChatContext;
use super::whereabouts::Narrator;
use crate::brain::{SeenEnemy, Stance};
use crate::frame::{Activity, Objective, ObjectiveKind, OrderKind, PlayerId};
use crate::math::{Millis, Vec3};
use crate::rules::ItemKind;

/// An item that is due within this long will be there by the time that the answer is read.
const SOON_MS: Millis = 2000;

/// A bot's player, and what it says.
pub type Answer = (PlayerId, Said);

/// A person's question, and the bots that may answer it, the nearest first.
pub struct Inquiry<'a> {
    pub ctx: &'a ChatContext<'a>,
    pub asker: &'a Speaker<'a>,
    pub listeners: Vec<Narrator<'a>>,
    /// It was put to these bots, who then answer even if they have nothing to tell.
    pub is_direct: bool,
}

impl Inquiry<'_> {
    pub fn answer(&self, question: Question, thing: &Thing) -> Option<Answer> {
        match (question, thing) {
            (Question::WhoPlays(stance), _) => self.who_plays(stance),
            (Question::WhereEnemies, _) => {
                self.sighting(None, Saying::PlayerSeen).or_else(|| self.plain(Saying::NoEnemySeen))
            }
            (Question::Where, Thing::Player(id)) => self.where_player(*id),
            (Question::Where, Thing::Flag(ours)) => self.where_flag(*ours),
            // Our carrier has their flag.
            (Question::Where, Thing::Carrier(ours)) => self.where_flag(ours.map(|ours| !ours)),
            (Question::Where, Thing::Item(_) | Thing::ItemOnSide(..)) => self.where_item(thing),
            (Question::When, Thing::Item(kinds) | Thing::ItemOnSide(kinds, _)) => self.when_item(kinds),
            _ => None,
        }
    }

    /// A command has no button for dropping.
    pub fn refuse_to_drop(&self, thing: &Thing) -> Option<Answer> {
        let carrier = self.listeners.iter().find(|it| it.bot.carrying().is_some());
        match (thing, carrier) {
            (Thing::Item(_) | Thing::ItemOnSide(..), _) => self.plain(Saying::CannotDrop),
            (_, Some(carrier)) => Some((carrier.bot.player(), self.ctx.say(Saying::CannotDrop, &[]))),
            (_, None) => self.plain(Saying::NotCarrying),
        }
    }

    fn nearest_says(&self, words: impl FnOnce(&Narrator) -> Said) -> Option<Answer> {
        self.listeners.first().map(|nearest| (nearest.bot.player(), words(nearest)))
    }

    fn plain(&self, saying: Saying) -> Option<Answer> {
        self.nearest_says(|_| self.ctx.say(saying, &[]))
    }

    fn placed(&self, saying: Saying, narrator: &Narrator, player: Option<PlayerId>, point: Vec3) -> Answer {
        let name = player.map_or("", |id| self.ctx.chat.name(id));
        let place = narrator.whereabouts(point).unwrap_or_default();
        (narrator.bot.player(), self.ctx.say(saying, &[("player", &name), ("where", &place)]))
    }

    /// From whoever saw that enemy last, or any enemy, in a place that has a name.
    fn sighting(&self, enemy: Option<PlayerId>, saying: Saying) -> Option<Answer> {
        let seen = self.listeners.iter().flat_map(|narrator| {
            let since = self.ctx.snapshot.time - narrator.bot.tuning().chat.sighting_ms;
            narrator.bot.enemies_seen_since(since).map(move |seen| (narrator, seen))
        });
        let is_news = |(narrator, seen): &(&Narrator, SeenEnemy)| {
            enemy.is_none_or(|id| id == seen.id) && narrator.whereabouts(seen.position).is_some()
        };
        let (narrator, seen) = seen.filter(is_news).max_by_key(|(_, seen)| seen.seen_at)?;
        Some(self.placed(saying, narrator, Some(seen.id), seen.position))
    }

    fn where_player(&self, id: PlayerId) -> Option<Answer> {
        let Some(mate) = self.ctx.frame.radio.channel(self.asker.player.team).mate(id) else {
            let unseen = |_: &Narrator| self.ctx.say(Saying::PlayerUnseen, &[("player", &self.ctx.chat.name(id))]);
            return self.sighting(Some(id), Saying::PlayerSeen).or_else(|| self.nearest_says(unseen));
        };
        // A bot speaks for itself, and so can a person.
        status_report(self.ctx, id).map(|status| (id, status)).or_else(|| {
            let narrator = self.listeners.first().filter(|_| self.is_direct)?;
            match narrator.whereabouts(mate.position) {
                Some(_) => Some(self.placed(Saying::PlayerIs, narrator, Some(id), mate.position)),
                None => self.plain(Saying::Unsure),
            }
        })
    }

    fn where_item(&self, thing: &Thing) -> Option<Answer> {
        let meant = self.asker.item_meant(thing)?;
        self.nearest_says(|narrator| {
            let placed = meant.map(|(kind, position)| (kind, narrator.whereabouts_except(position, Some(kind))));
            match placed {
                Ok((kind, Some(place))) => {
                    self.ctx.say(Saying::ItemIs, &[("item", &narrator.item_name(kind)), ("where", &place)])
                }
                Ok((_, None)) => self.ctx.say(Saying::Unsure, &[]),
                Err(question) => query(self.ctx, question),
            }
        })
    }

    fn when_item(&self, kinds: &[ItemKind]) -> Option<Answer> {
        let now = self.ctx.snapshot.time;
        let spots = || self.ctx.frame.knowledge.spots.iter().enumerate().filter(|(_, spot)| kinds.contains(&spot.kind));
        if spots().next().is_none() {
            return self.plain(Saying::NoSuchItem);
        }
        let known = self.listeners.iter().flat_map(|narrator| {
            let lately = now - narrator.bot.tuning().chat.sighting_ms;
            spots().filter_map(move |(index, spot)| {
                let seen = narrator.bot.item_seen_at(index).filter(|at| *at >= lately).map(|_| now);
                let due_at = narrator.bot.item_due_at(index).filter(|at| *at >= lately).or(seen)?;
                Some((narrator, spot.kind, due_at - now))
            })
        });
        // Who has seen it taken knows better than who saw it lying there before.
        let Some((narrator, kind, wait)) = known.min_by_key(|(.., wait)| (*wait <= 0, *wait)) else {
            return self.plain(Saying::Unsure);
        };
        let saying = if wait < SOON_MS { Saying::ItemUp } else { Saying::ItemDue };
        Some((
            narrator.bot.player(),
            self.ctx.say(saying, &[("item", &narrator.item_name(kind)), ("time", &narrator.span(wait))]),
        ))
    }

    /// Of the flag that is ours or theirs, or of whichever is away.
    fn where_flag(&self, ours: Option<bool>) -> Option<Answer> {
        let nearest = self.listeners.first()?;
        let channel = self.ctx.frame.radio.channel(nearest.team);
        let is_ours = |it: &Objective| it.recovers || it.carrier.is_some_and(|id| channel.mate(id).is_none());
        let is_flag = |it: &&Objective| it.kind == ObjectiveKind::Carry || it.recovers;
        let flags = channel.objectives.iter().filter(is_flag);
        let away =
            flags.filter(|it| (it.carrier.is_some() || it.secret) && ours.is_none_or(|ours| ours == is_ours(it)));
        let Some(flag) = away.min_by_key(|it| (it.carrier.is_none(), is_ours(it))) else {
            // A dropped flag is not listed until it has been found, but the game tells that it is down.
            let is_lost = |it: &&Objective| is_flag(it) && it.secret && it.is_loose() && it.is_for(nearest.team);
            let mut lost = self.ctx.snapshot.objectives.iter().filter(is_lost);
            return self.plain(match () {
                () if lost.any(|it| ours.is_none_or(|ours| ours == it.recovers)) => Saying::FlagLost,
                () if self.ctx.snapshot.objectives.iter().any(|it| is_flag(&it)) => Saying::FlagUntaken,
                () => Saying::NoFlag,
            });
        };
        let Some(carrier) = flag.carrier else {
            return Some(self.placed(Saying::FlagLying, nearest, None, flag.position));
        };
        match (channel.mate(carrier), self.listeners.iter().find(|it| it.bot.player() == carrier)) {
            (Some(mate), Some(own)) => Some(self.placed(Saying::FlagCarriedByMe, own, None, mate.position)),
            (Some(mate), None) => Some(self.placed(Saying::FlagCarried, nearest, Some(carrier), mate.position)),
            (None, _) => self.sighting(Some(carrier), Saying::FlagCarried).or_else(|| {
                self.nearest_says(|_| {
                    self.ctx.say(Saying::FlagCarriedUnseen, &[("player", &self.ctx.chat.name(carrier))])
                })
            }),
        }
    }

    fn who_plays(&self, stance: Stance) -> Option<Answer> {
        let channel = self.ctx.frame.radio.channel(self.asker.player.team);
        let (order, activity) = match stance {
            Stance::Defence => (OrderKind::DefendBase, Activity::Defending),
            _ => (OrderKind::TakeFlag, Activity::Carrying),
        };
        let plays = |narrator: &&Narrator| {
            let role = channel.mate(narrator.bot.player()).and_then(|mate| channel.objective(mate.role?.objective));
            match narrator.bot.order().filter(|status| status.state.is_live()) {
                Some(status) => status.order.kind == order,
                None if narrator.bot.explain(self.ctx.frame.knowledge).activity == activity => true,
                None => role.is_some_and(|objective| objective.stance(|id| channel.mate(id).is_some()) == stance),
            }
        };
        let count = self.listeners.iter().filter(plays).count();
        let Some(first) = self.listeners.iter().find(plays) else { return self.plain(Saying::NonePlay) };
        Some((
            first.bot.player(),
            self.ctx.say(if count > 1 { Saying::SeveralPlay } else { Saying::IPlay }, &[("count", &count)]),
        ))
    }
}
