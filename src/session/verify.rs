//! Runs the bots again from an exact log, and compares every command.

use super::log::Input;
use super::{BotCommand, Session};
use crate::frame::{Command, PlayerId, Snapshot};
use crate::math::Millis;
use crate::replay::{BUILD, Replay, ReplayError};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// Those that were thought about and compared, up to and with the first that differs.
    pub frames: u64,
    pub commands: u64,
    pub difference: Option<Difference>,
    /// The build that made the log, unless it was this one.
    pub other_build: Option<String>,
    /// The log goes on, but a block of it is damaged or cannot be read by this build.
    pub stopped_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub time: Millis,
    pub player: PlayerId,
    pub logged: Option<Command>,
    pub repeated: Option<Command>,
}

impl Verdict {
    pub fn is_identical(&self) -> bool {
        self.difference.is_none() && !self.stopped_short
    }

    fn compare(&mut self, time: Millis, logged: &[BotCommand], repeated: &[BotCommand]) {
        self.frames += 1;
        self.commands += logged.len() as u64;
        if logged != repeated {
            let of = |list: &[BotCommand], player| list.iter().find(|made| made.player == player).map(|it| it.command);
            let unmatched = |made: &&BotCommand| !logged.contains(made) || !repeated.contains(made);
            let player = logged.iter().chain(repeated).find(unmatched).map_or(0, |made| made.player);
            self.difference =
                Some(Difference { time, player, logged: of(logged, player), repeated: of(repeated, player) });
        }
    }
}

/// `watch` is shown each snapshot exactly as the host gave it, and may change it to learn whether the bots would notice.
pub fn verify(replay: &Replay, mut watch: impl FnMut(&mut Snapshot)) -> Result<Verdict, ReplayError> {
    let lack = if replay.has_log() { "the start of the exact log is damaged" } else { "this replay has no exact log" };
    let start = replay.log_start().ok_or_else(|| ReplayError::NoLog(lack.into()))?;
    let (mut session, build) = Session::from_log_start(&start)?;
    let mut verdict = Verdict { other_build: Some(build).filter(|build| build != BUILD), ..Verdict::default() };
    for block in replay.log_blocks() {
        let Some(mut rest) = block.as_deref() else { return Ok(Verdict { stopped_short: true, ..verdict }) };
        while !rest.is_empty() {
            let Ok((input, after)) = postcard::take_from_bytes(rest) else {
                return Ok(Verdict { stopped_short: true, ..verdict });
            };
            let mut input = match input {
                Input::SubmitV1(snapshot) => Input::Submit(std::borrow::Cow::Owned(snapshot.into())),
                other => other,
            };
            match &mut input {
                Input::Submit(snapshot) => watch(snapshot.to_mut()),
                Input::Commands(logged) => verdict.compare(session.state.snapshot.time, logged, session.commands()),
                _ => {}
            }
            if verdict.difference.is_some() {
                return Ok(verdict);
            }
            session.repeat(input);
            rest = after;
        }
    }
    Ok(verdict)
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::level::{Contents, LevelBuilder, Spawn};
    use crate::math::{Bounds, Vec3};
    use crate::replay::{About, LevelGeometry, Recorder, Sink};
    use crate::rules::Rules;
    use crate::session::{Settings, SharedLevel};

    /// Of a log in which a session without bots is said to have given these commands.
    fn verdict(build: &str, commands: &[BotCommand]) -> Verdict {
        let mut builder = LevelBuilder::new();
        builder.add_box(Bounds::new(Vec3::splat(-99.0), Vec3::new(99.0, 99.0, 0.0)), Contents::SOLID).unwrap();
        builder.entities_mut().spawns.push(Spawn { position: Vec3::Z * 25.0, yaw: 0.0, team: 0 });
        let session = Session::new(&SharedLevel::new(builder.build().unwrap()), Rules::quake3(), Settings::default());
        let start = session.unwrap().log_start();
        let start =
            [&postcard::to_allocvec(build).unwrap(), postcard::take_from_bytes::<&str>(&start).unwrap().1].concat();
        let about = About::default();
        let shape = LevelGeometry::default();
        let mut recorder = Recorder::start(Sink::polled(1 << 20), &about, &shape, 1, Some(&start)).unwrap();
        recorder.log(&Input::Commands(Cow::Borrowed(commands)));
        recorder.stop();
        let mut bytes = vec![0; recorder.waiting()];
        recorder.drain(&mut bytes);
        verify(&Replay::from_bytes(bytes).unwrap(), |_| {}).unwrap()
    }

    #[test]
    fn a_command_that_is_not_repeated_is_named() {
        let command = Command { forward: 127, ..Command::default() };
        let found = verdict(BUILD, &[BotCommand { bot: Default::default(), player: 3, command }]);
        assert_eq!(found.difference, Some(Difference { time: 0, player: 3, logged: Some(command), repeated: None }));
        assert!(!found.is_identical() && found.other_build.is_none());
    }

    #[test]
    fn another_builds_log_is_run_and_said_to_be_so() {
        let found = verdict("0.0.1+0123", &[]);
        assert!(found.is_identical());
        assert_eq!(found.other_build.as_deref(), Some("0.0.1+0123"));
    }
}
