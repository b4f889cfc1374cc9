//! An exact log that release 1.0 wrote reads as the one that the same calls write today.

#[allow(deprecated, reason = "it is written against release 1.0")]
mod script;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::log::Input;
use super::{Session, verify};
use crate::replay::Replay;

fn stored() -> Replay {
    Replay::from_bytes(include_bytes!("../../../ffi-tests/version-1/calls.replay").to_vec()).unwrap()
}

/// In a form that can be compared. Of the commands, which differ between builds, only whose they are.
fn inputs(replay: &Replay) -> Vec<Value> {
    let mut inputs = Vec::new();
    for block in replay.log_blocks() {
        let mut rest = &block.unwrap()[..];
        while !rest.is_empty() {
            let input;
            (input, rest) = postcard::take_from_bytes(rest).unwrap();
            inputs.push(match input {
                Input::SubmitV1(snapshot) => json!(Input::Submit(std::borrow::Cow::Owned(snapshot.into()))),
                Input::Commands(made) => {
                    json!({ "Commands": Vec::from_iter(made.iter().map(|it| (it.bot, it.player))) })
                }
                other => json!(other),
            });
        }
    }
    inputs
}

#[test]
fn every_input_is_read_with_its_values() {
    let mut session = script::session();
    session.use_repeatable_handles().unwrap();
    let today = inputs(&Replay::from_bytes(script::record(session)).unwrap());
    let old = inputs(&stored());
    // A log now starts with the count of handles.
    assert_eq!(today.len(), 1 + old.len());
    old.iter().zip(&today[1..]).for_each(|(old, today)| assert_eq!(old, today));
    let kinds: BTreeSet<_> = old.iter().map(|input| input.as_object().and_then(|it| it.keys().next())).collect();
    assert_eq!(kinds.len(), 25, "release 1.0 had so many kinds of input");
}

#[test]
fn its_session_is_made_again_and_run() {
    let replay = stored();
    let (old, build) = Session::from_log_start(&replay.log_start().unwrap()).unwrap();
    let today = script::session();
    assert!(build.starts_with("1.0.0"));
    assert_eq!(old.settings, today.settings);
    assert_eq!(old.rules(), today.rules());
    assert_eq!(old.world.level().entities(), today.world.level().entities());
    assert_eq!(old.world.level().brushes(), today.world.level().brushes());

    let verdict = verify(&replay, |_| {}).unwrap();
    assert!(verdict.frames > 0 && !verdict.stopped_short && verdict.other_build == Some(build), "{verdict:?}");
}
