//! One frame of all the bots.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::{BotCommand, Session, SessionError, SharedLevel, State};
use crate::brain::{self, Atlas, Bot, Knowledge, Workshop};
use crate::jobs::{self, Jobs};
use crate::math::Millis;
use crate::nav::{Navigation, Overlay, Router};
use crate::predict::ForecastCache;
use crate::rules::Rules;

/// The frame that is assumed until two snapshots tell better, and the longest that bots plan for.
const FIRST_FRAME_MS: Millis = 50;
const LONGEST_FRAME_MS: Millis = 200;
/// So many bots' minds stay in the processor's cache from one task to the next.
const BATCH: usize = 16;
const SCRATCH_BYTES: usize = 256 << 10;

/// What the bots of one class think with.
pub struct Troop {
    pub knowledge: Arc<Knowledge>,
    /// One for each worker.
    pub workshops: Vec<Workshop>,
}

impl Troop {
    /// Builds the class's navigation, if the level has none for its movement.
    pub fn new(
        level: &SharedLevel,
        rules: &Rules,
        class: u8,
        players: usize,
        jobs: &dyn Jobs,
    ) -> Result<(Self, Arc<Navigation>), SessionError> {
        let knowledge = Arc::new(Knowledge::new(level.world().level(), rules, class));
        let navigation = level.navigation_by(jobs, &knowledge.rules)?;
        let workshop = |_| Workshop {
            router: Router::new(&navigation),
            forecasts: ForecastCache::new(players.min(64)),
            scratch: Bump::with_capacity(SCRATCH_BYTES),
        };
        Ok((Self { knowledge, workshops: (0..jobs.size()).map(workshop).collect() }, navigation))
    }

    pub fn forget_forecasts(&mut self) {
        self.workshops.iter_mut().for_each(|workshop| workshop.forecasts.clear());
    }
}

impl State {
    /// One for each class.
    pub(super) fn overlays(&mut self) -> impl Iterator<Item = &mut Overlay> {
        std::iter::once(&mut self.overlay).chain(&mut self.class_overlays)
    }
}

impl Session {
    /// Lends out the bots, and what all those of a class may know, as of the latest snapshot.
    pub(super) fn with_atlas<R>(&mut self, class: u8, work: impl FnOnce(&Atlas, &mut super::Slots<Bot>) -> R) -> R {
        let State { snapshot, bots, overlay, class_overlays, scoreboard, radio, .. } = &mut self.state;
        let overlay = usize::from(class).checked_sub(1).map_or(&*overlay, |index| &class_overlays[index]);
        let (world, knowledge) = (&*self.world, &*self.troops[usize::from(class)].knowledge);
        let (navigation, now) = (&**overlay.navigation(), snapshot.time);
        work(&Atlas { world, knowledge, overlay, navigation, scoreboard, radio, now, frame_ms: FIRST_FRAME_MS }, bots)
    }

    pub(super) fn think(&mut self) {
        let State {
            snapshot, thought_at, bots, seats, commands, overlay, class_overlays, scoreboard, radio, chat, ..
        } = &mut self.state;
        let frame_ms = thought_at.map_or(FIRST_FRAME_MS, |last| (snapshot.time - last).clamp(1, LONGEST_FRAME_MS));
        *thought_at = Some(snapshot.time);
        let bot_of = |player: u16| bots.get(seats[usize::from(player)]);
        scoreboard.read(snapshot);
        radio.update(snapshot, self.knowledge.rules.mode.teams, |player| bot_of(player).map(Bot::report));
        chat.follow(snapshot, bot_of);
        if self.troops.len() > 1 {
            for player in &snapshot.players {
                bots.get_mut(seats[usize::from(player.id)]).into_iter().for_each(|bot| bot.set_class(player.class));
            }
        }
        let overlays = std::iter::once(&*overlay).chain(&*class_overlays);
        for (class, (Troop { knowledge, workshops }, overlay)) in (0..).zip(self.troops.iter_mut().zip(overlays)) {
            let (world, navigation, now) = (&*self.world, &**overlay.navigation(), snapshot.time);
            let atlas = Atlas { world, knowledge, overlay, navigation, scoreboard, radio, now, frame_ms };
            if class == 0 {
                self.observation.take(&atlas, snapshot);
            }
            let view = self.observation.view(snapshot);
            jobs::share(&*self.jobs, workshops, bots.batches(BATCH), |workshop, batch| {
                let mut batch: ArrayVec<&mut Bot, BATCH> = batch.filter(|bot| bot.class() == class).collect();
                brain::think(&mut batch, &atlas, &view, workshop);
            });
        }
        commands.clear();
        commands.extend(snapshot.players.iter().filter_map(|player| {
            let bot = seats[usize::from(player.id)];
            Some(BotCommand { bot, player: player.id, command: bots.get(bot)?.command()? })
        }));
        snapshot.events.clear();
    }
}
