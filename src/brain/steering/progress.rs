//! Watches a path follower's progress: ends links, notices stalls and falls, and asks for new paths.

use super::crossing::CrossingState;
use super::follower::PathFollower;
use super::waiting::WaitState;
use crate::brain::context::BotContext;
use crate::brain::goals::TripState;
use crate::brain::memory::Beliefs;
use crate::frame::TroubleCause;
use crate::math::{Rng, nearest_share};
use crate::nav::{Link, LinkId, PathState, Reachability, SurfaceKind, Travel};

impl PathFollower {
    /// Whether the next link's fall would kill the bot, and would not have when the path was asked for.
    fn faces_fatal_fall(&self, ctx: &BotContext, beliefs: &Beliefs) -> bool {
        let healths = beliefs.own.health as f32..self.path.trip.health.unwrap_or(0.0);
        self.link_ahead(ctx).is_some_and(|(_, link)| healths.contains(&link.damage))
    }

    /// Counts a stall or a failed link, distrusts the link, and tries again or gives up.
    fn note_setback(&mut self, ctx: &BotContext, link: Option<LinkId>) {
        if let Some(link) = link {
            self.distrust(ctx, link);
        }
        self.lessons.doubt_passages();
        self.crossing = None;
        self.setbacks = self.setbacks.saturating_add(1);
        self.nearest_distance = f32::INFINITY;
        self.progressed_at = ctx.now;
        if self.setbacks >= ctx.tuning.recovery.most_setbacks {
            self.end(TripState::Failed);
        } else {
            self.wants_path = self.state == TripState::Going;
        }
    }

    /// Works out how far along its path the bot is, and whether it needs another.
    pub fn track_progress(&mut self, ctx: &BotContext, beliefs: &Beliefs, rng: &mut Rng) {
        let tuning = &ctx.tuning.recovery;
        let now = ctx.now;
        self.location.update(ctx, beliefs);
        if self.state != TripState::Going
            || self.stuck_spot.distance(beliefs.own.body.origin) > tuning.stuck_radius * ctx.width()
        {
            self.stuck_spot = beliefs.own.body.origin;
            self.stuck_since = now;
        }
        self.track_exposure(ctx, beliefs);
        if let Some(goal) = self.goal_on_board(ctx, beliefs) {
            self.crossing = None;
            let distance = (goal - beliefs.own.body.origin).truncate().length();
            if self.board_distance.is_none_or(|nearest| distance < nearest - tuning.progress * ctx.width()) {
                self.board_distance = Some(distance);
                self.progressed_at = now;
            }
            if distance < ctx.tuning.walking.arrival_range * ctx.width() {
                self.end(TripState::Arrived);
            } else if now - self.progressed_at > tuning.lift_stall_ms {
                self.troubles.note_stuck(ctx, TroubleCause::Obstacle, beliefs.own.body.origin);
                self.end(TripState::Failed);
            }
            return;
        }
        self.board_distance = None;
        if let Some(crossing) = &mut self.crossing {
            match crossing.progress(ctx, beliefs, &self.location) {
                CrossingState::Underway => return,
                CrossingState::Done => {
                    let taken = crossing.id;
                    let overran = crossing.overruns;
                    let switch = crossing.switch;
                    self.lessons.note_link_crossed(&crossing.link, now);
                    match crossing.link.travel {
                        Travel::Press | Travel::Shoot => self.operated = switch.map(|it| it.operated_by(now)),
                        // The path goes on from only one of the places where it may have come out.
                        Travel::Teleport => self.wants_path |= switch.is_some() && self.state == TripState::Going,
                        _ => {}
                    }
                    let planned = self.link_ahead(ctx).map(|(planned, _)| planned);
                    // A pad's planned flight that could not be made would only be planned again, round and round.
                    if let Some(missed) = planned.filter(|planned| *planned != taken && !self.wants_path) {
                        self.distrust(ctx, missed);
                    }
                    self.wants_path |= planned != Some(taken) || overran;
                    if self.shortcut.is_some_and(|shortcut| shortcut.jump.link == taken) {
                        self.end_shortcut();
                    }
                    self.crossing = None;
                    self.make_for(self.next + 1, now);
                }
                CrossingState::Failed => {
                    let crossing = *crossing;
                    self.blame_crossing(ctx, beliefs, &crossing);
                    self.troubles.note_stuck(ctx, TroubleCause::Link, beliefs.own.body.origin);
                    self.note_setback(ctx, Some(crossing.id));
                }
            }
        }
        let expected = self.link_ahead(ctx).is_some_and(|(_, link)| link.leaves.launches());
        let going = self.state == TripState::Going;
        if (self.location.thrown_by.is_some() || beliefs.news.teleported) && !expected {
            self.wants_path = going;
        }
        self.wants_path |= going && self.path.state == PathState::NeedsRepathing;
        if self.location.cell.is_some_and(|cell| ctx.navigation.reach(cell.polygon) == Reachability::Usual) {
            self.dead_ends = 0;
        }
        if self.is_desperate(ctx) && now > self.back_off_until {
            self.back_off(ctx, rng, tuning.blind_run_ms);
        }
        if going && !self.wants_path && self.path.state == PathState::Valid {
            self.watch_progress(ctx, beliefs, rng);
            self.wants_path |= self.faces_fatal_fall(ctx, beliefs);
        }
    }

