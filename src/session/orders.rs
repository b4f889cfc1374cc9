//! Giving orders.

use super::log::Input;
use super::{Handle, Session, SessionError, validate};
use crate::brain::{Bot, recipients};
use crate::frame::{Audience, Order, OrderKind, OrderStatus, PlayerId};

impl Session {
    pub(super) fn bot_playing(&self, id: PlayerId) -> Option<&Bot> {
        self.state.bots.get(*self.state.seats.get(usize::from(id))?)
    }

    pub(super) fn lacks_item_for(&self, order: &Order) -> bool {
        order.kind == OrderKind::GetItem && order.item.and_then(|kind| self.rules().item(kind)).is_none()
    }

    /// All but its item.
    pub(super) fn check_order_values(&self, order: &Order) -> Result<(), SessionError> {
        let invalid = |message: &str| Err(SessionError::Invalid(message.into()));
        [order.place, order.other_place]
            .into_iter()
            .flatten()
            .try_for_each(|place| validate::check_point("an order's place", place))?;
        order.player.map_or(Ok(()), |id| validate::check_player_id("an order's player", id, &self.settings))?;
        match order.kind {
            _ if order.duration_ms.is_some_and(|span| !(1..=validate::DAY_MS).contains(&span)) => {
                invalid("an order lasts from 1 ms to a day")
            }
            OrderKind::Follow | OrderKind::Attack if order.player.is_none() => {
                invalid("an order to follow or attack needs a player")
            }
            _ => Ok(()),
        }
    }

    /// Returns the bots that it went to, who must be in the latest snapshot. They say nothing, but for a report.
    pub fn give_order(&mut self, audience: Audience, order: Order) -> Result<Vec<Handle>, SessionError> {
        self.log(Input::GiveOrder(audience, order));
        self.check_order_values(&order)?;
        if self.lacks_item_for(&order) {
            return Err(SessionError::Invalid("an order to get an item needs one of the rules' kinds".into()));
        }
        let recipients =
            recipients(&self.state.snapshot, &self.state.radio, |id| self.bot_playing(id), audience, &order);
        recipients.iter().for_each(|id| self.instruct(*id, order));
        Ok(recipients.iter().map(|id| self.state.seats[usize::from(*id)]).collect())
    }

    pub(super) fn instruct(&mut self, id: PlayerId, order: Order) {
        let Some(origin) = self.state.snapshot.player_in_game(id).map(|player| player.body.origin) else { return };
        self.with_bot(self.state.seats[usize::from(id)], |frame, bot| bot.take_order(frame, order, origin));
        if order.kind == OrderKind::Report {
            self.report(id);
        }
    }

    /// A bot's latest order, live or over; `None` if it never had one.
    pub fn order_of(&self, bot: Handle) -> Result<Option<OrderStatus>, SessionError> {
        Ok(self.bot(bot)?.order())
    }
}
