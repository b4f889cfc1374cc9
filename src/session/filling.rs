//! Advice on whom to add or remove, so that a server stays full and people always find room.

use crate::frame::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occupant {
    #[default]
    Person,
    /// A bot that filling added, and may remove.
    Filler,
    /// Any other bot.
    Guest,
}

/// One taken slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub player: PlayerId,
    pub occupant: Occupant,
    /// `None` for a spectator, or someone who is still connecting.
    pub team: Option<u32>,
    pub score: i32,
    pub carrying: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filling {
    /// Players, people and bots together.
    pub wanted: u32,
    /// Clients that the server can hold, spectators too.
    pub slots: u32,
    pub teams: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// To this team.
    Add(u32),
    Remove(PlayerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    /// One at a time: make it, and ask again.
    pub change: Option<Change>,
    /// The players that it is aiming for, after evening the teams and keeping a slot free.
    pub target: u32,
}

impl Filling {
    pub fn advise(&self, seats: &[Seat]) -> Advice {
        let count = |fits: &dyn Fn(&Seat) -> bool| seats.iter().filter(|seat| fits(seat)).count() as u32;
        let sides: &[u32] = if self.teams { &[1, 2] } else { &[0] };
        let plays_for = |seat: &Seat, side: u32| seat.team.is_some_and(|team| !self.teams || team == side);
        let is_filler = |seat: &Seat| seat.occupant == Occupant::Filler;
        let is_idle = |seat: &Seat| !sides.iter().any(|side| plays_for(seat, *side));
        let fixed = |side: u32| count(&|seat| plays_for(seat, side) && !is_filler(seat));
        let size = |side: u32| count(&|seat| plays_for(seat, side));

        // Each side matches the one with the most people, as far as the slots allow.
        let room = self.slots.saturating_sub(1 + count(&|seat| is_idle(seat) && !is_filler(seat)));
        let most_fixed = if self.wanted > 0 { sides.iter().map(|side| fixed(*side)).max().unwrap_or(0) } else { 0 };
        let total = |each: u32| sides.iter().map(|side| each.max(fixed(*side))).sum::<u32>();
        let ideal = self.wanted.div_ceil(sides.len() as u32).max(most_fixed);
        let each = (0..=ideal.min(room)).rev().find(|each| total(*each) <= room).unwrap_or(0);

        let goes_first = |seat: &&Seat| (seat.carrying, seat.score, std::cmp::Reverse(seat.player));
        let is_spare = |seat: &&Seat| {
            is_filler(seat) && (is_idle(seat) || sides.iter().any(|side| plays_for(seat, *side) && size(*side) > each))
        };
        let crowded = seats.len() as u32 >= self.slots;
        let spare = seats.iter().filter(is_spare).min_by_key(goes_first);
        // A carrier plays on until its run is over, unless its slot is needed.
        let leaving = spare.filter(|seat| crowded || !seat.carrying || self.wanted == 0);
        let short = sides.iter().copied().filter(|side| size(*side) < each).min_by_key(|side| size(*side));
        let joining = short.filter(|_| seats.len() as u32 + 1 < self.slots);
        Advice {
            change: leaving.map(|seat| Change::Remove(seat.player)).or(joining.map(Change::Add)),
            target: total(each),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes advice until there is none, and gives the fillers on no team, red and blue.
    fn settle(filling: Filling, seats: &mut Vec<Seat>) -> [usize; 3] {
        for _ in 0..100 {
            match filling.advise(seats).change {
                Some(Change::Remove(player)) => seats.retain(|seat| seat.player != player),
                Some(Change::Add(team)) => seats.push(seat(seats, Occupant::Filler, Some(team))),
                None => {
                    return [0, 1, 2].map(|team| {
                        seats.iter().filter(|seat| seat.occupant == Occupant::Filler && seat.team == Some(team)).count()
                    });
                }
            }
        }
        panic!("it never settles: {seats:?}");
    }

    fn seat(seats: &[Seat], occupant: Occupant, team: Option<u32>) -> Seat {
        Seat {
            player: (0..).find(|id| seats.iter().all(|seat| seat.player != *id)).unwrap(),
            occupant,
            team,
            ..Seat::default()
        }
    }

    fn people(teams: &[Option<u32>]) -> Vec<Seat> {
        (0..).zip(teams).map(|(player, team)| Seat { player, team: *team, ..Seat::default() }).collect()
    }

    const FREE: Filling = Filling { wanted: 8, slots: 16, teams: false };
    const TEAMS: Filling = Filling { teams: true, ..FREE };

    #[test]
    fn people_who_play_take_bots_places_and_spectators_do_not() {
        assert_eq!(settle(FREE, &mut people(&[Some(0), Some(0), Some(0), None])), [5, 0, 0]);
        assert_eq!(settle(FREE, &mut people(&[Some(0); 10])), [0; 3]);
    }

    #[test]
    fn teams_stay_even_wherever_the_people_go() {
        let mut seats = people(&[Some(1), Some(1), Some(2)]);
        assert_eq!(settle(TEAMS, &mut seats), [0, 2, 3]);
        seats[2].team = Some(1);
        assert_eq!(settle(TEAMS, &mut seats), [0, 1, 4]);
        assert_eq!(settle(TEAMS, &mut people(&[Some(1); 6])), [0, 0, 6]);
        assert_eq!(settle(Filling { wanted: 5, ..TEAMS }, &mut Vec::new()), [0, 3, 3]);
        assert_eq!(settle(Filling { wanted: 0, ..TEAMS }, &mut seats), [0; 3]);
    }

    #[test]
    fn a_slot_is_always_left_free() {
        for (filling, fillers) in [(FREE, [5, 0, 0]), (TEAMS, [0, 2, 2])] {
            let (filling, mut seats) = (Filling { slots: 8, ..filling }, Vec::new());
            settle(filling, &mut seats);
            for _ in 0..2 {
                seats.push(seat(&seats, Occupant::Person, None));
                settle(filling, &mut seats);
                assert!(seats.len() < 8);
            }
            assert_eq!(settle(filling, &mut seats), fillers);
        }
    }

    #[test]
    fn a_carrier_is_the_last_to_go_and_a_guest_never_does() {
        let mut seats = vec![Seat { occupant: Occupant::Guest, team: Some(2), ..Seat::default() }];
        settle(TEAMS, &mut seats);
        let carrier = seats.iter_mut().find(|seat| seat.team == Some(1)).unwrap();
        (carrier.carrying, carrier.score) = (true, -5);
        assert_eq!(settle(Filling { wanted: 2, ..TEAMS }, &mut seats), [0, 1, 0]);
        assert!(seats.iter().any(|seat| seat.carrying) && seats[0].occupant == Occupant::Guest);
    }
}
