//! The enemy that tactics are aimed at, and whether it is dug in.

use super::situation::Situation;
use crate::brain::context::BotContext;
use crate::brain::memory::reloadable_share;
use crate::frame::PlayerId;
use crate::math::{Millis, Vec3};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Foe {
    pub id: PlayerId,
    /// Its origin as last sensed.
    pub position: Vec3,
    pub eye: Vec3,
    pub sensed_at: Millis,
    pub seen_at: Millis,
    /// Its origin as last seen, if the bot has that in mind.
    seen_place: Option<Vec3>,
    /// Where it has stayed about, and since when.
    anchor: (Vec3, Millis),
}

impl Foe {
    /// The target, or else the enemy that was sensed last. `before` is the last answer.
    pub fn track(situation: &Situation, before: Option<Self>) -> Option<Self> {
        let Situation { ctx, beliefs, target, .. } = *situation;
        let lately = beliefs.enemies(ctx.now).filter(|it| ctx.now - it.sensed_at < ctx.tuning.cover.enemy_memory_ms);
        let enemy = target.or_else(|| lately.max_by_key(|enemy| enemy.sensed_at))?;
        let position = enemy.position;
        let by_ear = if enemy.sensed_at > enemy.seen_at { ctx.tuning.limits.hearing.position_error } else { 0.0 };
        let radius =
            ctx.tuning.assault.dug_in_radius * ctx.width() + by_ear * position.distance(beliefs.own.body.origin);
        let held = before.filter(|it| it.id == enemy.id && it.anchor.0.distance(position) < radius);
        let seen_place = enemy.history.samples().next().map(|sample| sample.origin);
        let seen_place = seen_place.filter(|place| place.distance(position) < radius);
        Some(Self {
            id: enemy.id,
            // The eye knows better than the ear.
            position: seen_place.unwrap_or(position),
            eye: enemy.eye(ctx) + seen_place.map_or(Vec3::ZERO, |seen| seen - position),
            sensed_at: enemy.sensed_at,
            seen_at: enemy.seen_at,
            seen_place,
            anchor: held.map_or((position, enemy.sensed_at), |held| held.anchor),
        })
    }

    pub fn is_dug_in(&self, ctx: &BotContext) -> bool {
        ctx.now - self.seen_at > ctx.tuning.target.memory_ms
            && self.sensed_at - self.anchor.1 >= ctx.tuning.assault.dug_in_ms
    }

    /// Where its head was when it vanished, if that was lately and is still in view.
    pub fn vanished_at(&self, Situation { ctx, beliefs, .. }: &Situation) -> Option<Vec3> {
        self.seen_place.filter(|_| ctx.now - self.seen_at < ctx.tuning.assault.watch_ms)?;
        let own_eye = beliefs.own.body.origin + Vec3::Z * ctx.movement().eye_height;
        Some(self.eye).filter(|head| beliefs.has_line(ctx, own_eye, *head))
    }

    /// Where the bot's living team-mates are who are in the same fight.
    pub fn squad<'a>(&self, Situation { ctx, beliefs, .. }: &Situation<'a>) -> impl Iterator<Item = Vec3> + use<'a> {
        let range = ctx.tuning.assault.squad_range;
        let position = self.position;
        let own = beliefs.own.id;
        let mates = beliefs.channel(ctx).mates.iter().filter(move |mate| mate.alive && mate.id != own);
        mates.map(|mate| mate.position).filter(move |mate| mate.distance(position) < range)
    }

    /// Whether fire at where it vanished would help a team-mate, and can be spared.
    pub fn is_worth_suppressing(&self, situation: &Situation) -> bool {
        let Situation { ctx, beliefs, .. } = *situation;
        let own = &beliefs.own;
        let can_spare = ctx.rules().weapon(own.weapon).is_some_and(|weapon| {
            let fill = reloadable_share(own, own.weapon, weapon).unwrap_or(1.0);
            weapon.is_streaming() && own.ammo[usize::from(own.weapon)] != 0 && fill > ctx.tuning.assault.suppress_above
        });
        can_spare && self.is_dug_in(ctx) && self.squad(situation).next().is_some()
    }
}
