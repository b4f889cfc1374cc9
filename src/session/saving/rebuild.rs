//! Fills a new session from the durable part of a save, by the calls that a host would make, and with their checks.

use super::durable::{DurableSave, SavedBot, SavedChange, SavedPath};
use crate::brain::Bot;
use crate::frame::{OrderState, OrderStatus};
use crate::math::{Bounds, Rng};
use crate::session::changes::{self, WorldChange};
use crate::session::paths::HostPath;
use crate::session::{Handle, Session, SessionError, SharedLevel, validate};

fn no_slot(what: &str, handle: Handle) -> SessionError {
    SessionError::Invalid(format!("there is no room for its {what} number {}", handle.index() + 1))
}

impl Session {
    /// Gives the number of sections that had only baked navigation.
    pub(super) fn rebuild(&mut self, mut save: DurableSave) -> Result<usize, SessionError> {
        validate::check_time("its time", save.time_ms)?;
        self.state.snapshot.time = save.time_ms;
        self.set_learning(save.learning);
        save.factions.check().map_err(SessionError::Invalid)?;
        self.state.scoreboard.factions = save.factions.clone();
        self.set_phrasebook(save.phrasebook(self)?);
        save.names.iter().try_for_each(|(player, name)| self.set_name(*player, name))?;
        save.bots.iter().try_for_each(|bot| self.rebuild_bot(bot))?;
        save.tunings()?.into_iter().try_for_each(|(bot, tuning)| self.set_tuning(bot, tuning))?;

        save.navigation_limit.map_or(Ok(()), |bytes| self.limit_navigation(bytes))?;
        if !save.destroyed.iter().flat_map(|run| [run.start, run.end]).is_sorted() {
            return Err(SessionError::Invalid("its destroyed solids are out of order".into()));
        }
        save.destroyed.into_iter().try_for_each(|solids| self.destroy_solids(solids))?;
        let is_streamed = |saved: &SavedChange| matches!(saved.change, WorldChange::StreamedSection(_));
        let empty_sections = save.changes.iter().filter(|saved| is_streamed(saved) && saved.solids.is_none()).count();
        // A link's ends are put on the floor, which may be a section's.
        save.changes.sort_by_key(|saved| !is_streamed(saved));
        save.changes.into_iter().try_for_each(|change| self.rebuild_change(change))?;
        save.paths.iter().try_for_each(|path| self.rebuild_path(path))?;

        self.state.bots.free_unclaimed();
        self.state.changes.free_unclaimed();
        self.state.paths.slots.free_unclaimed();
        Ok(empty_sections)
    }

    fn rebuild_bot(&mut self, saved: &SavedBot) -> Result<(), SessionError> {
        let filler = || Bot::new(&self.knowledge, Default::default(), Rng::new(0, 0));
        if !self.state.bots.offer(saved.handle, &mut self.generations, filler) {
            return Err(no_slot("bot", saved.handle));
        }
        let bot = self.add_bot(saved.settings)?;
        self.set_area_costs(bot, saved.area_costs.read()?)?;
        self.direct(bot, &saved.directions)?;
        self.send_bot(bot, saved.sent_to)?;
        saved.order.map_or(Ok(()), |status| self.rebuild_order(bot, status))
    }

    fn rebuild_order(&mut self, bot: Handle, mut status: OrderStatus) -> Result<(), SessionError> {
        self.check_order_values(&status.order)?;
        validate::check_time("an order's end", status.expires_at)?;
        // Patched rules may have lost its item.
        if self.lacks_item_for(&status.order) && status.state.is_live() {
            status.state = OrderState::Impossible;
        }
        self.with_bot(bot, |_, bot| bot.resume_order(status));
        Ok(())
    }

    fn rebuild_change(&mut self, saved: SavedChange) -> Result<(), SessionError> {
        let SavedChange { handle, change, solids, is_opaque } = saved;
        if !self.state.changes.offer(handle, &mut self.generations, || WorldChange::BoxObstacle(Bounds::POINT)) {
            return Err(no_slot("change to the world", handle));
        }
        match (change, solids) {
            (WorldChange::BoxObstacle(bounds), _) => self.add_obstacle(bounds).map(drop),
            (WorldChange::ShapedObstacle(points), _) => self.add_shaped_obstacle(&points).map(drop),
            (WorldChange::Area { points, kind }, _) => self.add_area(&points, kind).map(drop),
            (WorldChange::BoxSection { bounds, is_loaded }, _) => {
                self.add_section(bounds).and_then(|section| self.set_section_loaded(section, is_loaded))
            }
            (WorldChange::StreamedSection(_), Some(solids)) => {
                let level =
                    solids.into_level().map_err(|error| SessionError::Invalid(format!("a section: {error}")))?;
                self.load_section(Some(&SharedLevel::new(level)), None).map(drop)
            }
            (WorldChange::StreamedSection(bounds), None) => {
                validate::check_bounds("a section", bounds).and_then(|()| self.load_empty_section(bounds).map(drop))
            }
            (WorldChange::Link(link), _) => changes::check_link(&link).and_then(|()| self.place_link(link).map(drop)),
        }?;
        if is_opaque { self.set_obstacle_opaque(handle, true) } else { Ok(()) }
    }

    fn rebuild_path(&mut self, saved: &SavedPath) -> Result<(), SessionError> {
        if !self.state.paths.slots.offer(saved.handle, &mut self.generations, HostPath::new) {
            return Err(no_slot("path", saved.handle));
        }
        self.find_class_path(saved.request, saved.area_costs.read()?, saved.class).map(drop)
    }
}
