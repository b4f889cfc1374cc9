//! Declares a table of the tuning once, and derives its struct, its defaults and its list of keys from that.

/// One number of a [`Tuning`](super::Tuning).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TuningKey {
    /// Its table in a file, such as `dodging` or `limits.sight`.
    pub table: &'static str,
    pub name: &'static str,
    pub unit: &'static str,
    pub min: f32,
    pub max: f32,
    /// It takes only whole numbers.
    pub whole: bool,
    /// What it does, and why it is there.
    pub reason: &'static str,
}

impl TuningKey {
    /// As [`Tuning::get`](super::Tuning::get) takes it, such as `limits.sight.detail_range`.
    pub fn path(&self) -> String {
        format!("{}.{}", self.table, self.name)
    }

    /// Whether it is a limit of a person's senses or hands, which an optimiser must leave alone to keep play fair.
    pub fn is_human_limit(&self) -> bool {
        self.table.starts_with("limits.")
    }
}

/// A field of any of the numeric types. Every range is small enough for an `f32` to hold its whole numbers exactly.
pub(super) trait Number {
    fn get(&self) -> f32;
    fn set(&mut self, value: f32);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn get(&self) -> f32 {
                *self as f32
            }

            fn set(&mut self, value: f32) {
                *self = value as $type;
            }
        }
    )*};
}
numbers!(f32, i64, usize, u8);

pub(super) struct UnitName {
    pub words: &'static str,
    pub whole: bool,
}

/// Each unit is both the type of its fields and, under the same name, a constant that describes it.
pub(super) mod unit {
    macro_rules! units {
        ($($name:ident: $type:ty = $words:literal;)*) => {$(
            pub type $name = $type;
            #[expect(non_upper_case_globals)]
            pub(in crate::brain::tuning) const $name: super::UnitName =
                super::UnitName { words: $words, whole: 0.5 as $type == 0 as $type };
        )*};
    }

    units! {
        Ms: i64 = "ms";
        MeanMs: f32 = "ms";
        Seconds: f32 = "seconds";
        PerSecond: f32 = "a second";
        Units: f32 = "units";
        UnitsPerSecond: f32 = "units a second";
        Widths: f32 = "player widths";
        Steps: f32 = "step heights";
        Cells: u8 = "cells of the ground";
        RunSpeeds: f32 = "times the running speed";
        Degrees: f32 = "degrees";
        DegreesPerSecond: f32 = "degrees a second";
        Cosine: f32 = "cosine";
        Sine: f32 = "sine";
        Share: f32 = "share";
        Factor: f32 = "factor";
        Count: usize = "count";
        Weight: f32 = "weight";
        Damage: f32 = "damage";
        Points: f32 = "points of score";
        PointsPerSecond: f32 = "points of score a second";
        SkillLevels: f32 = "skill levels";
    }
}

/// Each line is `name: Unit = default, min..=max;` under a comment that gives its reason.
macro_rules! table {
    ($(#[doc = $about:literal])+ $table:literal, $type:ident {
        $($(#[doc = $reason:literal])+ $name:ident: $unit:ident = $default:literal, $min:literal..=$max:literal;)+
    }) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $type {
            $($(#[doc = $reason])+ pub $name: super::schema::unit::$unit,)+
        }

        impl $type {
            pub(super) const DEFAULT: Self = Self { $($name: $default,)+ };
            pub(super) const ABOUT: &str = concat!($($about),+).trim_ascii();
            pub(super) const KEYS: &[super::schema::TuningKey] = &[$(super::schema::TuningKey {
                table: $table,
                name: stringify!($name),
                unit: super::schema::unit::$unit.words,
                min: $min as f32,
                max: $max as f32,
                whole: super::schema::unit::$unit.whole,
                reason: concat!($($reason),+).trim_ascii(),
            },)+];

            pub(super) fn fields(&mut self) -> [&mut dyn super::schema::Number; Self::KEYS.len()] {
                [$(&mut self.$name,)+]
            }
        }
    };
}
pub(super) use table;
