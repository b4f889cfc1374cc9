//! The exact state in a save. Its layout is that of this build's structs. It leaves out what the level shares, and the
//! tunings and the phrasebook, which the durable part has.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::durable::DurableSave;
use super::error::SaveError;
use crate::collision::World;
use crate::level::Level;
use crate::nav::{Navigation, SharedParts};
use crate::session::changes::key;
use crate::session::{Handle, Session, Settings, State};

/// What the state makes sense with.
#[derive(PartialEq, Serialize, Deserialize)]
struct SavedSetup {
    settings: Settings,
    /// By class, a hash of the navigation that the session began with. Empty if it built its own.
    navigations: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct ExactSave<'a> {
    state: State,
    /// By class.
    shared: Vec<SharedParts>,
    /// Whole, since the tree of a compiled map decides ties between its solids.
    sections: Vec<(Handle, Cow<'a, Level>)>,
}

/// By class: the level's navigation, unless the session started without it.
fn originals(session: &Session) -> Vec<Arc<Navigation>> {
    session.classes.iter().filter_map(|class| class.original_navigation.clone()).collect()
}

pub fn write(session: &Session) -> Vec<u8> {
    let originals = originals(session);
    let navigations = originals.iter().map(|navigation| navigation.numbering_hash()).collect();
    let setup = SavedSetup { settings: session.settings, navigations };
    let mut state = session.state.clone();
    let shared = state.overlays().enumerate().map(|(class, it)| it.take_out_shared(originals.get(class))).collect();
    let section = |(handle, _)| Some((handle, Cow::Borrowed(session.world.part(key(handle))?.level())));
    let sections = session.state.changes.iter().filter_map(section).collect();
    postcard::to_allocvec(&(setup, ExactSave { state, shared, sections })).expect("a vector always has room")
}

/// `None` if the save's settings are not `settings`, or its navigation is not the session's.
pub fn read(
    session: &Session,
    settings: Settings,
    save: &DurableSave,
    bytes: &[u8],
) -> Result<Option<(Arc<World>, State)>, SaveError> {
    let Ok((saved, rest)) = postcard::take_from_bytes::<SavedSetup>(bytes) else { return Ok(None) };
    let originals = if saved.navigations.is_empty() { Vec::new() } else { originals(session) };
    let navigations = originals.iter().map(|navigation| navigation.numbering_hash()).collect();
    if saved != (SavedSetup { settings, navigations }) {
        return Ok(None);
    }
    // The same source may still fail to read it: a 32-bit program cannot hold a 64-bit one's sizes.
    let Ok(ExactSave { mut state, shared, sections }) = postcard::from_bytes(rest) else { return Ok(None) };
    let misfit = || SaveError::damaged("its exact state does not fit the rest of it");
    if [shared.len(), state.all_overlays().count()] != [session.classes.len(); 2] {
        return Err(misfit());
    }
    for (class, (overlay, parts)) in state.overlays().zip(&shared).enumerate() {
        overlay.put_back_shared(originals.get(class), parts).ok_or_else(misfit)?;
    }
    for (bot, tuning) in save.tunings()? {
        state.bots.get_mut(bot).ok_or_else(misfit)?.reattach_tuning(tuning);
    }
    state.chat.reattach_phrasebook(save.phrasebook(session)?);
    let mut world = session.level.world().clone();
    for (section, level) in sections {
        let level = level.into_owned().checked().map_err(SaveError::damaged)?;
        Arc::make_mut(&mut world).add_part(key(section), Arc::new(World::new(level)));
    }
    Ok(Some((world, state)))
}
