//! All the tables together, and reaching a number by its name.

use super::anticipation::{ForesightTuning, PeekTuning, PreFireTuning, StealthTuning};
use super::combat::{GazeTuning, IdleHandTuning, LeadTuning, TriggerTuning};
use super::control::ControlTuning;
use super::crowd::CrowdTuning;
use super::goals::{
    AttackTuning, GoalTuning, ItemTuning, ItemWorthTuning, OddsTuning, PositionTuning, RoamingTuning, TargetTuning,
    WeaponTuning,
};
use super::lessons::{LessonTuning, MoverTuning, TroubleTuning};
use super::limits::{HandLimits, HearingLimits, ReactionLimits, SightLimits};
use super::memory::{
    AccuracyTuning, AttentionTuning, EnemyHealthTuning, HabitTuning, ItemTimerTuning, RangeTuning, SkillTuning,
    TrackingTuning,
};
use super::schema::{Number, TuningKey};
use super::steering::{
    AvoidanceTuning, DodgingTuning, GrappleTuning, LinkTuning, RecoveryTuning, StrafeJumpTuning, WalkingTuning,
};
use super::survival::SurvivalTuning;
use super::tactics::{AssaultTuning, CoverTuning, GunplayTuning, ReloadTuning, SmokeTuning};
use super::team::{CalloutTuning, ChatTuning, DutyTuning, OrderTuning, RoleTuning};
use super::teamwork::{PairTuning, RouteTuning, TeamworkTuning};
use super::tricks::{CircleJumpTuning, ShortcutTuning};

/// Why a tuning file or a value was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TuningError {
    #[error("the tuning has no key {0:.100}")]
    NoSuchKey(String),
    #[error("{0}")]
    Invalid(String),
}

macro_rules! tables {
    (limits { $($limit:ident: $limit_type:ident,)+ } $($table:ident: $type:ident,)+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct HumanLimits {
            $(pub $limit: $limit_type,)+
        }

        /// Every number that shapes a bot's behaviour. [`Tuning::keys`] lists them; each is always within its range.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Tuning {
            pub(crate) limits: HumanLimits,
            $(pub(crate) $table: $type,)+
        }

        impl Tuning {
            pub(crate) const DEFAULT: &Self =
                &Self { limits: HumanLimits { $($limit: $limit_type::DEFAULT,)+ }, $($table: $type::DEFAULT,)+ };

            /// What each table is about, and its keys.
            pub(super) const TABLES: &[(&str, &[TuningKey])] =
                &[$(($limit_type::ABOUT, $limit_type::KEYS),)+ $(($type::ABOUT, $type::KEYS),)+];

            /// In the order of [`Self::keys`].
            fn fields(&mut self) -> Vec<&mut dyn Number> {
                let mut fields = Vec::new();
                $(fields.extend(self.limits.$limit.fields());)+
                $(fields.extend(self.$table.fields());)+
                fields
            }
        }
    };
}

tables! {
    limits {
        sight: SightLimits,
        hearing: HearingLimits,
        reaction: ReactionLimits,
        hand: HandLimits,
    }
    skill: SkillTuning,
    attention: AttentionTuning,
    enemy_health: EnemyHealthTuning,
    habits: HabitTuning,
    tracking: TrackingTuning,
    foresight: ForesightTuning,
    item_timers: ItemTimerTuning,
    accuracy: AccuracyTuning,
    ranges: RangeTuning,
    goals: GoalTuning,
    target: TargetTuning,
    weapons: WeaponTuning,
    odds: OddsTuning,
    attack: AttackTuning,
    positions: PositionTuning,
    stealth: StealthTuning,
    cover: CoverTuning,
    assault: AssaultTuning,
    smoke: SmokeTuning,
    survival: SurvivalTuning,
    roaming: RoamingTuning,
    items: ItemTuning,
    item_worth: ItemWorthTuning,
    duty: DutyTuning,
    roles: RoleTuning,
    teamwork: TeamworkTuning,
    pairs: PairTuning,
    routes: RouteTuning,
    orders: OrderTuning,
    control: ControlTuning,
    chat: ChatTuning,
    callouts: CalloutTuning,
    gaze: GazeTuning,
    idle_hand: IdleHandTuning,
    lead: LeadTuning,
    trigger: TriggerTuning,
    pre_fire: PreFireTuning,
    gunplay: GunplayTuning,
    reloading: ReloadTuning,
    walking: WalkingTuning,
    recovery: RecoveryTuning,
    links: LinkTuning,
    movers: MoverTuning,
    lessons: LessonTuning,
    trouble: TroubleTuning,
    grapple: GrappleTuning,
    strafe_jumping: StrafeJumpTuning,
    circle_jumping: CircleJumpTuning,
    shortcuts: ShortcutTuning,
    dodging: DodgingTuning,
    peeking: PeekTuning,
    avoidance: AvoidanceTuning,
    crowd: CrowdTuning,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT.clone()
    }
}

impl Tuning {
    pub fn keys() -> impl Iterator<Item = &'static TuningKey> {
        Self::TABLES.iter().flat_map(|(_, keys)| *keys)
    }

    /// Every key with its value.
    pub fn values(&self) -> impl Iterator<Item = (&'static TuningKey, f32)> + use<> {
        let values: Vec<f32> = self.clone().fields().iter().map(|field| field.get()).collect();
        Self::keys().zip(values)
    }

    /// The paths and values that differ from the defaults.
    pub(crate) fn changes(&self) -> Vec<(String, f32)> {
        let pairs = self.values().zip(Self::DEFAULT.values());
        pairs.filter(|(own, default)| own.1 != default.1).map(|((key, value), _)| (key.path(), value)).collect()
    }

    /// Undoes [`Self::changes`]. A change that this build would refuse, from another's log, is passed over.
    pub(crate) fn with_changes(changes: &[(String, f32)]) -> Self {
        let mut tuning = Self::default();
        for (path, value) in changes {
            let _ = tuning.set(path, *value);
        }
        tuning
    }

    /// A key by its path, and its place among the keys.
    pub(super) fn find(path: &str) -> Option<(usize, &'static TuningKey)> {
        let (table, name) = path.rsplit_once('.')?;
        Self::keys().enumerate().find(|(_, key)| key.table == table && key.name == name)
    }

    fn find_or_refuse(path: &str) -> Result<(usize, &'static TuningKey), TuningError> {
        Self::find(path).ok_or_else(|| TuningError::NoSuchKey(path.into()))
    }

    /// `path` is a table and a name, such as `dodging.shortest_ms`.
    pub fn get(&self, path: &str) -> Result<f32, TuningError> {
        let (index, _) = Self::find_or_refuse(path)?;
        Ok(self.clone().fields()[index].get())
    }

    /// Refuses a value that is outside the key's range, or a fraction for a whole number.
    pub fn set(&mut self, path: &str, value: f32) -> Result<(), TuningError> {
        let (index, TuningKey { min, max, whole, .. }) = Self::find_or_refuse(path)?;
        if !(min..=max).contains(&&value) || (*whole && value.fract() != 0.0) {
            let kind = if *whole { "a whole number " } else { "" };
            return Err(TuningError::Invalid(format!("{path} must be {kind}from {min} to {max}, not {value}")));
        }
        self.fields()[index].set(value);
        Ok(())
    }
}
