//! Whom to fight, where to look, and whether a shot from there is worth firing.

use super::atlas::Atlas;
use super::beliefs::{Beliefs, Contact};
use super::hand::Gaze;
use super::locomotion::{Look, Stride};
use super::skill::Skill;
use crate::frame::PlayerId;
use crate::level::Contents;
use crate::math::{Angles, Bounds, Dice, Millis, Vec2, Vec3};
use crate::predict::{ForecastCache, Motion, Prediction, Shot, intercept};
use crate::rules::WeaponRules;

/// A target stays one for this long after it was last in view.
const TARGET_MEMORY_MS: Millis = 700;
/// The bot watches where an enemy was last sensed for this long.
const WARY_MS: Millis = 2000;
/// The time in which the aim's wander forgets itself.
const WANDER_SECONDS: f32 = 0.35;
/// While travelling, the view rests until it is this many degrees off the way ahead.
const TRAVEL_SLACK: f32 = 22.0;
/// The most damage to itself that a shot may do, as a share of the bot's health.
const SELF_HARM: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub struct Aim {
    target: Option<PlayerId>,
    /// Between where the bot believes the target is and where it truly is, in units of the skill's wander.
    wander: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub gaze: Gaze,
    /// Fire if the view comes within this many degrees of the gaze.
    pub tolerance: Option<f32>,
    /// To the target.
    pub range: Option<f32>,
}

impl Intent {
    fn watch(view: Angles, slack: f32) -> Self {
        Self { gaze: Gaze { view, rate: Vec2::ZERO, slack }, ..Self::default() }
    }

    pub fn is_on_target(&self, view: Angles) -> bool {
        self.tolerance.is_some_and(|tolerance| view.turn_to(self.gaze.view).length() <= tolerance)
    }
}

