//! All that a bot decides, and the plain form in which later stages get it.

use super::actions::Actions;
use super::assist::killer_of_a_mate;
use super::cover::is_disarmed;
use super::duties::{ActiveOrder, Duty, choose_duty};
use super::escape::grenades;
use super::evaluator::Goal;
use super::outlook::Outlook;
use super::patrol::PatrolGoal;
use super::run::Run;
use super::selector::GoalSelector;
use super::situation::{Buddy, Situation, Territory};
use super::stealth::{Gait, Stealth};
use super::tactic::Tactic;
use super::target::choose_target;
use super::travel::{MoveRequest, TripState, TripStatus};
use super::tricks::TrickPrices;
use super::watch::{alert, facing_point};
use super::weapon::{choose_siege_weapon, choose_weapon};
use crate::brain::context::{BotContext, FrameContext};
use crate::brain::knowledge::Knowledge;
use crate::brain::memory::{Beliefs, Contact, Entrance, Memory};
use crate::brain::skill::Skill;
use crate::brain::team::{Report, Sighting, Stance};
use crate::frame::{Activity, Choice, FirePolicy, Order, OrderKind, OrderState, OrderStatus, Patrol, PlayerId};
use crate::math::{Rng, Vec3};
use crate::nav::Router;
use crate::rules::WeaponId;

/// What steering and combat go by.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub target: Option<&'a Contact>,
    pub weapon: WeaponId,
    /// The range to keep from the target, when it is fighting with nowhere else to go.
    pub range: Option<f32>,
    /// Where an enemy is expected to appear.
    pub corner: Option<Vec3>,
    /// It stands guard, and so faces `corner` squarely.
    pub is_on_guard: bool,
    /// Where and when one is about to.
    pub entrance: Option<&'a Entrance>,
    pub gait: Gait,
    /// The odds are against it.
    pub avoids_fight: bool,
    /// It is on its way to do its duty, and has little time for a fight.
    pub is_on_duty: bool,
    /// An objective to fire at.
    pub siege_point: Option<Vec3>,
    /// The host has sent it somewhere.
    pub is_sent: bool,
    pub tactic: &'a Tactic,
    pub leash: Option<Territory>,
    /// Where the host has told it to look.
    pub gaze: Option<Vec3>,
}

impl Decision<'_> {
    /// Nothing is so pressing that it may not lose time to get out of an enemy's aim.
    pub fn is_free_to_dodge(&self, beliefs: &Beliefs) -> bool {
        !self.is_sent && beliefs.carrying.is_none()
    }
}

/// What choosing a target has turned up.
pub struct TargetNews {
    pub new_target: Option<PlayerId>,
    /// Something has changed that calls for deliberating soon.
    pub urgent: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Goals {
    target: Option<PlayerId>,
    weapon: Option<WeaponId>,
    move_request: Option<MoveRequest>,
    order: Option<ActiveOrder>,
    duty: Option<Duty>,
    run: Option<Run>,
    /// As of the last deliberation: it may act with its team, and who has just killed one of that.
    is_free: bool,
    killer: Option<PlayerId>,
    is_carrying: bool,
    /// It cannot shoot for a while, or a grenade is near.
    is_in_danger: bool,
    /// Its target was in view in the last frame.
    saw_target: bool,
    stealth: Stealth,
    outlook: Outlook,
    trick_prices: TrickPrices,
    pub selector: GoalSelector,
    pub actions: Actions,
    /// Its centre is where it was last known to be.
    pub leash: Option<Territory>,
    /// While it stands guard: what has alerted it, or else the way that it was told to face.
    watch: Option<Vec3>,
    /// The same for a bot under manual control, which nothing alerts.
    fixed_gaze: Option<Vec3>,
}

impl Goals {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self {
            target: None,
            weapon: None,
            move_request: None,
            order: None,
            duty: None,
            run: None,
            is_free: false,
            killer: None,
            is_carrying: false,
            is_in_danger: false,
            saw_target: false,
            stealth: Stealth::default(),
            outlook: Outlook::default(),
            trick_prices: TrickPrices::default(),
            selector: GoalSelector::new(knowledge),
            actions: Actions::default(),
            leash: None,
            watch: None,
            fixed_gaze: None,
        }
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.selector.send_to(place);
    }

    pub fn errand(&self) -> Option<Vec3> {
        self.selector.errand()
    }

    pub fn resume_order(&mut self, status: OrderStatus) {
        self.order = Some(ActiveOrder::resumed(status));
    }

    pub fn drop_goal(&mut self) {
        self.selector.drop_goal();
    }

    pub fn set_patrol(&mut self, patrol: Patrol) {
        self.selector.patrol = PatrolGoal::new(patrol);
        self.selector.drop_goal();
    }

    pub fn take_order(&mut self, frame: &FrameContext, beliefs: &Beliefs, order: Order, origin: Vec3) {
        if order.kind != OrderKind::Stop {
            self.order = Some(ActiveOrder::new(frame, beliefs, order, origin));
        } else if let Some(old) = self.order.as_mut().filter(|old| old.status.state.is_live()) {
            old.status.state = OrderState::Cancelled;
        }
        self.selector.drop_goal();
    }

