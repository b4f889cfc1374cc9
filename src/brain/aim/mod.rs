//! Where to look, and what a shot from there would be meant to hit.

mod lead;
mod target;
mod trigger;

use self::lead::{Lead, Shooter};
use self::target::has_in_view;
use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact};
use super::hand::Gaze;
use super::locomotion::Look;
use super::skill::Skill;
use crate::frame::PlayerId;
use crate::math::{Angles, Millis, Rng, Vec2, Vec3};
use crate::predict::ForecastCache;

pub use target::choose_target;
pub use trigger::fires;

/// The bot turns towards where an enemy was sensed for this long, before it has thought where that can have gone.
const STARTLED_MS: Millis = 600;
/// The time in which the aim's wander forgets itself.
const WANDER_SECONDS: f32 = 0.45;
/// People spread their aim over a target so that its width is about four standard deviations (Fitts's law).
const WIDTH_SHARE: f32 = 0.25;
/// While travelling, the view rests until it is this many degrees off the way ahead; at a corner, this many.
const TRAVEL_SLACK: f32 = 22.0;
const CORNER_SLACK: f32 = 9.0;

#[derive(Clone, Debug, Default)]
pub struct Aim {
    /// Between where the bot believes the target is and where it truly is, in standard deviations.
    wander: Vec2,
    /// Whom it engaged in the last frame, and how.
    engaged: Option<(PlayerId, Intent)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub gaze: Gaze,
    /// Worth firing if the view comes within this many degrees of the gaze.
    shot: Option<(Lead, f32)>,
}

impl Intent {
    fn watch(view: Angles, slack: f32) -> Self {
        Self { gaze: Gaze { view, rate: Vec2::ZERO, slack }, shot: None }
    }

    /// Where a shot would be meant to end.
    pub fn mark(&self) -> Option<Vec3> {
        self.shot.map(|(lead, _)| lead.point)
    }
}

/// What might be looked at, besides the way ahead.
#[derive(Clone, Copy)]
pub struct Sights<'a> {
    pub target: Option<&'a Contact>,
    /// Where an enemy is expected to appear.
    pub corner: Option<Vec3>,
    /// A thing to destroy.
    pub mark: Option<Vec3>,
    pub look: Look,
}

/// The bot moves before it fires.
fn muzzle(atlas: &Atlas, beliefs: &Beliefs) -> Vec3 {
    beliefs.eye(atlas) + beliefs.own.body.velocity * atlas.frame_seconds()
}

impl Aim {
    pub fn intend(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        rng: &mut Rng,
        forecasts: &mut ForecastCache,
        sights: Sights,
    ) -> Intent {
        let (own, now, eye) = (&beliefs.own, atlas.now, muzzle(atlas, beliefs));
        let engaged = self.engaged.take();
        if let Look::Must(view) = sights.look {
            return Intent::watch(view, 0.0);
        }
        // A late slot cannot know whom the earlier ones are about to kill. An early one is as late to learn of theirs.
        if let Some((_, intent)) = engaged.filter(|(id, _)| beliefs.news.fell_since_its_turn == Some(*id)) {
            let view = intent.gaze.view.turned(intent.gaze.rate * atlas.frame_seconds());
            return Intent { gaze: Gaze { view, ..intent.gaze }, ..intent };
        }
        if let Some((target, weapon)) = sights.target.zip(atlas.rules().weapon(own.weapon)) {
            let shooter = Shooter { atlas, beliefs, weapon, eye, movement: &atlas.class(target.class).movement };
            if let Some(lead) = shooter.lead(target, skill, forecasts) {
                let noticed = has_in_view(atlas, beliefs, target) && target.seen_at >= target.noticed_at;
                let intent = self.engage(&shooter, lead, noticed, skill, rng);
                self.engaged = Some((target.id, intent));
                return intent;
            }
        }
        if let Some((point, weapon)) = sights.mark.zip(atlas.rules().weapon(own.weapon)) {
            let shooter = Shooter { atlas, beliefs, weapon, eye, movement: atlas.movement() };
            if let Some(lead) = shooter.at_rest(point) {
                return self.engage(&shooter, lead, true, skill, rng);
            }
        }
        let toward = |point: Vec3| Angles::along(point - eye);
        let sensed = beliefs.enemies(now).filter(|enemy| now - enemy.sensed_at < STARTLED_MS);
        let alarming = sensed.filter(|enemy| sights.corner.is_none() || now - enemy.hurt_me_at < STARTLED_MS);
        let nearest = alarming
            .map(|enemy| enemy.position)
            .min_by(|a, b| a.distance_squared(eye).total_cmp(&b.distance_squared(eye)));
        match (sights.look, nearest.or(sights.corner)) {
            (Look::Shoot(point), _) => {
                let lead = Lead { direction: point - eye, point, flight_ms: 0, velocity: Vec3::ZERO, open: true };
                Intent { shot: Some((lead, 1.0)), ..Intent::watch(toward(point), 0.0) }
            }
            (_, Some(point)) => Intent::watch(toward(point), CORNER_SLACK),
            (Look::Sweep(view), None) => Intent::watch(view, 0.0),
            (Look::Ahead(point), None) => {
                let view = toward(point);
                Intent::watch(Angles { pitch: view.pitch.clamp(-20.0, 20.0), ..view }, TRAVEL_SLACK)
            }
            (Look::Anywhere | Look::Must(_), None) => {
                Intent::watch(Angles { pitch: 0.0, ..own.body.view }, TRAVEL_SLACK)
            }
        }
    }

    fn engage(&mut self, shooter: &Shooter, lead: Lead, in_view: bool, skill: &Skill, rng: &mut Rng) -> Intent {
        let Shooter { atlas, beliefs, weapon, eye, .. } = *shooter;
        let offset = lead.point - eye;
        let (range, level) = (offset.length().max(1.0), offset.truncate().length().max(1.0));
        let relative = lead.velocity - beliefs.own.body.velocity;
        let climb =
            (relative.z * level - offset.z * relative.truncate().dot(offset.truncate()) / level) / (range * range);
        let rate =
            Vec2::new(offset.truncate().perp_dot(relative.truncate()) / (level * level), -climb) * 1f32.to_degrees();

        let keep = libm::expf(-atlas.frame_seconds() / WANDER_SECONDS);
        self.wander = self.wander * keep + Vec2::new(rng.bell(), rng.bell()) * (1.0 - keep * keep).sqrt();
        // The hand can be held still for a moment, but not for a stream.
        let unsteadiness = if weapon.is_streaming() { 1.0 } else { 0.88 };
        let still = unsteadiness * (skill.tremor + (WIDTH_SHARE * atlas.width() / range).to_degrees());
        let spread = Vec2::new(still, 0.7 * still) + rate.abs().min(Vec2::splat(200.0)) * skill.mistiming_with(weapon);
        let view = Angles::along(lead.direction).turned(self.wander * spread);

        // A quick weapon is held down while the aim is roughly right; a slow one waits for a good shot.
        let eagerness = if weapon.is_streaming() { 3.0 } else { 0.9 };
        let forgiveness = 0.5 * atlas.width() + 0.3 * weapon.splash_radius;
        let tolerance = (eagerness * forgiveness / range).to_degrees() + 0.3 * weapon.spread + skill.tremor;
        let worthwhile = in_view && lead.open && range <= weapon.range + atlas.width();
        Intent { gaze: Gaze { view, rate, slack: 0.0 }, shot: worthwhile.then_some((lead, tolerance)) }
    }
}
