//! Ringer: bots for arena shooters.
//!
//! Load a level, make a session on it and add bots. Then, every frame:
//!
//! ```text
//!     ringer_session_submit(session, &snapshot);   the game as it is now
//!     ringer_session_step(session);                every bot thinks
//!     ringer_session_get_commands(session, ...);   what each one presses; run it as you would a person's
//! ```
//!
//! The library never calls you, keeps no globals, starts threads only if you ask for `workers` or a loader, and opens
//! only the recordings and the cache folder that you name. The same level, rules, seed and calls give the same commands,
//! bit for bit. These conventions hold for every call:
//!
//! STATUS     A call that fails returns why and changes nothing. Its message is kept by the object that it was made
//!            on (`ringer_session_get_error` and the like). Calls with no such object take a `RingerError`, or null.
//!
//! POINTERS   A pointer must be valid for the call, and may be null only where its comment says so. Whatever you pass
//!            in, strings included, is copied before the call returns. Strings are UTF-8 and NUL-terminated.
//!
//! OBJECTS    What `_create` gives you is yours until `_destroy`, which accepts null. Destroy them in any order: a
//!            session keeps what it needs of its level and rules. Things inside a session are named by handles. Zero
//!            is never a handle, and one whose thing is gone gives `RINGER_STATUS_STALE_HANDLE` for ever. So does one
//!            from another session: handles start at random, and are all that differs from one run to the next.
//!
//! THREADS    Any number of threads may use a level or a checkpoint at once. Every other object takes one caller at
//!            a time, from any thread; a second gets `RINGER_STATUS_BUSY`. Separate sessions run side by side.
//!            Nobody may start a call on an object that is being destroyed. Your thread's floating-point settings
//!            make no difference, and are left as they were.
//!
//! STRUCTS    One that starts with `size` may gain fields at its end. Before you pass it in, have it filled, by its
//!            `_init` or its getter, with `sizeof` as the size. Then programs and libraries of any age work
//!            together: fields that you lack keep their defaults, and fields that the library lacks are ignored on
//!            the way in and zeroed on the way out. Leave `reserved` as it is filled.
//!
//! ARRAYS     In: a pointer, a count and a stride, which is the bytes from one element to the next, so elements may
//!            lie inside structs of your own; 0 if they lie end to end. The pointer may be null if the count is 0.
//!            Out: a pointer, a capacity, a stride, which must be the element's `sizeof`, and where to put the count.
//!            If they do not fit, only the count is written, with `RINGER_STATUS_TOO_SMALL`. Null with a capacity of
//!            0 just asks for the count. Elements that never grow have no stride.
//!            In a snapshot that the library has filled, walk each list by its stride, not by indexing.
//!
//! UNITS      Lengths are in your units and along your axes (see `RingerSpace`), speeds in those units a second,
//!            angles in degrees. Times are milliseconds where the name ends in `_ms`. NaN and infinity are refused.
//!
//! VERSIONS   A program that was built with this header works with every later library. A family of constants may gain
//!            members, so allow for a status, kind or bit that you do not know. How the bots play may change.

#![allow(unsafe_code)]
// One contract covers every function: the conventions above.
#![allow(clippy::missing_safety_doc)]

#[cfg(test)]
mod abi_tests;
mod boundary;

mod basics;
mod bytecode;
mod frames;
mod game_rules;
mod levels;
mod pathfinding;
mod physics;
mod replays;
mod sessions;

// The header's chapters, in its order. Each `pub mod` of a chapter is one section, and is named from here, as in
// `ffi::session`. The blank lines keep rustfmt from sorting them.
pub use basics::*;

pub use game_rules::*;

pub use frames::*;

pub use levels::*;

pub use sessions::*;

pub use replays::*;

pub use pathfinding::*;

pub use physics::*;

pub use bytecode::*;
