//! Orders
//!
//! An order is a guideline. Fighting and staying alive come first, and a live order is then taken up again.

use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{Audience, Order, OrderKind, OrderState, Progress};
use crate::session::Handle;

/// Keep near `place` until an enemy shows there. Usually 3 minutes.
pub const RINGER_ORDER_GUARD: u32 = 0;
/// Stand at `place`. Usually 5 minutes.
pub const RINGER_ORDER_CAMP: u32 = 1;
/// Keep close behind `player`, a team-mate. Usually 5 minutes.
pub const RINGER_ORDER_FOLLOW: u32 = 2;
/// Keep near `player`, or without one near whoever carries the side's objective. Usually 5 minutes.
pub const RINGER_ORDER_ESCORT: u32 = 3;
/// Go to `place`. Usually 1 minute.
pub const RINGER_ORDER_GO_TO: u32 = 4;
/// Go to and fro between `place` and `other_place`. Usually 5 minutes.
pub const RINGER_ORDER_PATROL: u32 = 5;
/// Fetch the `item` that is nearest to `place`. Usually 1 minute.
pub const RINGER_ORDER_GET_ITEM: u32 = 6;
/// Hunt `player` until it dies. Usually 3 minutes.
pub const RINGER_ORDER_ATTACK: u32 = 7;
/// Play the side's attacking objectives until it scores. Usually 10 minutes.
pub const RINGER_ORDER_TAKE_FLAG: u32 = 8;
/// Go after the other side's carrier, and recover what was dropped. Usually 3 minutes.
pub const RINGER_ORDER_RETURN_FLAG: u32 = 9;
/// Play the side's defending objectives. Usually 10 minutes.
pub const RINGER_ORDER_DEFEND_BASE: u32 = 10;
/// Play as it likes, without a role. Usually 5 minutes.
pub const RINGER_ORDER_ROAM: u32 = 11;
/// Make a remark that says what it is doing. Its present order stands.
pub const RINGER_ORDER_REPORT: u32 = 12;
/// Drop its present order.
pub const RINGER_ORDER_STOP: u32 = 13;

/// The bot of one player.
pub const RINGER_AUDIENCE_PLAYER: u32 = 0;
/// All the bots of a team.
pub const RINGER_AUDIENCE_TEAM: u32 = 1;
/// The bot of a team that suits the order best: near, alive and free.
pub const RINGER_AUDIENCE_BEST: u32 = 2;

/// It has never had an order.
pub const RINGER_PROGRESS_NONE: u32 = 0;
/// It is being carried out.
pub const RINGER_PROGRESS_UNDERWAY: u32 = 1;
/// It still stands, but is interrupted by a fight or by death.
pub const RINGER_PROGRESS_INTERRUPTED: u32 = 2;
/// Over: it got there, or got the item, the kill or the score.
pub const RINGER_PROGRESS_COMPLETED: u32 = 3;
/// Over: its time ran out.
pub const RINGER_PROGRESS_EXPIRED: u32 = 4;
/// Over: an enemy came to the place that it guarded.
pub const RINGER_PROGRESS_ENEMY_SHOWED: u32 = 5;
/// Over: it was told to stop.
pub const RINGER_PROGRESS_CANCELLED: u32 = 6;
/// Over: there is no way there, or no such item, objective or team-mate.
pub const RINGER_PROGRESS_IMPOSSIBLE: u32 = 7;
/// Over: the player that it names left the game.
pub const RINGER_PROGRESS_PLAYER_GONE: u32 = 8;
/// Of a patrol, a goal or an action: it is there, and stays for now.
pub const RINGER_PROGRESS_ARRIVED: u32 = 9;
/// Of a patrol, a goal or an action: it is over, and was not done.
pub const RINGER_PROGRESS_FAILED: u32 = 10;

/// Something for a bot to do. Fields that its kind does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerOrder {
    pub size: u32,
    /// One of `RINGER_ORDER_*`. Default: roam.
    pub kind: u32,
    /// How many of the two places are given. A missing one is taken to be where the bot stands. Default: 0.
    pub place_count: u32,
    /// A position for the player's origin.
    pub place: RingerVec3,
    /// The other end of a patrol.
    pub other_place: RingerVec3,
    /// A player's id. Default: `RINGER_NONE`.
    pub player: u32,
    /// An item's kind. Default: `RINGER_NONE`.
    pub item: u32,
    /// Up to a day. Default: 0, for what is usual for the kind.
    pub duration_ms: u32,
}
growable!(RingerOrder);

const KINDS: [(u32, OrderKind); 14] = [
    (RINGER_ORDER_GUARD, OrderKind::Guard),
    (RINGER_ORDER_CAMP, OrderKind::Camp),
    (RINGER_ORDER_FOLLOW, OrderKind::Follow),
    (RINGER_ORDER_ESCORT, OrderKind::Escort),
    (RINGER_ORDER_GO_TO, OrderKind::GoTo),
    (RINGER_ORDER_PATROL, OrderKind::Patrol),
    (RINGER_ORDER_GET_ITEM, OrderKind::GetItem),
    (RINGER_ORDER_ATTACK, OrderKind::Attack),
    (RINGER_ORDER_TAKE_FLAG, OrderKind::TakeFlag),
    (RINGER_ORDER_RETURN_FLAG, OrderKind::ReturnFlag),
    (RINGER_ORDER_DEFEND_BASE, OrderKind::DefendBase),
    (RINGER_ORDER_ROAM, OrderKind::Roam),
    (RINGER_ORDER_REPORT, OrderKind::Report),
    (RINGER_ORDER_STOP, OrderKind::Stop),
];

impl Default for RingerOrder {
    fn default() -> Self {
        Self { kind: RINGER_ORDER_ROAM, player: RINGER_NONE, item: RINGER_NONE, ..marshal::zeroed() }
    }
}

