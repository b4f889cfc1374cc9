use arrayvec::ArrayString;

use super::PlayerId;
use crate::math::{Millis, Vec3};
use crate::rules::ItemKind;

/// An order to a bot. Fighting and staying alive come first, and the bot then resumes the order if it is still live.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Order {
    pub kind: OrderKind,
    /// Where a place is needed and none is given, it is where the bot stands.
    pub place: Option<Vec3>,
    /// The other end of a patrol.
    pub other_place: Option<Vec3>,
    pub player: Option<PlayerId>,
    pub item: Option<ItemKind>,
    /// `None` for the kind's [usual duration](OrderKind::usual_duration_ms).
    pub duration_ms: Option<Millis>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum OrderKind {
    /// Keep near `place` until an enemy shows there.
    Guard,
    /// Stand at `place`.
    Camp,
    /// Keep close behind `player`.
    Follow,
    /// Keep near `player`, or without one near whoever carries the side's objective.
    Escort,
    GoTo,
    /// To and fro between `place` and `other_place`.
    Patrol,
    /// Fetch an `item`, the one nearest to `place` if that is given.
    GetItem,
    /// Hunt `player`.
    Attack,
    /// Play the side's attacking objectives.
    TakeFlag,
    /// Go after whoever carries the other side's objective, and recover what was dropped.
    ReturnFlag,
    DefendBase,
    /// Play as it likes, without a role.
    #[default]
    Roam,
    /// Say what it is doing. Its present order stands.
    Report,
    /// Drop its present order.
    Stop,
}

impl OrderKind {
    pub fn usual_duration_ms(self) -> Millis {
        let minutes = match self {
            Self::GoTo | Self::GetItem => 1,
            Self::Guard | Self::Attack | Self::ReturnFlag => 3,
            Self::Camp | Self::Follow | Self::Escort | Self::Patrol | Self::Roam => 5,
            Self::TakeFlag | Self::DefendBase => 10,
            Self::Report | Self::Stop => 0,
        };
        minutes * 60_000
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum OrderState {
    Underway,
    /// Broken off for a fight, or by death.
    Interrupted,
    Completed,
    Expired,
    EnemyShowed,
    Cancelled,
    /// There is no way there, or no such item or objective.
    Impossible,
    /// The player that it names has left the game.
    PlayerGone,
}

impl OrderState {
    pub fn is_live(self) -> bool {
        matches!(self, Self::Underway | Self::Interrupted)
    }
}

/// A bot's latest order.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct OrderStatus {
    pub order: Order,
    pub state: OrderState,
    pub expires_at: Millis,
}

/// Whom an order is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Audience {
    Player(PlayerId),
    /// All the bots of a team.
    Everyone(u32),
    /// The one of a team's bots that suits the order best.
    Best(u32),
}

/// A line of chat that a bot wants to send.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Remark {
    pub speaker: PlayerId,
    pub team_only: bool,
    pub text: ArrayString<127>,
}
