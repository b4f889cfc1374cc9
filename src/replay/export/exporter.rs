//! Turns a replay's events and sampled positions into rows.

use std::borrow::Cow;
use std::hash::Hasher;

use siphasher::sip::SipHasher24;

use super::columns::{EVENT_COLUMNS, ExportValue, Rows, SHARED_COLUMNS};
use crate::frame::{Life, PlayerId};
use crate::math::Vec3;
use crate::replay::format::event::{ReplayEvent, ReplayEventKind};
use crate::replay::play::file::Replay;
use crate::replay::play::frame::Frame;
use crate::replay::play::objective_events::ObjectiveTracker;
use crate::replay::play::sampler::Sampler;

/// Turns one replay into rows, and writes them in any [`Format`](super::Format).
pub struct Export<'a> {
    pub(super) replay: &'a Replay,
    id: String,
    /// The keyed hash (SipHash-2-4) that turns names into pseudonyms.
    secret: Option<SipHasher24>,
}

fn integer<'a>(number: Option<impl Into<i64>>) -> ExportValue<'a> {
    number.map_or(ExportValue::Empty, |number| ExportValue::Whole(number.into()))
}

fn text<'a>(text: Option<impl Into<Cow<'a, str>>>) -> ExportValue<'a> {
    text.map(Into::into).filter(|text| !text.is_empty()).map_or(ExportValue::Empty, ExportValue::Text)
}

impl<'a> Export<'a> {
    /// With a `secret`, names become pseudonyms, the same for the same secret in any replay. Chat and payloads are
    /// then left out, since they may hold names.
    pub fn new(replay: &'a Replay, secret: Option<&str>) -> Self {
        let key = |secret: &str| xxhash_rust::xxh3::xxh3_128(secret.as_bytes()).to_le_bytes();
        Self { replay, id: replay.id(), secret: secret.map(|secret| SipHasher24::new_with_key(&key(secret))) }
    }

    /// What the `match_id` column holds.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Calls `visit` for each row, with a value for each of [`Rows::columns`].
    pub fn each<E>(&self, rows: Rows, mut visit: impl FnMut(&[ExportValue]) -> Result<(), E>) -> Result<(), E> {
        let Rows::Positions(every) = rows else {
            let mut decoder = self.replay.decoder();
            let mut objectives = ObjectiveTracker::default();
            while let Some(frame) = decoder.advance() {
                frame
                    .events
                    .iter()
                    .chain(objectives.events(frame))
                    .try_for_each(|event| visit(&self.event(frame, event)))?;
            }
            return Ok(());
        };
        let mut sampler = Sampler::new(self.replay);
        let (first, last) = self.replay.span();
        let about = self.replay.about();
        let mut time = first;
        let every = every.max(1);
        while time <= last {
            let players = sampler.sample(time as f64).players.clone();
            if let Some(resumes) = sampler.gap_until(time) {
                time += (resumes - time + every - 1) / every * every;
                continue;
            }
            for player in players.iter().filter(|player| player.life == Life::Alive) {
                let position = player.body.origin;
                let view = player.body.view;
                let rotation = Vec3::new(view.pitch, view.yaw, 0.0);
                let sample =
                    ReplayEvent { time, player: Some(player.id), position, rotation, ..ReplayEvent::default() };
                let mut row = self.shared(sampler.frame(), &sample, "position");
                row.push(ExportValue::Text(about.weapon_name(player.weapon.into())));
                row.extend([player.health, player.armor].map(|points| ExportValue::Whole(points.into())));
                visit(&row)?;
            }
            time += every;
        }
        Ok(())
    }

    fn name<'b>(&self, frame: &'b Frame, player: Option<PlayerId>) -> ExportValue<'b> {
        text(player.map(|player| frame.name(player)).map(|name| match self.secret {
            None => name,
            Some(mut hasher) => {
                hasher.write(name.as_bytes());
                format!("player-{:016x}", hasher.finish()).into()
            }
        }))
    }

    fn shared<'b>(&'b self, frame: &'b Frame, event: &ReplayEvent, kind: &'b str) -> Vec<ExportValue<'b>> {
        let about = self.replay.about();
        let team = event.player.and_then(|id| frame.player(id)).map(|it| it.team);
        let pose = [about.host_position(event.position), about.host_rotation(event.rotation)];
        let mut row = Vec::with_capacity(SHARED_COLUMNS.len() + EVENT_COLUMNS.len());
        row.extend([
            text(Some(&self.id)),
            text(Some(about.map_name())),
            ExportValue::Whole(event.time - self.replay.span().0),
        ]);
        row.extend([text(Some(frame.phase().name())), text(Some(kind))]);
        row.extend([integer(event.player), self.name(frame, event.player), integer(team)]);
        row.extend(pose.iter().flat_map(Vec3::to_array).map(ExportValue::Real));
        row
    }

    fn event<'b>(&'b self, frame: &'b Frame, event: &'b ReplayEvent) -> Vec<ExportValue<'b>> {
        let mut row = self.shared(frame, event, event.kind.name());
        let keeps_text = self.secret.is_none();
        let detail = self.replay.about().detail(event);
        let has_text = keeps_text && detail.is_none();
        let counts = matches!(event.kind, ReplayEventKind::PAIN | ReplayEventKind::DAMAGE | ReplayEventKind::HOST);
        row.extend([text(detail), integer(event.other), self.name(frame, event.other)]);
        row.extend([integer(counts.then_some(event.amount)), text(has_text.then_some(&*event.text))]);
        row.push(text(keeps_text.then(|| event.payload.iter().map(|byte| format!("{byte:02x}")).collect::<String>())));
        row
    }
}