impl RingerOrder {
    fn of(order: &Order, space: Space) -> Self {
        Self {
            size: 0,
            kind: KINDS.iter().find(|(_, kind)| *kind == order.kind).map_or(RINGER_ORDER_ROAM, |(number, _)| *number),
            place_count: u32::from(order.place.is_some()) + u32::from(order.other_place.is_some()),
            place: space.vector_out(order.place.unwrap_or_default()),
            other_place: space.vector_out(order.other_place.unwrap_or_default()),
            player: order.player.map_or(RINGER_NONE, u32::from),
            item: order.item.map_or(RINGER_NONE, u32::from),
            duration_ms: order.duration_ms.unwrap_or(0) as u32,
        }
    }

    fn checked(&self, space: Space) -> CallResult<Order> {
        use OrderKind::{Attack, Escort, Follow, GetItem};
        let &(_, kind) = KINDS
            .iter()
            .find(|(number, _)| *number == self.kind)
            .ok_or_else(|| check::unknown("kind", self.kind, "RINGER_ORDER_*"))?;
        let places = check::within("place_count", self.place_count, 0..=2)?;
        let player = if matches!(kind, Follow | Escort | Attack) { self.player } else { RINGER_NONE };
        let item = if kind == GetItem { self.item } else { RINGER_NONE };
        Ok(Order {
            kind,
            place: (places > 0).then(|| space.vector("place", self.place)).transpose()?,
            other_place: (places > 1).then(|| space.vector("other_place", self.other_place)).transpose()?,
            player: check::optional("player", player, check::player)?,
            item: check::optional("item", item, check::item)?,
            duration_ms: Some(check::duration("duration_ms", self.duration_ms)?).filter(|span| *span > 0),
        })
    }
}

fn progress_number(state: OrderState) -> u32 {
    match state {
        OrderState::Underway => RINGER_PROGRESS_UNDERWAY,
        OrderState::Interrupted => RINGER_PROGRESS_INTERRUPTED,
        OrderState::Completed => RINGER_PROGRESS_COMPLETED,
        OrderState::Expired => RINGER_PROGRESS_EXPIRED,
        OrderState::EnemyShowed => RINGER_PROGRESS_ENEMY_SHOWED,
        OrderState::Cancelled => RINGER_PROGRESS_CANCELLED,
        OrderState::Impossible => RINGER_PROGRESS_IMPOSSIBLE,
        OrderState::PlayerGone => RINGER_PROGRESS_PLAYER_GONE,
    }
}

pub(crate) fn progress_of(progress: Option<Progress>) -> u32 {
    match progress {
        None => RINGER_PROGRESS_NONE,
        Some(Progress::Underway) => RINGER_PROGRESS_UNDERWAY,
        Some(Progress::Arrived) => RINGER_PROGRESS_ARRIVED,
        Some(Progress::Interrupted) => RINGER_PROGRESS_INTERRUPTED,
        Some(Progress::Completed) => RINGER_PROGRESS_COMPLETED,
        Some(Progress::Failed) => RINGER_PROGRESS_FAILED,
    }
}

/// Fills in an order to roam.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_order_init(order: *mut RingerOrder, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(order, size) }
}

/// Gives an order in place of any earlier one. `audience` is one of `RINGER_AUDIENCE_*`, and `who` the player's id or the
/// team. Only bots that are in the latest submitted snapshot get it. `bot`, which may be null, is set to the first that
/// does, or to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_order_give(
    session: *mut RingerSession,
    audience: u32,
    who: u32,
    order: *const RingerOrder,
    bot: *mut RingerBot,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let audience = match audience {
                RINGER_AUDIENCE_PLAYER => Audience::Player(check::player("who", who)?),
                RINGER_AUDIENCE_TEAM => Audience::Everyone(check::team(who)?),
                RINGER_AUDIENCE_BEST => Audience::Best(check::team(who)?),
                unknown => return Err(check::unknown("audience", unknown, "RINGER_AUDIENCE_*")),
            };
            let bots = host.session.give_order(audience, marshal::read("order", order)?.checked(host.space)?)?;
            Out::new("bot", bot).into_iter().for_each(|bot| bot.put(bots.first().map_or(0, |first| first.to_bits())));
            Ok(())
        })
    }
}

/// Sets `progress` to one of `RINGER_PROGRESS_*` for a bot's latest order, however that was given. `order`, which may be
/// null, is set to that order with its places filled in and the time that it has left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_order_poll(
    session: *mut RingerSession,
    bot: RingerBot,
    progress: *mut u32,
    order: *mut RingerOrder,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let progress = Out::new("progress", progress)?;
            let status = host.session.order_of(Handle::from_bits(bot))?;
            if !order.is_null() {
                let left = |until: i64| Some((until - host.session.time()).max(0));
                let latest = status.map(|status| Order { duration_ms: left(status.expires_at), ..status.order });
                marshal::write("order", order, size, &RingerOrder::of(&latest.unwrap_or_default(), host.space))?;
            }
            progress.put(status.map_or(RINGER_PROGRESS_NONE, |status| progress_number(status.state)));
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_or_item_that_the_kind_does_not_name_is_ignored() {
        let read = |kind| {
            let order = RingerOrder { kind, player: 3, item: 5, ..RingerOrder::default() };
            order.checked(Space(crate::math::Axes::QUAKE)).map(|order| (order.player, order.item)).unwrap()
        };
        assert_eq!(read(RINGER_ORDER_GUARD), (None, None));
        assert_eq!(read(RINGER_ORDER_ESCORT), (Some(3), None));
        assert_eq!(read(RINGER_ORDER_GET_ITEM), (None, Some(5)));
    }
}