impl Aim {
    pub fn target<'a>(&self, beliefs: &'a Beliefs) -> Option<&'a Contact> {
        beliefs.contact(self.target?)
    }

    /// Returns whether the target has changed.
    pub fn choose_target(&mut self, atlas: &Atlas, beliefs: &Beliefs) -> bool {
        let (now, body) = (atlas.now, &beliefs.own.body);
        let held = |enemy: &Contact| Some(enemy.id) == self.target;
        let reluctance = |enemy: &Contact| {
            let offset = enemy.position - body.origin;
            let turn = 1.0 - offset.normalize_or_zero().dot(body.view.forward());
            let factors = [(held(enemy), 0.6), (now - enemy.hurt_me_at < 1500, 0.7), (enemy.seen_at != now, 4.0)];
            let weight: f32 = factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
            (offset.length() + 200.0 + 800.0 * turn + 2.0 * enemy.stack) * weight
        };
        let fair_game = beliefs
            .enemies(now)
            .filter(|enemy| enemy.is_noticed(now) || (held(enemy) && now - enemy.seen_at < TARGET_MEMORY_MS));
        let chosen =
            fair_game.map(|enemy| (reluctance(enemy), enemy.id)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        std::mem::replace(&mut self.target, chosen) != chosen
    }

    pub fn intend(
        &mut self,
        atlas: &Atlas,
        beliefs: &Beliefs,
        skill: &Skill,
        dice: &mut Dice,
        forecasts: &mut ForecastCache,
        stride: &Stride,
    ) -> Intent {
        let (own, now) = (&beliefs.own, atlas.now);
        // The bot moves before it fires.
        let eye = beliefs.eye(atlas) + own.body.velocity * atlas.frame_seconds();
        let toward = |point: Vec3| Angles::along(point - eye);
        if let Look::Must(view) = stride.look {
            return Intent::watch(view, 0.0);
        }
        if let Some((target, weapon)) = self.target(beliefs).zip(atlas.rules().weapon(own.weapon)) {
            let keep = libm::expf(-atlas.frame_seconds() / WANDER_SECONDS);
            self.wander = self.wander * keep + Vec2::new(dice.bell(), 0.6 * dice.bell()) * (1.0 - keep * keep).sqrt();
            let shooter = Shooter { atlas, beliefs, weapon, eye };
            if let Some(mut intent) = shooter.engage(target, skill, forecasts) {
                intent.gaze.view = intent.gaze.view.turned(self.wander * skill.aim_wander);
                return intent;
            }
        }
        let suspects = beliefs.enemies(now).filter(|enemy| now - enemy.sensed_at < WARY_MS);
        let nearest =
            suspects.min_by(|a, b| a.position.distance_squared(eye).total_cmp(&b.position.distance_squared(eye)));
        match (stride.look, nearest) {
            (Look::Shoot(point), _) => Intent { tolerance: Some(1.0), ..Intent::watch(toward(point), 0.0) },
            (_, Some(enemy)) => Intent::watch(toward(enemy.position), 0.5 * TRAVEL_SLACK),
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
}

struct Shooter<'a> {
    atlas: &'a Atlas<'a>,
    beliefs: &'a Beliefs,
    weapon: &'a WeaponRules,
    eye: Vec3,
}

impl Shooter<'_> {
    fn engage(&self, target: &Contact, skill: &Skill, forecasts: &mut ForecastCache) -> Option<Intent> {
        let (atlas, rules, scene) = (self.atlas, self.atlas.rules(), self.beliefs.scene(self.atlas));
        // The shot meets a target in an earlier slot after that has moved, and any other before.
        let moved_first = rules.commands_run_in_slot_order && target.id < self.beliefs.own.id;
        let fired_at = atlas.now + if moved_first { atlas.frame_ms } else { 0 };
        let seen_until = fired_at - skill.tracking_lag_ms.max(atlas.frame_ms);
        let motion = Motion::infer(&target.history, seen_until, &rules.movement)
            .or_else(|| Motion::infer(&target.history, atlas.now, &rules.movement))?;
        let mut prediction = forecasts.predict(&scene, &rules.movement, &motion);
        let (direction, point) = self.lead(&mut prediction, fired_at)?;
        let (offset, view) = (point - self.eye, Angles::along(direction));
        let range = offset.length().max(1.0);
        let relative = prediction.at(fired_at).velocity - self.beliefs.own.body.velocity;
        let rate = Angles::along(offset).turn_to(Angles::along(offset + relative * 0.01)) * 100.0;
        let forgiveness = 0.5 * atlas.width() + 0.3 * self.weapon.splash_radius;
        // A quick weapon is held down while the aim is roughly right; a slow one waits for a good shot.
        let eagerness = if self.weapon.refire_ms <= 150 { 3.0 } else { 0.9 };
        let tolerance = (eagerness * forgiveness / range).to_degrees() + 0.3 * self.weapon.spread;
        let worthwhile =
            target.is_noticed(atlas.now) && range <= self.weapon.range + atlas.width() && self.is_clear(point);
        Some(Intent {
            gaze: Gaze { view, rate, slack: 0.0 },
            tolerance: worthwhile.then_some(tolerance),
            range: Some(range),
        })
    }

    /// The direction to fire in, and the point at which the shot meets the target.
    fn lead(&self, prediction: &mut Prediction, fired_at: Millis) -> Option<(Vec3, Vec3)> {
        let (rules, scene) = (self.atlas.rules(), self.beliefs.scene(self.atlas));
        let hull = crate::movement::hull(&rules.movement, &prediction.at(fired_at).body());
        let [chest, head, feet] = [hull.center().z, hull.max.z - 5.0, hull.min.z + 2.0].map(|height| Vec3::Z * height);
        let body = prediction.position(fired_at);
        let straight = |point: Vec3| (point - self.eye, point);
        if self.weapon.is_hitscan() {
            return Some(straight(
                [chest, head, feet]
                    .map(|part| body + part)
                    .into_iter()
                    .find(|point| scene.sees(self.eye, *point))
                    .unwrap_or(body),
            ));
        }
        let behind = if rules.missiles_hit_previous_frame { self.atlas.frame_ms } else { 0 };
        let shot = Shot {
            muzzle: self.eye,
            time: self.atlas.now + self.atlas.frame_ms - rules.missile_head_start_ms - behind,
        };
        let Some(meeting) = intercept(self.weapon, shot, |time| prediction.position(time) + chest) else {
            return Some(straight(body));
        };
        // Splash is aimed at the feet, where a miss still hurts.
        let at_feet = meeting.point - chest + feet;
        let splashes = self.weapon.splash_radius > 2.0 * self.atlas.width() && self.weapon.gravity == 0.0;
        if splashes && prediction.at(meeting.time).grounded() && at_feet.z < self.eye.z && scene.sees(self.eye, at_feet)
        {
            return Some(straight(at_feet));
        }
        Some(if scene.sees(self.eye, meeting.point) { (meeting.aim, meeting.point) } else { straight(body) })
    }

    /// Whether a shot gets to `point` without meeting a wall or an ally, and without hurting the bot much.
    fn is_clear(&self, point: Vec3) -> bool {
        let (rules, beliefs, own) = (self.atlas.rules(), self.beliefs, &self.beliefs.own);
        let hit = beliefs.scene(self.atlas).sweep(self.eye, point, Bounds::POINT, Contents::SOLID);
        let self_harm = self.weapon.splash_at(hit.end.distance(own.body.origin) - 0.5 * self.atlas.width())
            * rules.vitals.self_damage;
        let mut allies = beliefs.contacts.iter().filter(|contact| !contact.enemy && contact.seen_at == self.atlas.now);
        let in_the_way = |ally: &Contact| {
            rules.movement.hull.moved(ally.position).grown(Vec3::splat(8.0)).entered_at(self.eye, point).is_some()
        };
        hit.end.distance(point) <= 1.0 + 0.4 * self.weapon.splash_radius
            && self_harm <= SELF_HARM * (own.health + own.armor / 2) as f32
            && !allies.any(in_the_way)
    }
}
