//! Works out which of a bot's troubles to tell the host, and when only respawning would help.

use super::follower::PathFollower;
use super::trouble::continued;
use crate::brain::context::BotContext;
use crate::brain::goals::TripState;
use crate::brain::lesson::Harm;
use crate::brain::memory::Beliefs;
use crate::frame::{Trouble, TroubleCause, TroubleKind};
use crate::math::Millis;
use crate::nav::{PathState, PenaltySubject, Travel};

impl PathFollower {
    pub fn look_for_pit(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        if ctx.now - self.troubles.pit_checked_at < ctx.tuning.trouble.pit_period_ms || self.location.is_in_flight() {
            return;
        }
        self.troubles.pit_checked_at = ctx.now;
        let here = self.location.place(ctx, beliefs);
        let pit = here
            .and_then(|here| ctx.navigation.pit_around(here.polygon, self.lessons.subjects(ctx.tuning, Harm::Broken)));
        if let Some(pit) = pit.as_ref().filter(|pit| pit.is_open && self.troubles.pit.is_none()) {
            self.lessons.learn(ctx, PenaltySubject::Ground(pit.bounds), Harm::Trapped, None);
        }
        let fault = (TroubleCause::Pit, beliefs.own.body.origin);
        self.troubles.pit = pit.map(|_| continued(self.troubles.pit, ctx.now, TroubleKind::Trapped, fault));
    }

    pub fn tell_trouble(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let tuning = &ctx.tuning.trouble;
        let origin = beliefs.own.body.origin;
        if self.troubles.pit.is_some() {
            self.look_for_pit(ctx, beliefs);
        }
        let is_sent_here = self.state == TripState::Arrived && self.destination.is_some_and(|it| it.is_ordered);
        let is_going = self.state == TripState::Going;
        let is_lost = self.location.is_lost(ctx) && !is_sent_here;
        let has_way_out = || is_going && self.path.waypoints().iter().any(|it| it.travel == Travel::RocketJump);
        // With no next life even a pit is better, and to die under fire would cheat an enemy of the kill.
        let may_respawn = !ctx.rules().mode.elimination && ctx.now - beliefs.hit_at > ctx.tuning.lessons.excused_ms;
        let urgent = |trouble: Trouble, after_ms: Millis| Trouble {
            wants_respawn: may_respawn && ctx.now - trouble.began_at >= after_ms,
            ..trouble
        };
        let pit = self.troubles.pit.filter(|_| !is_sent_here && !has_way_out());
        let log = &mut self.troubles;
        log.lost = is_lost.then(|| continued(log.lost, ctx.now, TroubleKind::Stuck, (TroubleCause::OffMesh, origin)));
        log.stuck.take_if(|it| {
            self.state == TripState::Arrived || it.place.distance(origin) > tuning.freed_distance * ctx.width()
        });
        log.no_path.take_if(|_| self.state == TripState::Arrived);

        let for_mover = self
            .mover_wait
            .filter(|wait| wait.latest == ctx.now)
            .map(|wait| (TroubleCause::Mover(wait.model), wait.since));
        let is_searching = is_going && self.path.state == PathState::Computing && self.path.waypoints().is_empty();
        let for_player = self.queued_since.filter(|_| is_going).map(|since| (TroubleCause::Player, since));
        let wait = for_mover.or(for_player).or(is_searching.then_some((TroubleCause::Search, self.asked_at)));
        let waiting = wait.filter(|(_, since)| ctx.now - since >= tuning.least_wait_ms);
        let waiting = waiting.map(|(cause, since)| continued(None, since, TroubleKind::Waiting, (cause, origin)));
        let trouble = (pit.map(|pit| urgent(pit, tuning.trapped_ms)))
            .or(log.lost.map(|lost| urgent(lost, tuning.lost_ms)))
            .or(log.stuck)
            .or(waiting)
            .or(log.no_path);
        log.tell(ctx, trouble);
    }
}
