//! One bot's latest order: what it asks now, and when it is over.

use super::duty::ESCORT_RADIUS;
use super::{Duty, Manner, Stance};
use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, Contact};
use crate::frame::{Activity, Order, OrderKind, OrderState, OrderStatus};
use crate::math::{Millis, Vec3};

/// In points of score a second. Only an item that the bot badly needs is worth more.
const ORDER_PULL: f32 = 0.22;
const GUARD_RADIUS: f32 = 260.0;
const FOLLOW_RADIUS: f32 = 150.0;
/// A place is reached within this many player widths.
const THERE_WIDTHS: f32 = 2.0;
/// After so many trips in a row have failed, there is taken to be no way.
const MOST_FAILURES: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub status: OrderStatus,
    /// A patrol is on its way to the other place.
    returning: bool,
    /// There has been something to recover since it was given.
    had_work: bool,
}

impl Standing {
    /// `origin` is where the bot stands.
    pub fn new(order: Order, origin: Vec3, now: Millis) -> Self {
        use OrderKind::{Camp, GoTo, Guard, Patrol};
        let place = order.place.or(matches!(order.kind, Guard | Camp | GoTo | Patrol).then_some(origin));
        let order =
            Order { place, other_place: order.other_place.or((order.kind == Patrol).then_some(origin)), ..order };
        let expires_at = now + order.duration_ms.unwrap_or(order.kind.usual_duration_ms());
        Self {
            status: OrderStatus { order, state: OrderState::Underway, expires_at },
            returning: false,
            had_work: false,
        }
    }

    pub fn stance(&self) -> Stance {
        let order = &self.status.order;
        match order.kind {
            _ if !self.status.state.is_live() => Stance::Any,
            OrderKind::TakeFlag => Stance::Offence,
            OrderKind::ReturnFlag => Stance::Recovery,
            OrderKind::DefendBase => Stance::Defence,
            OrderKind::Escort if order.player.is_none() => Stance::Escort,
            _ => Stance::Busy,
        }
    }

    fn place(&self) -> Option<Vec3> {
        if self.returning { self.status.order.other_place } else { self.status.order.place }
    }

    fn spot(&self, atlas: &Atlas, beliefs: &Beliefs) -> Option<usize> {
        let (order, spots) = (&self.status.order, &atlas.knowledge.spots);
        let near = order.place.unwrap_or(beliefs.own.body.origin);
        let distance = |spot: &usize| atlas.site(*spot).position.distance_squared(near);
        let reachable = |spot: &usize| atlas.navigation.item_reach(atlas.site(*spot)).is_ok();
        (0..spots.len())
            .filter(|spot| Some(spots[*spot].kind) == order.item)
            .filter(reachable)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Every frame, dead or alive. `failures` counts the trips for its duty that have failed in a row.
    pub fn review(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        target: Option<&Contact>,
        activity: Activity,
        failures: u8,
    ) {
        if !self.status.state.is_live() {
            return;
        }
        let (order, origin, channel) = (self.status.order, beliefs.own.body.origin, beliefs.channel(atlas));
        let within =
            |reach: f32| beliefs.is_alive() && self.place().is_some_and(|place| place.distance(origin) < reach);
        let (there, on_guard) = (within(THERE_WIDTHS * atlas.width()), within(1.5 * GUARD_RADIUS));
        let work = order.kind == OrderKind::ReturnFlag
            && channel
                .objectives
                .iter()
                .any(|objective| objective.stance(|id| channel.mate(id).is_some()) == Stance::Recovery);
        let completed = match order.kind {
            OrderKind::GoTo => there,
            OrderKind::GetItem => beliefs.news.picked_up.is_some() && beliefs.news.picked_up == order.item,
            OrderKind::Attack => {
                order.player.and_then(|id| beliefs.contact(id)).is_some_and(|enemy| enemy.died_at == atlas.now)
            }
            OrderKind::TakeFlag => beliefs.news.scored,
            OrderKind::ReturnFlag => self.had_work && !work && !beliefs.lost_something,
            _ => false,
        };
        self.had_work |= work;
        self.returning ^= order.kind == OrderKind::Patrol && there;
        let fighting = matches!(activity, Activity::Fighting | Activity::Chasing | Activity::Retreating);
        self.status.state = match () {
            () if completed => OrderState::Completed,
            () if atlas.now >= self.status.expires_at => OrderState::Expired,
            () if order.player.is_some_and(|id| atlas.scoreboard.team_of(id).is_none()) => OrderState::PlayerGone,
            () if order.kind == OrderKind::Guard && on_guard && target.is_some() => OrderState::EnemyShowed,
            () if failures >= MOST_FAILURES && order.player.is_none() && self.stance() == Stance::Busy => {
                OrderState::Impossible
            }
            () if !beliefs.is_alive() || (fighting && target.is_none_or(|target| Some(target.id) != order.player)) => {
                OrderState::Interrupted
            }
            () => OrderState::Underway,
        };
    }

    /// Whether anything in this game can come of it.
    pub fn is_possible(&self, atlas: &Atlas, beliefs: &Beliefs) -> bool {
        let (order, channel) = (&self.status.order, beliefs.channel(atlas));
        match order.kind {
            OrderKind::GetItem => self.spot(atlas, beliefs).is_some(),
            OrderKind::Follow | OrderKind::Escort if order.player.is_some() => {
                order.player.is_some_and(|id| id != beliefs.own.id && channel.mate(id).is_some())
            }
            OrderKind::Attack => order.player.is_some_and(|id| id != beliefs.own.id && channel.mate(id).is_none()),
            OrderKind::TakeFlag | OrderKind::ReturnFlag | OrderKind::DefendBase | OrderKind::Escort => {
                !channel.objectives.is_empty()
            }
            _ => [order.place, order.other_place]
                .into_iter()
                .flatten()
                .all(|place| atlas.navigation.locate(place).is_some()),
        }
    }

    pub(super) fn duty(&self, atlas: &Atlas, beliefs: &Beliefs) -> Option<Duty> {
        let order = &self.status.order;
        let (manner, point, radius) = match order.kind {
            OrderKind::Guard => (Manner::Watch, self.place()?, GUARD_RADIUS),
            OrderKind::Camp => (Manner::Stay, self.place()?, THERE_WIDTHS * atlas.width()),
            OrderKind::GoTo | OrderKind::Patrol => (Manner::Touch, self.place()?, 0.0),
            OrderKind::Follow => (Manner::Stay, beliefs.mate_at(atlas, order.player?)?, FOLLOW_RADIUS),
            OrderKind::Escort => (Manner::Watch, beliefs.mate_at(atlas, order.player?)?, ESCORT_RADIUS),
            OrderKind::GetItem => {
                self.spot(atlas, beliefs).map(|spot| (Manner::Fetch(spot), atlas.site(spot).position, 0.0))?
            }
            OrderKind::Attack => {
                return Duty::hunt(atlas, beliefs, order.player?, None).map(|duty| Duty { pull: ORDER_PULL, ..duty });
            }
            _ => return None,
        };
        Some(Duty { pull: ORDER_PULL, yields: true, ..Duty::new(Activity::Obeying, manner, point, radius) })
    }
}
