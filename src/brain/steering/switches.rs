//! What a bot knows of a switch that it operates.

use super::lessons::Lessons;
use crate::brain::context::BotContext;
use crate::brain::lesson::Harm;
use crate::level::{ModelId, Switch};
use crate::math::{Bounds, Millis, Vec3, millis};
use crate::nav::{Link, PenaltySubject, Travel};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct OperatedSwitch {
    pub bounds: Bounds,
    shot: bool,
    /// From being operated until it acts, which takes in the button's own travel.
    pub delay_ms: Millis,
    pub operated_at: Millis,
    /// How long after that its mover is back at rest, at the latest.
    lasts_ms: Millis,
}

fn box_of(switch: &Switch) -> Bounds {
    switch.bounds.grown(Vec3::ONE)
}

impl OperatedSwitch {
    /// The switch of a link that is begun now, if it has one.
    pub fn of(ctx: &BotContext, link: &Link) -> Option<Self> {
        let control = link.control?;
        let entities = ctx.world.level().entities();
        let teleporting = entities.switch_teleporters.iter().map(|teleporter| &teleporter.switch);
        let starting = entities.switches.iter().filter(|switch| switch.starts.contains(&control.model));
        let mut switches = teleporting.filter(|_| link.travel == Travel::Teleport).chain(starting);
        let switch = switches.find(|switch| box_of(switch).contains(control.target))?;
        let mover = |model| ctx.knowledge.mover_index(model).map(|index| &ctx.knowledge.mover_entities[index]);
        let stroke = |model: Option<ModelId>| model.and_then(mover).map_or(0.0, |mover| mover.stroke_seconds());
        let wait = mover(control.model).map_or(0.0, |mover| mover.wait_seconds().max(0.0));
        let delay_ms = millis(switch.delay_seconds.max(0.0) + stroke(switch.button));
        let lasts_ms = delay_ms + millis(stroke(Some(control.model)) + wait);
        Some(Self { bounds: box_of(switch), shot: switch.shot, delay_ms, operated_at: ctx.now, lasts_ms })
    }

    /// The same, had it been operated only now.
    pub fn operated_by(self, now: Millis) -> Self {
        Self { operated_at: now, ..self }
    }

    pub fn starts(&self, ctx: &BotContext, model: ModelId) -> bool {
        let switches = &ctx.world.level().entities().switches;
        switches.iter().any(|switch| box_of(switch) == self.bounds && switch.starts.contains(&model))
    }

    /// How long after being operated it must have acted. Timers may vary at random.
    pub fn patience_ms(&self, ctx: &BotContext) -> Millis {
        self.delay_ms + self.delay_ms / 2 + ctx.tuning.movers.lateness_ms
    }

    /// Its door should still be opening, or open.
    pub fn is_in_effect(&self, ctx: &BotContext) -> bool {
        ctx.now - self.operated_at < self.lasts_ms
    }

    /// A shot may have missed, so a target gets a second chance.
    pub fn harm_if_dead(&self, ctx: &BotContext, lessons: &Lessons) -> Harm {
        if self.shot && !lessons.knows(ctx, PenaltySubject::Switch(self.bounds)) { Harm::Delay } else { Harm::Broken }
    }
}
