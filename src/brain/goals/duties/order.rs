//! One bot's latest order: what it asks now, and when it is over.

use super::duty::{Conduct, Duty};
use crate::brain::context::{BotContext, FrameContext};
use crate::brain::memory::{Beliefs, Contact};
use crate::brain::team::Stance;
use crate::frame::{Activity, Order, OrderKind, OrderState, OrderStatus};
use crate::math::Vec3;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ActiveOrder {
    pub status: OrderStatus,
    /// A patrol is on its way to the other place.
    returning: bool,
    /// There has been something to recover since it was given.
    had_work: bool,
}

impl ActiveOrder {
    /// `origin` is where the bot stands. An order that cannot be carried out is over from the start.
    pub fn new(frame: &FrameContext, beliefs: &Beliefs, order: Order, origin: Vec3) -> Self {
        use OrderKind::{Camp, GoTo, Guard, Patrol};
        let place = order.place.or(matches!(order.kind, Guard | Camp | GoTo | Patrol).then_some(origin));
        let order =
            Order { place, other_place: order.other_place.or((order.kind == Patrol).then_some(origin)), ..order };
        let expires_at = frame.now + order.duration_ms.unwrap_or(order.kind.usual_duration_ms());
        let mut active = Self::resumed(OrderStatus { order, state: OrderState::Underway, expires_at });
        if !active.is_possible(frame, beliefs) {
            active.status.state = OrderState::Impossible;
        }
        active
    }

    pub fn resumed(status: OrderStatus) -> Self {
        Self { status, returning: false, had_work: false }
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

    /// The nearest spot that can be reached of the item that it asks for.
    fn spot(&self, ctx: &FrameContext, beliefs: &Beliefs) -> Option<usize> {
        let order = &self.status.order;
        let spots = &ctx.knowledge.spots;
        let near = order.place.unwrap_or(beliefs.own.body.origin);
        let distance = |spot: &usize| ctx.site(*spot).position.distance_squared(near);
        let reachable = |spot: &usize| ctx.navigation.item_reach(ctx.site(*spot)).is_ok();
        (0..spots.len())
            .filter(|spot| Some(spots[*spot].kind) == order.item)
            .filter(reachable)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Every frame, dead or alive. `failures` counts the trips for its duty that have failed in a row.
    pub fn review(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        target: Option<&Contact>,
        activity: Activity,
        failures: u8,
    ) {
        if !self.status.state.is_live() {
            return;
        }
        let order = self.status.order;
        let origin = beliefs.own.body.origin;
        let channel = beliefs.channel(ctx);
        let within =
            |reach: f32| beliefs.is_alive() && self.place().is_some_and(|place| place.distance(origin) < reach);
        let there = within(ctx.tuning.orders.arrival_range * ctx.width());
        let on_guard = within(ctx.tuning.orders.on_guard * ctx.tuning.orders.guard_radius);
        let work = order.kind == OrderKind::ReturnFlag
            && channel
                .objectives
                .iter()
                .any(|objective| objective.stance(|id| channel.mate(id).is_some()) == Stance::Recovery);
        let completed = match order.kind {
            OrderKind::GoTo => there,
            OrderKind::GetItem => beliefs.news.picked_up.is_some() && beliefs.news.picked_up == order.item,
            OrderKind::Attack => {
                order.player.and_then(|id| beliefs.contact(id)).is_some_and(|enemy| enemy.died_at == ctx.now)
            }
            OrderKind::TakeFlag => beliefs.news.scored,
            OrderKind::ReturnFlag => self.had_work && !work && !beliefs.own_objective_is_loose,
            _ => false,
        };
        self.had_work |= work;
        self.returning ^= order.kind == OrderKind::Patrol && there;
        let fighting = matches!(activity, Activity::Fighting | Activity::Chasing | Activity::Retreating);
        self.status.state = match () {
            () if completed => OrderState::Completed,
            () if ctx.now >= self.status.expires_at => OrderState::Expired,
            () if order.player.is_some_and(|id| ctx.scoreboard.team_of(id).is_none()) => OrderState::PlayerGone,
            () if order.kind == OrderKind::Guard && on_guard && target.is_some() => OrderState::EnemyShowed,
            () if usize::from(failures) >= ctx.tuning.orders.most_failures
                && order.player.is_none()
                && self.stance() == Stance::Busy =>
            {
                OrderState::Impossible
            }
            () if !beliefs.is_alive() || (fighting && target.is_none_or(|target| Some(target.id) != order.player)) => {
                OrderState::Interrupted
            }
            () => OrderState::Underway,
        };
    }

    /// Whether anything in this game can come of it.
    fn is_possible(&self, frame: &FrameContext, beliefs: &Beliefs) -> bool {
        let order = &self.status.order;
        let channel = beliefs.channel(frame);
        match order.kind {
            OrderKind::GetItem => self.spot(frame, beliefs).is_some(),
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
                .all(|place| frame.navigation.locate(place).is_some()),
        }
    }

    pub(super) fn duty(&self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Duty> {
        let order = &self.status.order;
        let (conduct, point, radius) = match order.kind {
            OrderKind::Guard => (Conduct::Watch, self.place()?, ctx.tuning.orders.guard_radius),
            OrderKind::Camp => (Conduct::Stay, self.place()?, ctx.tuning.orders.arrival_range * ctx.width()),
            OrderKind::GoTo | OrderKind::Patrol => (Conduct::Touch, self.place()?, 0.0),
            OrderKind::Follow => (Conduct::Stay, beliefs.mate_at(ctx, order.player?)?, ctx.tuning.orders.follow_radius),
            OrderKind::Escort => (Conduct::Watch, beliefs.mate_at(ctx, order.player?)?, ctx.tuning.duty.escort_radius),
            OrderKind::GetItem => {
                self.spot(ctx, beliefs).map(|spot| (Conduct::Fetch(spot), ctx.site(spot).position, 0.0))?
            }
            OrderKind::Attack => {
                return Duty::hunt(ctx, beliefs, order.player?, None)
                    .map(|duty| Duty { utility: ctx.tuning.orders.utility, ..duty });
            }
            _ => return None,
        };
        Some(Duty {
            utility: ctx.tuning.orders.utility,
            yields: true,
            ..Duty::new(ctx, Activity::Obeying, conduct, point, radius)
        })
    }
}