    /// Runs in every frame, dead or alive.
    pub fn observe(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        if let Some(order) = &mut self.order {
            let target = self.target.and_then(|id| beliefs.contact(id));
            order.review(ctx, beliefs, target, self.selector.activity, self.selector.duty.failures);
        }
        self.actions.observe(ctx, beliefs);
        if beliefs.is_between_lives() {
            self.selector.drop_goal();
            self.target = None;
            self.run = None;
            self.stealth.gait = Gait::Free;
        }
    }

    pub fn choose_target(&mut self, ctx: &BotContext, beliefs: &Beliefs) -> TargetNews {
        let before = self.target;
        self.target = choose_target(ctx, beliefs, before, self.duty.and_then(|duty| duty.wanted).or(self.killer));
        let picked_up = beliefs.news.picked_up.is_some();
        if picked_up {
            self.selector.item.choose_again();
        }
        let was_carrying = std::mem::replace(&mut self.is_carrying, beliefs.carrying.is_some());
        let is_tactical = ctx.knowledge.is_tactical;
        let was_in_danger = std::mem::replace(
            &mut self.is_in_danger,
            is_disarmed(ctx, beliefs, ctx.tuning.cover.long_wait_ms)
                || (is_tactical && grenades(ctx, beliefs).next().is_some()),
        );
        let has_thrown = self.selector.tactic.throw.take_if(|(id, _)| beliefs.news.fired == Some(*id)).is_some();
        if has_thrown {
            self.selector.throw.note_thrown(ctx.now + ctx.tuning.assault.throw_rest_ms);
        }
        let is_alarmed = was_in_danger != self.is_in_danger || has_thrown || (is_tactical && beliefs.hit_at == ctx.now);
        let sees_target = self.target.and_then(|id| beliefs.contact(id)).is_some_and(|it| it.seen_at == ctx.now);
        let has_lost_sight = std::mem::replace(&mut self.saw_target, sees_target) && !sees_target;
        TargetNews {
            new_target: self.target.filter(|_| self.target != before),
            urgent: self.target != before
                || picked_up
                || was_carrying != self.is_carrying
                || is_alarmed
                || (has_lost_sight && !ctx.is_crowded()),
        }
    }

    pub fn choose_duty(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        self.duty = choose_duty(ctx, beliefs, self.order.as_ref());
    }

    pub fn choose_weapon(&mut self, ctx: &BotContext, memory: &Memory, skill: &Skill) {
        let Decision { weapon, corner, siege_point, avoids_fight, .. } = self.decision(memory);
        let target = self.target.and_then(|id| memory.beliefs.contact(id));
        self.weapon = match siege_point {
            Some(point) => choose_siege_weapon(ctx, &memory.beliefs, point),
            None => choose_weapon(ctx, memory, skill, weapon, target, (corner, avoids_fight), &mut self.outlook),
        };
    }

    pub fn choose_goal(
        &mut self,
        ctx: &BotContext,
        memory: &Memory,
        skill: &Skill,
        trip: TripStatus,
        router: &mut Router,
        rng: &mut Rng,
    ) {
        let target = self.target.and_then(|id| memory.beliefs.contact(id));
        let weapon = self.decision(memory).weapon;
        let Memory { beliefs, accuracy, lost_enemy } = memory;
        self.leash = ctx.control.leash.and_then(|leash| {
            let center = beliefs.locate(ctx, leash.center).or(self.leash.map(|held| held.center))?;
            Some(Territory { center, radius: leash.radius })
        });
        let lost_enemy = lost_enemy.filter(|lost| beliefs.contact(lost.id).is_none_or(|it| it.is_fair_game(ctx)));
        let Self { duty, leash, .. } = *self;
        self.is_free = self.may_cooperate(ctx, beliefs);
        let cooperation = if self.is_free { skill.cooperation } else { 0.0 };
        let mut situation = Situation {
            ctx,
            beliefs,
            accuracy,
            skill,
            target,
            lost_enemy,
            duty,
            weapon,
            trip,
            leash,
            cooperation,
            buddy: None,
        };
        situation.duty = Run::advance(&mut self.run, &situation, self.selector.duty.failures > 0, rng);
        situation.buddy = Buddy::choose(&situation);
        self.killer = killer_of_a_mate(&situation);
        self.move_request = self.selector.deliberate(&situation, &mut self.actions, router, rng);
        self.trick_prices = TrickPrices::new(&situation);
        let is_racing = self.item().is_some_and(|spot| ctx.knowledge.spots[spot].major)
            || matches!(self.selector.current.goal, Goal::Assist | Goal::Gather);
        let is_own_master = matches!(
            self.activity(),
            Activity::Roaming | Activity::Collecting | Activity::Chasing | Activity::Ambushing
        );
        self.stealth.choose(&situation, (is_racing || !is_own_master, self.avoids_fight()), rng);
        self.choose_watch(ctx, memory, trip);
    }

