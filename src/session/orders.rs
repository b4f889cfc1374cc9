//! Giving orders, and choosing the bot for one.

use super::log::Input;
use super::{Handle, Session, SessionError, intake};
use crate::brain::Bot;
use crate::frame::{Audience, Life, Order, OrderKind, OrderStatus, Player, PlayerId};

/// A bot that has an order already, or is dead, counts as this many units farther away; a carrier as much more.
const BUSY: f32 = 3000.0;
const CARRYING: f32 = 1e5;
const LONGEST_ORDER_MS: i64 = 86_400_000;

impl Session {
    pub(super) fn player(&self, id: PlayerId) -> Option<&Player> {
        let players = &self.state.snapshot.players;
        players
            .binary_search_by_key(&id, |player| player.id)
            .ok()
            .map(|at| &players[at])
            .filter(|player| player.life != Life::Absent)
    }

    pub(super) fn bot_playing(&self, id: PlayerId) -> Option<&Bot> {
        self.state.bots.get(*self.state.seats.get(usize::from(id))?)
    }

    fn check_order(&self, order: &Order) -> Result<(), SessionError> {
        let invalid = |message: &str| Err(SessionError::Invalid(message.into()));
        [order.place, order.other_place]
            .into_iter()
            .flatten()
            .try_for_each(|place| intake::check_point("an order's place", place))?;
        order.player.map_or(Ok(()), |id| intake::check_player_id("an order's player", id, &self.settings))?;
        match order.kind {
            _ if order.duration_ms.is_some_and(|span| !(1..=LONGEST_ORDER_MS).contains(&span)) => {
                invalid("an order lasts from 1 ms to a day")
            }
            OrderKind::Follow | OrderKind::Attack if order.player.is_none() => {
                invalid("an order to follow or attack needs a player")
            }
            OrderKind::GetItem if order.item.and_then(|kind| self.rules().item(kind)).is_none() => {
                invalid("an order to get an item needs one of the rules' kinds")
            }
            _ => Ok(()),
        }
    }

    /// The bots that an audience stands for, among those in the game.
    pub(super) fn recipients(&self, audience: Audience, order: &Order) -> Vec<PlayerId> {
        let (players, objectives) = (&self.state.snapshot.players, &self.state.snapshot.objectives);
        let in_play = players.iter().filter(|player| player.life != Life::Absent);
        let bots = in_play.filter_map(|player| Some((player, self.bot_playing(player.id)?)));
        let team = match audience {
            Audience::Player(id) => return bots.map(|(player, _)| player.id).filter(|own| *own == id).collect(),
            Audience::Everyone(team) | Audience::Best(team) => team,
        };
        let side = bots.filter(|(player, _)| player.team == team && Some(player.id) != order.player);
        let is_busy = |bot: &Bot| bot.order().is_some_and(|status| status.state.is_live());
        if matches!(audience, Audience::Everyone(_)) || order.kind == OrderKind::Stop {
            return side.map(|(player, _)| player.id).collect();
        }
        let ally = order.player.and_then(|id| self.player(id)).filter(|other| other.team == team);
        let post = || {
            let defends = order.kind == OrderKind::DefendBase;
            let own = self.state.radio.channel(team).objectives.iter();
            own.filter(|objective| (objective.kind == crate::frame::ObjectiveKind::Defend) == defends)
                .map(|objective| objective.position)
                .next()
        };
        let focus = order.place.or(ally.map(|ally| ally.body.origin)).or_else(post);
        let reluctance = |(player, bot): &(&Player, &Bot)| {
            let carries = objectives.iter().any(|objective| objective.carrier == Some(player.id));
            let reasons = [(is_busy(bot), BUSY), (player.life != Life::Alive, BUSY), (carries, CARRYING)];
            let distance = focus.map_or(0.0, |focus| focus.distance(player.body.origin));
            distance + reasons.iter().filter(|(holds, _)| *holds).map(|(_, cost)| cost).sum::<f32>()
        };
        side.min_by(|a, b| reluctance(a).total_cmp(&reluctance(b))).map(|(player, _)| player.id).into_iter().collect()
    }

    /// Returns the bots that it went to, who must be in the latest snapshot. They say nothing, but for a report.
    pub fn give_order(&mut self, audience: Audience, order: Order) -> Result<Vec<Handle>, SessionError> {
        self.log(Input::GiveOrder(audience, order));
        self.check_order(&order)?;
        let recipients = self.recipients(audience, &order);
        recipients.iter().for_each(|id| self.instruct(*id, order));
        Ok(recipients.iter().map(|id| self.state.seats[usize::from(*id)]).collect())
    }

    pub(super) fn instruct(&mut self, id: PlayerId, order: Order) {
        let Some((origin, class)) =
            self.player(id).zip(self.bot_playing(id)).map(|(player, bot)| (player.body.origin, bot.class()))
        else {
            return;
        };
        let handle = self.state.seats[usize::from(id)];
        self.with_atlas(class, |atlas, bots| bots.get_mut(handle).map(|bot| bot.take_order(atlas, order, origin)));
        if order.kind == OrderKind::Report {
            self.report(id);
        }
    }

    /// A bot's latest order, live or over; `None` if it never had one.
    pub fn order_of(&self, bot: Handle) -> Result<Option<OrderStatus>, SessionError> {
        Ok(self.bot(bot)?.order())
    }
}
