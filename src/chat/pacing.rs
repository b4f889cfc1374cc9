//! What a team's bots have called out lately, so that they do not become noise.

use super::phrasebook::Said;
use crate::brain::Tuning;
use crate::frame::PlayerId;
use crate::math::Millis;

const MINUTE_MS: Millis = 60_000;
/// The upper end of `callouts.most_a_minute`.
const REMEMBERED: usize = 16;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CalloutKind {
    EnemyCarrier,
    NeedEscort,
    PowerupSoon,
    PoweredEnemy,
    Incoming,
}

impl CalloutKind {
    pub const ALL: [Self; 5] =
        [Self::EnemyCarrier, Self::NeedEscort, Self::PowerupSoon, Self::PoweredEnemy, Self::Incoming];

    fn pause_ms(self, tuning: &Tuning) -> Millis {
        let tuning = &tuning.callouts;
        match self {
            Self::EnemyCarrier => tuning.carrier_pause_ms,
            Self::NeedEscort => tuning.escort_pause_ms,
            Self::PowerupSoon => tuning.powerup_pause_ms,
            Self::PoweredEnemy => tuning.powered_enemy_pause_ms,
            Self::Incoming => tuning.incoming_pause_ms,
        }
    }
}

pub struct Callout {
    pub kind: CalloutKind,
    pub team: u32,
    pub speaker: PlayerId,
    pub text: Said,
    /// The words for where an enemy carrier is.
    pub carrier_place: Option<Said>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct CalloutPacing {
    /// The newest first.
    times: [Option<Millis>; REMEMBERED],
    /// By kind.
    latest: [Option<Millis>; CalloutKind::ALL.len()],
    carrier_place: Option<Said>,
}

fn has_passed(span: Millis, since: Option<Millis>, now: Millis) -> bool {
    since.is_none_or(|since| now - since >= span)
}

impl CalloutPacing {
    /// The last of a minute's call-outs is kept for an enemy carrier or a powerup.
    pub fn allows(&self, tuning: &Tuning, kind: CalloutKind, now: Millis) -> bool {
        let most = tuning.callouts.most_a_minute;
        let is_urgent = matches!(kind, CalloutKind::EnemyCarrier | CalloutKind::PowerupSoon);
        let room = if is_urgent || most == 1 { most } else { most.saturating_sub(1) };
        self.times.iter().filter(|time| !has_passed(MINUTE_MS, **time, now)).count() < room
            && has_passed(tuning.callouts.pause_ms, self.times[0], now)
            && has_passed(kind.pause_ms(tuning), self.latest[kind as usize], now)
    }

    /// Whether the team has been told of an enemy carrier in just this place within the minute.
    pub fn has_told(&self, place: &Said, now: Millis) -> bool {
        self.carrier_place.as_ref() == Some(place)
            && !has_passed(MINUTE_MS, self.latest[CalloutKind::EnemyCarrier as usize], now)
    }

    pub fn note(&mut self, now: Millis, callout: &Callout) {
        self.times.rotate_right(1);
        self.times[0] = Some(now);
        self.latest[callout.kind as usize] = Some(now);
        self.carrier_place = callout.carrier_place.or(self.carrier_place);
    }
}
