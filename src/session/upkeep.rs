//! The part of a step that needs no snapshot: navigation catches up with the world, and the host's paths are served.

use super::{Session, State};
use crate::brain::Scratch;

impl Session {
    pub(super) fn upkeep(&mut self) {
        self.state.chat.said.clear();
        let is_building = self.state.all_overlays().any(|overlay| overlay.is_rebuilding());
        let players = if is_building { self.places_in_play() } else { Vec::new() };
        let State { overlay, class_overlays, bots, .. } = &mut self.state;
        for (class, overlay) in (0..).zip(std::iter::once(overlay).chain(class_overlays)) {
            if overlay.barriers().len() > 0 {
                let own = bots.iter().filter(|(_, bot)| bot.class() == class);
                own.filter_map(|(_, bot)| bot.awaited_obstacle()).for_each(|key| overlay.hurry(key));
            }
            overlay.rebuild_with(&self.world, &*self.jobs, &players, self.settings.rebuild_budget.into());
            // A forecast serves for several frames, but not once its level has lost solids.
            if !overlay.removed_solids().is_empty() {
                self.classes[usize::from(class)].forget_forecasts();
            }
        }
        self.review_changes();
        self.state.pool.refill(&self.state.overlay);
        self.serve_paths(self.settings.path_budget.into());
        // A path that cannot be bent round a moving obstacle has it cut out, and then gets a second try.
        for class in 0..self.classes.len() {
            let (overlay, paths) = self.state.overlay_and_paths(class);
            if paths.hurry_awaited(class, overlay) {
                overlay.advance_stamps(&*self.jobs);
                self.review_changes();
                self.serve_class(class, 0);
                let (overlay, paths) = self.state.overlay_and_paths(class);
                paths.hurry_awaited(class, overlay);
            }
        }
    }

    /// The classes that have paths waiting share the budget equally.
    fn serve_paths(&mut self, budget: i64) {
        let classes = 0..self.classes.len();
        let busy = classes.clone().filter(|class| self.state.paths.has_work(*class)).count();
        classes.for_each(|class| self.serve_class(class, (budget / busy.max(1) as i64).max(1)));
    }

    fn serve_class(&mut self, class: usize, budget: i64) {
        let Scratch { router, scratch, .. } = &mut self.classes[class].scratch[0];
        let (overlay, paths) = self.state.overlay_and_paths(class);
        paths.serve(class, router, overlay, scratch, budget);
    }

    /// Tells the paths and the bots what has changed.
    fn review_changes(&mut self) {
        let State { overlay, class_overlays, bots, paths, .. } = &mut self.state;
        for (class, overlay) in (0..).zip(std::iter::once(overlay).chain(class_overlays)) {
            if overlay.has_changes() {
                paths.review(class, overlay);
                bots.iter_mut().filter(|(_, bot)| bot.class() == class).for_each(|(_, bot)| bot.review(overlay));
                overlay.clear_changes();
            }
        }
    }
}