    /// It has a team, and neither an order nor the host's settings come first.
    fn may_cooperate(&self, ctx: &BotContext, beliefs: &Beliefs) -> bool {
        beliefs.channel(ctx).mates.len() > 1
            && !ctx.control.is_manual
            && ctx.control.fire == FirePolicy::AtWill
            && ctx.control.leash.is_none()
            && ctx.forced_target.is_none()
            && self.order.is_none_or(|order| !order.status.state.is_live())
            && !self.selector.is_directed()
    }

    fn avoids_fight(&self) -> bool {
        self.selector.odds.is_some_and(|odds| odds.worth < 0.0)
    }

    fn lookout(&self) -> Option<Vec3> {
        self.selector.duty.lookout.or(self.selector.hide.lookout)
    }

    fn choose_watch(&mut self, ctx: &BotContext, memory: &Memory, trip: TripStatus) {
        let is_standing = match self.move_request {
            Some(request) => matches!(request, MoveRequest::Halt),
            None => trip.state != TripState::Going,
        };
        let yaw = self.selector.patrol.facing(self.selector.current.goal).or(ctx.control.facing);
        let facing = yaw.filter(|_| is_standing).map(|yaw| facing_point(ctx, memory, yaw));
        let is_on_guard = facing.or(self.lookout()).is_some();
        self.watch = is_on_guard.then(|| alert(ctx, memory).or(facing)).flatten();
        self.fixed_gaze = facing.filter(|_| ctx.control.is_manual);
    }

    pub fn trick_prices(&self) -> &TrickPrices {
        &self.trick_prices
    }

    /// Gives each request once.
    pub fn take_move_request(&mut self) -> Option<MoveRequest> {
        self.move_request.take()
    }

    #[inline]
    pub fn decision<'a>(&'a self, memory: &'a Memory) -> Decision<'a> {
        let own = &memory.beliefs.own;
        let lookout = self.lookout();
        let stays = self.selector.current.goal == Goal::Stand || lookout.is_some();
        // With `filter` the compiler tests the empty half of a `None` ahead of time, which Valgrind reports.
        let weapon = self.weapon.unwrap_or(own.weapon);
        Decision {
            target: self.target.and_then(|id| memory.beliefs.contact(id)),
            weapon: if own.owns(weapon) { weapon } else { own.weapon },
            range: self.selector.odds.filter(|_| stays).map(|odds| odds.best_range),
            corner: self.watch.or(memory.lost_enemy.and_then(|lost| lost.corner)).or(lookout),
            entrance: memory.lost_enemy.as_ref().and_then(|lost| lost.entrance.as_ref()),
            gait: self.stealth.gait,
            avoids_fight: self.avoids_fight(),
            is_on_duty: self.selector.current.goal == Goal::Duty && lookout.is_none(),
            siege_point: self.selector.duty.siege_point,
            is_sent: matches!(self.selector.activity, Activity::Sent | Activity::Arrived) || self.selector.is_bound,
            leash: self.leash,
            is_on_guard: self.watch.is_some(),
            gaze: self.actions.gaze.or(self.fixed_gaze),
            tactic: &self.selector.tactic,
        }
    }

    pub fn target(&self) -> Option<PlayerId> {
        self.target
    }

    pub fn sees_target(&self) -> bool {
        self.saw_target
    }

    pub fn order(&self) -> Option<OrderStatus> {
        self.order.map(|order| order.status)
    }

    pub fn activity(&self) -> Activity {
        self.selector.activity
    }

    pub fn choices(&self) -> &[Choice] {
        &self.selector.choices
    }

    /// The spot of the item that it is going for.
    pub fn item(&self) -> Option<usize> {
        if let Goal::Item(spot) = self.selector.current.goal { Some(spot) } else { None }
    }

    /// The id of the host's goal that it is pursuing.
    pub fn host_goal(&self) -> Option<u32> {
        if let Goal::Host(id) = self.selector.current.goal { Some(id) } else { None }
    }

    pub fn win_chance(&self) -> Option<f32> {
        self.selector.odds.map(|odds| odds.chance)
    }

    /// What it tells its team.
    pub fn report(&self, beliefs: &Beliefs) -> Report {
        let seen = self.target.and_then(|id| beliefs.contact(id)).filter(|target| target.is_noticed(beliefs.now));
        Report {
            sighting: seen.map(|enemy| Sighting { enemy: enemy.id, position: enemy.position, at: enemy.seen_at }),
            found: beliefs.found,
            claim: self.item().zip(self.selector.item.utility()),
            stance: self.order.map_or(Stance::Any, |order| order.stance()),
            lesson: None,
            item_call: beliefs.item_call,
            run: self.run.filter(|_| self.is_free || beliefs.carrying.is_some()).map(|run| run.report),
            is_free: self.is_free,
        }
    }
}
