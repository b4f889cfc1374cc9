//! Range checks whose failures name the field.

use crate::ffi::player::{RINGER_MAX_TEAMS, RINGER_NONE};
use crate::ffi::status::{CallResult, Failure};
use crate::frame::PlayerId;
use crate::math::Millis;
use crate::rules::fields::{MAX_AMOUNT, MAX_WAIT_MS};
use crate::rules::{ItemKind, MAX_WEAPONS, WeaponId};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Returns `value` if it is in `range`. NaN never is.
#[inline]
pub fn within<T: PartialOrd + Display + Copy>(name: &str, value: T, range: RangeInclusive<T>) -> CallResult<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(outside(name, value, range))
}

#[cold]
fn outside<T: Display>(name: &str, value: T, range: RangeInclusive<T>) -> Failure {
    Failure::invalid(format_args!("{name} is {value}, and must be from {} to {}", range.start(), range.end()))
}

#[inline]
pub fn finite(name: &str, value: f32) -> CallResult<f32> {
    if value.is_finite() { Ok(value) } else { Err(Failure::invalid(format_args!("{name} is {value}"))) }
}

pub fn amount(name: &str, value: i32) -> CallResult<i32> {
    within(name, value, 0..=MAX_AMOUNT)
}

pub fn points(name: &str, value: f32) -> CallResult<f32> {
    within(name, value, 0.0..=MAX_AMOUNT as f32)
}

pub fn duration(name: &str, value: u32) -> CallResult<Millis> {
    within(name, value, 0..=MAX_WAIT_MS).map(Millis::from)
}

/// A C boolean, which must be 0 or 1.
pub fn boolean(name: &str, value: u32) -> CallResult<bool> {
    Ok(within(name, value, 0..=1)? == 1)
}

pub fn flags<F: bitflags::Flags<Bits = u32>>(name: &str, bits: u32) -> CallResult<F> {
    F::from_bits(bits).ok_or_else(|| Failure::invalid(format_args!("{name} has unknown bits: {bits:#x}")))
}

pub fn unknown(name: &str, value: u32, family: &str) -> Failure {
    Failure::invalid(format_args!("{name} is {value}, which is none of {family}"))
}

pub fn weapon(name: &str, value: u32) -> CallResult<WeaponId> {
    Ok(within(name, value, 0..=MAX_WEAPONS as u32 - 1)? as WeaponId)
}

pub fn item(name: &str, value: u32) -> CallResult<ItemKind> {
    Ok(within(name, value, 0..=ItemKind::MAX.into())? as ItemKind)
}

pub fn player(name: &str, value: u32) -> CallResult<PlayerId> {
    Ok(within(name, value, 0..=PlayerId::MAX.into())? as PlayerId)
}

/// For a field where `RINGER_NONE` is allowed too.
#[inline]
pub fn optional<T>(name: &str, value: u32, check: fn(&str, u32) -> CallResult<T>) -> CallResult<Option<T>> {
    (value != RINGER_NONE).then(|| check(name, value)).transpose()
}

pub fn team(value: u32) -> CallResult<u32> {
    within("team", value, 0..=RINGER_MAX_TEAMS - 1)
}

/// A time on the host's clock, small enough that adding and subtracting such times cannot overflow.
pub fn time(name: &str, value: Millis) -> CallResult<Millis> {
    within(name, value, -(1 << 52)..=1 << 52)
}
