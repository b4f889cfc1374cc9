//! Factions
//!
//! Each pair of teams has a relation, which holds both ways and is hostile until it is set. Players of one team are
//! friendly in a mode with `teams`, and hostile in any other. Only they share what they see.

use crate::ffi::boundary::marshal::Out;
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::RingerRules;
use crate::ffi::session::RingerSession;
use crate::ffi::status::{CallResult, Failure, RingerStatus};
use crate::rules::Relation;

/// Fought on sight.
pub const RINGER_RELATION_HOSTILE: u32 = 0;
/// Neither fought nor counted on, and never fired through or splashed.
pub const RINGER_RELATION_NEUTRAL: u32 = 1;
/// Treated as a team-mate in a fight.
pub const RINGER_RELATION_FRIENDLY: u32 = 2;

pub(crate) fn relation_number(relation: Relation) -> u32 {
    match relation {
        Relation::Hostile => RINGER_RELATION_HOSTILE,
        Relation::Neutral => RINGER_RELATION_NEUTRAL,
        Relation::Friendly => RINGER_RELATION_FRIENDLY,
    }
}

fn checked_relation(number: u32) -> CallResult<Relation> {
    let all = [Relation::Hostile, Relation::Neutral, Relation::Friendly];
    let found = all.into_iter().find(|relation| relation_number(*relation) == number);
    found.ok_or_else(|| check::unknown("relation", number, "RINGER_RELATION_*"))
}

fn one_or_all(other: u32) -> CallResult<Option<u32>> {
    check::optional("other", other, |_, team| check::team(team))
}

/// Sets how `team` stands to `other` when a session starts: one of `RINGER_RELATION_*`. `other` is another team, or
/// `RINGER_NONE` for every other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_relation(
    rules: *mut RingerRules,
    team: u32,
    other: u32,
    relation: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(rules, |host| {
            host.rules.factions.set(team, one_or_all(other)?, checked_relation(relation)?).map_err(Failure::invalid)
        })
    }
}

/// Sets `relation` to how players of two teams stand to each other when a session starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_relation(
    rules: *mut RingerRules,
    team: u32,
    other: u32,
    relation: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let found = host.rules.factions.relation(&host.rules.mode, check::team(team)?, check::team(other)?);
            Out::new("relation", relation).map(|out| out.put(relation_number(found)))
        })
    }
}

/// As `ringer_rules_set_relation`, during play. It holds from the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_set_relation(
    session: *mut RingerSession,
    team: u32,
    other: u32,
    relation: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            Ok(host.session.set_relation(team, one_or_all(other)?, checked_relation(relation)?)?)
        })
    }
}

/// Sets `relation` to how players of two teams stand to each other now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_relation(
    session: *mut RingerSession,
    team: u32,
    other: u32,
    relation: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let mode = &host.session.rules().mode;
            let found = host.session.factions().relation(mode, check::team(team)?, check::team(other)?);
            Out::new("relation", relation).map(|out| out.put(relation_number(found)))
        })
    }
}
