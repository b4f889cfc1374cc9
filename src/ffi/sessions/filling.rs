//! Keeping a server full
//!
//! Filling is topping a server up with bots. Describe who is connected, and the library advises one bot to add or
//! remove. Spectators do not count, teams stay even, a slot is kept free for a person, a bot that is out of the round
//! is the first to go, and one that carries an objective the last. It needs no session.

use crate::ffi::boundary::marshal::{self, StructOut, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::player::RINGER_NONE;
use crate::ffi::status::{CallResult, RingerError, RingerStatus};
use crate::lobby::{Client, FillChange, Filling, Occupant};
use crate::session::MAX_PLAYERS;

/// A person.
pub const RINGER_OCCUPANT_PERSON: u32 = 0;
/// A bot that was added on advice, and may be removed on advice.
pub const RINGER_OCCUPANT_FILLER: u32 = 1;
/// Any other bot: it counts as a player, and stays.
pub const RINGER_OCCUPANT_GUEST: u32 = 2;

/// One occupied client slot.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerSeat {
    pub size: u32,
    /// The player's id.
    pub player: u32,
    /// One of `RINGER_OCCUPANT_*`.
    pub occupant: u32,
    /// One of `RINGER_TEAM_*`, or `RINGER_NONE` for a spectator and for someone who is still connecting. To make
    /// room for a person whom `most_players` keeps waiting, give the team that they want.
    pub team: u32,
    /// Among otherwise equal filler bots, the one with the lowest score is removed first.
    pub score: i32,
    /// 1 if it carries an objective.
    pub carrying: u32,
    /// 1 if it is on a team but out of play, as until the next round. While a person is, bots in play stay unless
    /// their slots or places are needed.
    pub out: u32,
}

/// A server, and how full it should be.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerFilling {
    pub size: u32,
    /// Players, people and bots together, up to 4,096. In a team game it is rounded up to an even number.
    pub wanted: u32,
    /// Clients that the server can hold, spectators too, up to 4,096.
    pub slots: u32,
    /// 1 in a game of red against blue.
    pub teams: u32,
    /// Everyone who is connected.
    pub seats: *const RingerSeat,
    pub seat_count: u32,
    pub seat_stride: u32,
    /// The most that the game lets play at once, such as 2 in a duel, up to 4,096; 0 for no limit.
    pub most_players: u32,
    /// Reserved for a later release.
    pub reserved: u32,
}

/// At most one change. Make it, and ask again.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerAdvice {
    pub size: u32,
    /// The team to add a bot to, or `RINGER_NONE`.
    pub add_to_team: u32,
    /// The filler to remove, or `RINGER_NONE`.
    pub remove_player: u32,
    /// The players that it is aiming for, after evening the teams, keeping a slot free and `most_players`.
    pub target: u32,
}
growable!(RingerSeat, RingerFilling, RingerAdvice);

impl RingerSeat {
    fn checked(&self) -> CallResult<Client> {
        let occupant = match self.occupant {
            RINGER_OCCUPANT_PERSON => Occupant::Person,
            RINGER_OCCUPANT_FILLER => Occupant::Filler,
            RINGER_OCCUPANT_GUEST => Occupant::Guest,
            unknown => return Err(check::unknown("occupant", unknown, "RINGER_OCCUPANT_*")),
        };
        let player = check::player("player", self.player)?;
        let team = check::optional("team", self.team, |_, team| check::team(team))?;
        let carrying = check::boolean("carrying", self.carrying)?;
        Ok(Client { player, occupant, team, score: self.score, carrying, out: check::boolean("out", self.out)? })
    }
}

/// Fills in a person in slot 0, on no team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_seat_init(seat: *mut RingerSeat, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(seat, size) }
}

/// Fills in an empty server that wants nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_filling_init(filling: *mut RingerFilling, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(filling, size) }
}

/// Says what to change next. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_filling_advise(
    filling: *const RingerFilling,
    advice: *mut RingerAdvice,
    size: u32,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let given = marshal::read("filling", filling)?;
            let advice = StructOut::new("advice", advice, size)?;
            let amount = |name, value| check::within(name, value, 0..=MAX_PLAYERS as u32);
            let wanted = amount("wanted", given.wanted)?;
            let slots = amount("slots", given.slots)?;
            let mut seats = Vec::with_capacity(amount("seat_count", given.seat_count)? as usize);
            marshal::read_each("seats", (given.seats, given.seat_count, given.seat_stride), |seat| {
                seat.checked().map(|seat| seats.push(seat))
            })?;
            let teams = check::boolean("teams", given.teams)?;
            let most_players = amount("most_players", given.most_players)?;
            let advised = Filling { wanted, slots, teams, most_players }.advise(&seats);
            let (add_to_team, remove_player) = match advised.change {
                Some(FillChange::Add(team)) => (team, RINGER_NONE),
                Some(FillChange::Remove(player)) => (RINGER_NONE, player.into()),
                None => (RINGER_NONE, RINGER_NONE),
            };
            advice.put(&RingerAdvice { size: 0, add_to_team, remove_player, target: advised.target });
            Ok(())
        })
    }
}
