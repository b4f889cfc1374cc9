//! The places and links that a bot has learned to avoid, and what each then costs its routes.

use arrayvec::ArrayVec;

use crate::brain::context::BotContext;
use crate::brain::lesson::{Harm, Lesson};
use crate::brain::memory::Beliefs;
use crate::brain::tuning::Tuning;
use crate::level::ModelId;
use crate::math::{Bounds, Millis, Vec3};
use crate::nav::{Link, PathPenalty, PenaltySubject};

/// When there is no room for another, the one that costs least is forgotten.
pub const MAX_LESSONS: usize = 32;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct KeptLesson {
    lesson: Lesson,
    /// The bot's safe passages since it learned this.
    passes: u8,
    /// When it was last there, until that has proved safe.
    tried_at: Option<Millis>,
}

impl KeptLesson {
    /// A mover failed once, and was not seen to stand idle, so it may have been bad luck.
    fn is_doubtful(&self, tuning: &Tuning) -> bool {
        let Lesson { subject, harm, failures, idle_mover, .. } = self.lesson;
        let was_seen_idle = idle_mover.is_some() || matches!(subject, PenaltySubject::Launcher(_));
        harm == Harm::Broken && !was_seen_idle && (1..tuning.lessons.shunned_after).contains(&failures.into())
    }

    fn seconds(&self, tuning: &Tuning) -> f32 {
        let tuning = &tuning.lessons;
        let failures = f32::from(self.lesson.failures);
        let each = match self.lesson.harm {
            Harm::Delay => tuning.delay_cost,
            Harm::Fall => tuning.fall_cost,
            Harm::Death | Harm::FatalFall => tuning.death_cost,
            Harm::Broken | Harm::Trapped => return tuning.broken_cost * failures.min(1.0),
        };
        (each * failures / (1.0 + f32::from(self.passes))).min(tuning.broken_cost)
    }
}

/// One subject for both, if they are the same thing.
fn joined(ctx: &BotContext, known: PenaltySubject, new: PenaltySubject) -> Option<PenaltySubject> {
    match (known, new) {
        _ if known == new => Some(known),
        (PenaltySubject::Ground(one), PenaltySubject::Ground(other)) if one.overlaps(other) => {
            let both = one.union(other);
            (both.size().max_element() <= ctx.tuning.lessons.largest_place * ctx.width())
                .then_some(PenaltySubject::Ground(both))
        }
        (PenaltySubject::Link { .. }, PenaltySubject::Link { from, to, .. }) => {
            known.covers_link(&Link { from, to, ..Link::default() }).then_some(known)
        }
        _ => None,
    }
}