    /// Looks for a stall, and for having left the path.
    fn watch_progress(&mut self, ctx: &BotContext, beliefs: &Beliefs, rng: &mut Rng) {
        let tuning = &ctx.tuning.recovery;
        let body = &beliefs.own.body;
        let origin = beliefs.own.body.origin;
        let now = ctx.now;
        let Some(&waypoint) = self.path.waypoints().get(self.next) else { return };
        let before = self.path.waypoints()[self.next.saturating_sub(1)];
        let distance = waypoint.position.distance(origin);
        // When a strafe-jump or a blast carries it past, the way back counts as progress, timed from the landing.
        let is_thrown =
            || !body.grounded() && body.velocity.truncate().length() > tuning.thrown_speed * ctx.movement().run_speed;
        let is_nearer = distance < self.nearest_distance - tuning.progress * ctx.width();
        if is_nearer || self.location.is_in_flight() || (distance > self.nearest_distance && is_thrown()) {
            self.nearest_distance = distance;
            self.progressed_at = now;
        }
        let link = self.link_ahead(ctx).filter(|_| {
            distance < (ctx.tuning.links.waiting_range + 1.0) * ctx.width() || self.location.cell.is_none()
        });
        match self.watch_movers(ctx, beliefs, [before, waypoint], link.map(|(_, link)| link)) {
            WaitState::Free => {}
            WaitState::Waiting => {
                self.progressed_at = now;
                self.stuck_since = now;
            }
            WaitState::GaveUp(model) => {
                self.troubles.note_stuck(ctx, TroubleCause::Mover(model), origin);
                return self.note_setback(ctx, link.map(|(id, _)| id));
            }
        }
        let uses_a_platform =
            |link: &Link| [link.leaves, link.reaches].iter().any(|end| matches!(end, SurfaceKind::Deck { .. }));
        let patience = match link {
            Some((_, link)) if uses_a_platform(link) => tuning.lift_stall_ms,
            Some((_, link)) if link.travel == Travel::RocketJump => tuning.rocket_jump_stall_ms,
            _ if before.travel == Travel::Door || waypoint.travel == Travel::Door => tuning.door_stall_ms,
            _ => tuning.stall_ms,
        };
        let fell_in = self.location.swimming
            && before.travel == Travel::Walk
            && origin.z < before.position.z.min(waypoint.position.z) - tuning.off_path_height * ctx.width();
        // Each new path starts that clock afresh, so changes of mind could hide a stall for ever.
        if now - self.progressed_at > patience || now - self.stuck_since > tuning.stuck_ms {
            self.stuck_since = now;
            let cause = match link {
                _ if self.jostled_at == now => TroubleCause::Player,
                Some(_) => TroubleCause::Link,
                None => TroubleCause::Obstacle,
            };
            self.troubles.note_stuck(ctx, cause, origin);
            self.blame_stall(ctx, beliefs, waypoint.position, link.map(|(_, link)| link));
            self.note_setback(ctx, link.map(|(id, _)| id));
            if link.is_none() {
                self.back_off(ctx, rng, tuning.back_off_ms);
            }
        } else if now - self.checked_at >= tuning.check_period_ms
            && (body.grounded() || fell_in)
            && !link.is_some_and(|(_, link)| uses_a_platform(link))
        {
            self.checked_at = now;
            let from = before.position;
            let to = waypoint.position;
            let on_line = from.lerp(to, nearest_share(from.truncate(), to.truncate(), origin.truncate()));
            let off_line = (on_line - origin).truncate().length() > tuning.off_path_distance * ctx.width()
                || (on_line.z - origin.z).abs() > tuning.off_path_height * ctx.width();
            if off_line && !self.is_clear_to(ctx, origin, to, 0) {
                self.wants_path = true;
                // A bot that keeps falling off on its way to a link must come to try another.
                if origin.z < from.z.min(to.z) - tuning.fallen_height * ctx.width() {
                    self.note_setback(ctx, self.link_ahead(ctx).map(|(id, _)| id));
                }
            }
        }
    }
}
