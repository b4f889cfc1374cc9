//! One frame of all the bots.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::{BotCommand, Handle, Session, SessionError, SharedLevel, State};
use crate::brain::{self, Bot, FrameContext, Knowledge, Scratch};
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
pub struct ClassContext {
    pub knowledge: Arc<Knowledge>,
    /// The level's, unless the session started without it.
    pub original_navigation: Option<Arc<Navigation>>,
    /// One for each worker.
    pub scratch: Vec<Scratch>,
}

impl ClassContext {
    /// Builds the class's navigation, if the level has none for its movement, unless the session starts early.
    pub fn new(
        level: &SharedLevel,
        rules: &Rules,
        class: u8,
        players: usize,
        (jobs, is_early): (&dyn Jobs, bool),
    ) -> Result<(Self, Overlay), SessionError> {
        let knowledge = Arc::new(Knowledge::new(level.world().level(), rules, class));
        let overlay = match is_early {
            true => Overlay::unbuilt(level.world(), &level.profile(&knowledge.rules))?,
            false => Overlay::new(level.navigation_by(jobs, &knowledge.rules)?),
        };
        let new_scratch = |_| Scratch {
            router: Router::new(overlay.navigation()),
            forecasts: ForecastCache::new(players.min(64)),
            scratch: Bump::with_capacity(SCRATCH_BYTES),
        };
        let original_navigation = (!is_early).then(|| overlay.navigation().clone());
        Ok((Self { knowledge, original_navigation, scratch: (0..jobs.size()).map(new_scratch).collect() }, overlay))
    }

    pub fn forget_forecasts(&mut self) {
        self.scratch.iter_mut().for_each(|scratch| scratch.forecasts.clear());
    }
}

impl State {
    /// One for each class.
    pub(super) fn overlays(&mut self) -> impl Iterator<Item = &mut Overlay> {
        std::iter::once(&mut self.overlay).chain(&mut self.class_overlays)
    }

    pub(super) fn all_overlays(&self) -> impl Iterator<Item = &Overlay> {
        std::iter::once(&self.overlay).chain(&self.class_overlays)
    }
}

impl Session {
    /// What class 0 may know between frames, as of the latest snapshot.
    pub(super) fn frame_context(&self) -> FrameContext<'_> {
        let State { snapshot, overlay, scoreboard, radio, .. } = &self.state;
        let navigation = overlay.navigation();
        FrameContext {
            world: &self.world,
            knowledge: &self.knowledge,
            overlay,
            navigation,
            scoreboard,
            radio,
            now: snapshot.time,
            frame_ms: FIRST_FRAME_MS,
        }
    }

    /// Lends out a bot between frames, with what its class may know.
    pub(super) fn with_bot(&mut self, bot: Handle, work: impl FnOnce(&FrameContext, &mut Bot)) {
        let State { snapshot, bots, overlay, class_overlays, scoreboard, radio, .. } = &mut self.state;
        let Some(bot) = bots.get_mut(bot) else { return };
        let class = usize::from(bot.class());
        let overlay = class.checked_sub(1).map_or(&*overlay, |index| &class_overlays[index]);
        let knowledge = &self.classes[class].knowledge;
        let navigation = overlay.navigation();
        work(
            &FrameContext {
                world: &self.world,
                knowledge,
                overlay,
                navigation,
                scoreboard,
                radio,
                now: snapshot.time,
                frame_ms: FIRST_FRAME_MS,
            },
            bot,
        );
    }

    pub(super) fn think(&mut self) {
        let now = self.time();
        let last = self.state.thought_at.replace(now);
        let frame_ms = last.map_or(FIRST_FRAME_MS, |last| (now - last).clamp(1, LONGEST_FRAME_MS));
        self.learn(frame_ms);
        let State { snapshot, bots, seats, commands, overlay, class_overlays, scoreboard, radio, chat, .. } =
            &mut self.state;
        let bot_of = |player: u16| bots.get(seats[usize::from(player)]);
        scoreboard.read(snapshot);
        radio.update_tuned(
            snapshot,
            (self.knowledge.rules.mode.teams, &scoreboard.factions),
            |player| bot_of(player).map(Bot::report),
            |player| bot_of(player).map(Bot::tuning),
        );
        chat.update(snapshot, bot_of);
        if self.classes.len() > 1 {
            for player in &snapshot.players {
                bots.get_mut(seats[usize::from(player.id)]).into_iter().for_each(|bot| bot.set_class(player.class));
            }
        }
        let overlays = std::iter::once(&*overlay).chain(&*class_overlays);
        for (class, (ClassContext { knowledge, scratch, .. }, overlay)) in
            (0..).zip(self.classes.iter_mut().zip(overlays))
        {
            let world = &*self.world;
            let navigation = &**overlay.navigation();
            let frame = FrameContext { world, knowledge, overlay, navigation, scoreboard, radio, now, frame_ms };
            if class == 0 {
                self.index.take(&frame, snapshot);
            }
            let view = self.index.view(snapshot);
            jobs::share(&*self.jobs, scratch, bots.batches(BATCH), |scratch, batch| {
                let mut batch: ArrayVec<&mut Bot, BATCH> = batch.filter(|bot| bot.class() == class).collect();
                brain::think(&mut batch, &frame, &view, scratch);
            });
        }
        commands.clear();
        commands.extend(snapshot.players.iter().filter_map(|player| {
            let bot = seats[usize::from(player.id)];
            Some(BotCommand { bot, player: player.id, command: bots.get(bot)?.command()? })
        }));
        snapshot.events.clear();
        self.call_out();
        self.choose_step_to_check();
    }
}