/// The part of a blocked place that is farther in than `origin`. A path pays only for entering a place.
fn beyond(mut zone: Bounds, origin: Vec3) -> Bounds {
    let from_min = (origin - zone.min).truncate();
    let from_max = (zone.max - origin).truncate();
    let axis = from_min.min(from_max).min_position();
    match from_min[axis] < from_max[axis] {
        true => zone.min[axis] = origin[axis] + 1.0,
        false => zone.max[axis] = origin[axis] - 1.0,
    }
    zone
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Lessons(ArrayVec<KeptLesson, MAX_LESSONS>);

impl Lessons {
    pub fn knows(&self, ctx: &BotContext, subject: PenaltySubject) -> bool {
        self.0.iter().any(|kept| kept.lesson.failures > 0 && joined(ctx, kept.lesson.subject, subject).is_some())
    }

    /// From the bot's own mishap.
    pub fn learn(&mut self, ctx: &BotContext, subject: PenaltySubject, harm: Harm, idle_mover: Option<ModelId>) {
        self.take_in(ctx, Lesson { subject, harm, failures: 1, at: ctx.now, idle_mover });
    }

    fn take_in(&mut self, ctx: &BotContext, new: Lesson) {
        // A broken door or a pit keeps its exact bounds, so it is not merged with a place nearby.
        let may_join = |known: &Lesson| known.subject == new.subject || known.harm.max(new.harm) < Harm::Broken;
        let same = self
            .0
            .iter_mut()
            .filter(|kept| may_join(&kept.lesson))
            .find_map(|kept| Some((joined(ctx, kept.lesson.subject, new.subject)?, kept)));
        if let Some((subject, KeptLesson { lesson: known, .. })) = same {
            if new.at >= known.at && (new.at > known.at || known.failures > 0) {
                let is_another = new.at - known.at > ctx.tuning.lessons.same_mishap_ms;
                let failures = known.failures.saturating_add(is_another.into()).max(new.failures);
                let worst = if known.failures > 0 && known.harm > new.harm { *known } else { new };
                *known = Lesson { subject, failures, at: new.at, ..worst };
            }
            return;
        }
        if self.0.is_full() {
            let seconds = |index: &usize| self.0[*index].seconds(ctx.tuning);
            let cheapest = (0..MAX_LESSONS).min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
            self.0.remove(cheapest.unwrap_or(0));
        }
        self.0.push(KeptLesson { lesson: new, passes: 0, tried_at: None });
    }

    /// Whatever the bot has just passed has not proved safe.
    pub fn doubt_passages(&mut self) {
        self.0.iter_mut().for_each(|kept| kept.tried_at = None);
    }

    pub fn note_link_crossed(&mut self, link: &Link, now: Millis) {
        let covering = self.0.iter_mut().filter(|kept| !link.works_switch() && kept.lesson.subject.covers_link(link));
        covering.filter(|kept| kept.lesson.idle_mover.is_none()).for_each(|kept| kept.tried_at = Some(now));
    }

    /// Counts safe passages, notices movers that work after all, and listens to team-mates.
    pub fn review(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let tuning = &ctx.tuning.lessons;
        let body = &beliefs.own.body;
        for KeptLesson { lesson, passes, tried_at } in &mut self.0 {
            let is_there = matches!(lesson.subject, PenaltySubject::Ground(zone) if zone.contains(body.origin));
            if is_there && ctx.now - lesson.at > tuning.same_mishap_ms {
                *tried_at = Some(ctx.now);
            }
            let has_passed = tried_at.take_if(|at| ctx.now - *at > tuning.proof_ms && body.grounded()).is_some();
            *passes = passes.saturating_add(has_passed.into());
            let idle_mover = lesson.idle_mover.and_then(|model| ctx.knowledge.mover_index(model));
            let has_stirred = idle_mover.is_some_and(|index| beliefs.mover_clocks[index].moved_at > lesson.at);
            if has_stirred || (has_passed && lesson.harm >= Harm::Broken) {
                lesson.failures = 0;
            }
        }
        let channel = beliefs.channel(ctx);
        if channel.refreshed_at == ctx.now {
            // Another class has another body, and other links.
            let mates =
                channel.mates.iter().filter(|mate| mate.id != beliefs.own.id && mate.class == beliefs.own.class);
            mates.filter_map(|mate| mate.report?.lesson).for_each(|lesson| self.take_in(ctx, lesson));
        }
    }

    /// The newest while it is fresh, and otherwise each in turn, for those who have joined since.
    pub fn to_tell(&self, tuning: &Tuning, now: Millis) -> Option<Lesson> {
        let period = tuning.limits.hearing.radio_period_ms;
        let lessons = self.0.iter().map(|kept| kept.lesson).filter(|lesson| lesson.failures > 0);
        let newest = lessons.clone().max_by_key(|lesson| lesson.at)?;
        let turn = now.div_euclid(period).rem_euclid(lessons.clone().count() as Millis) as usize;
        if now - newest.at <= 2 * period { Some(newest) } else { lessons.clone().nth(turn) }
    }

    /// For a path that starts at `origin`.
    pub fn penalties(&self, tuning: &Tuning, origin: Vec3) -> impl Iterator<Item = PathPenalty> {
        self.0.iter().filter(|kept| kept.lesson.failures > 0).map(move |kept| {
            let subject = match (kept.lesson.subject, kept.lesson.harm) {
                (PenaltySubject::Ground(zone), Harm::Delay | Harm::Broken) if zone.contains(origin) => {
                    PenaltySubject::Ground(beyond(zone, origin))
                }
                (subject, _) => subject,
            };
            PathPenalty { subject, seconds: kept.seconds(tuning) }
        })
    }

    /// The places and links that are known for sure to do this harm, and no worse.
    pub fn subjects(&self, tuning: &Tuning, harm: Harm) -> impl Iterator<Item = PenaltySubject> + Clone {
        let held = self.0.iter().filter(move |kept| kept.lesson.harm == harm && kept.lesson.failures > 0);
        held.filter(|kept| !kept.is_doubtful(tuning)).map(|kept| kept.lesson.subject)
    }

    /// For when the world has changed, and there may now be a way out.
    pub fn forget_pits(&mut self) {
        self.0.iter_mut().filter(|kept| kept.lesson.harm == Harm::Trapped).for_each(|kept| kept.lesson.failures = 0);
    }

    /// What has lately gone wrong more often than not, or may be broken.
    pub fn shunned(&self, ctx: &BotContext) -> impl Iterator<Item = PenaltySubject> {
        let tuning = &ctx.tuning.lessons;
        let shunned = self.0.iter().filter(|kept @ KeptLesson { lesson, passes, .. }| {
            // Routes already pay for a link that is missed without harm, and the trip often arrives all the same.
            let is_harmless = matches!(lesson.subject, PenaltySubject::Link { .. }) && lesson.harm <= Harm::Fall;
            !is_harmless
                && (usize::from(lesson.failures) >= tuning.shunned_after || kept.is_doubtful(ctx.tuning))
                && lesson.failures > *passes
                && ctx.now - lesson.at < tuning.shunned_ms * Millis::from(lesson.failures)
        });
        shunned.map(|kept| kept.lesson.subject)
    }

    /// Each with the worst that has happened there.
    pub fn places(&self) -> impl Iterator<Item = (Bounds, Harm)> {
        self.0.iter().filter_map(|kept| match kept.lesson.subject {
            PenaltySubject::Ground(zone) if kept.lesson.failures > 0 => Some((zone, kept.lesson.harm)),
            _ => None,
        })
    }
}
