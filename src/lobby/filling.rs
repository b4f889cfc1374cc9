//! Advice on whom to add or remove, so that a server stays full and people always find room.

use std::cmp::Reverse;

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
pub struct Client {
    pub player: PlayerId,
    pub occupant: Occupant,
    /// `None` for a spectator, or someone who is still connecting. A person who waits for a place has the team that
    /// they want.
    pub team: Option<u32>,
    pub score: i32,
    pub carrying: bool,
    /// On a team, but out of play: until the next round, or while the level loads.
    pub out: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filling {
    /// Players, people and bots together.
    pub wanted: u32,
    /// Clients that the server can hold, spectators too.
    pub slots: u32,
    pub teams: bool,
    /// The most that the game lets play at once, such as two in a duel; 0 for no limit.
    pub most_players: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillChange {
    /// To this team.
    Add(u32),
    Remove(PlayerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    /// One at a time: make it, and ask again.
    pub change: Option<FillChange>,
    /// The players that it is aiming for, after evening the teams, keeping a slot free and the game's limit.
    pub target: u32,
}

impl Filling {
    pub fn advise(&self, clients: &[Client]) -> Advice {
        let count = |fits: &dyn Fn(&Client) -> bool| clients.iter().filter(|client| fits(client)).count() as u32;
        let sides: &[u32] = if self.teams { &[1, 2] } else { &[0] };
        let plays_for = |client: &Client, side: u32| client.team.is_some_and(|team| !self.teams || team == side);
        let is_filler = |client: &Client| client.occupant == Occupant::Filler;
        let is_idle = |client: &Client| !sides.iter().any(|side| plays_for(client, *side));
        let fixed = |side: u32| count(&|client| plays_for(client, side) && !is_filler(client));
        let size = |side: u32| count(&|client| plays_for(client, side));

        // Each side matches the one with the most people, as far as the slots and the game allow.
        let places = if self.most_players > 0 { self.most_players } else { u32::MAX };
        let room = self.slots.saturating_sub(1 + count(&|client| is_idle(client) && !is_filler(client))).min(places);
        let most_fixed = if self.wanted > 0 { sides.iter().map(|side| fixed(*side)).max().unwrap_or(0) } else { 0 };
        let total = |each: u32| sides.iter().map(|side| each.max(fixed(*side))).sum::<u32>();
        let ideal = self.wanted.div_ceil(sides.len() as u32).max(most_fixed);
        let each = (0..=ideal.min(room)).rev().find(|each| total(*each) <= room).unwrap_or(0);

        let goes_first = |client: &&Client| (client.carrying, !client.out, client.score, Reverse(client.player));
        let is_spare = |client: &&Client| {
            is_filler(client)
                && (is_idle(client) || sides.iter().any(|side| plays_for(client, *side) && size(*side) > each))
        };
        let players = count(&|client| !is_idle(client));
        let crowded = clients.len() as u32 >= self.slots || players > places;
        let spare = clients.iter().filter(is_spare).min_by_key(goes_first);
        // Unless its slot or place is needed, a carrier finishes its run, and nobody leaves a round for a person who
        // cannot join it.
        let is_person_out = count(&|client| client.occupant == Occupant::Person && client.out && !is_idle(client)) > 0;
        let plays_on = |client: &Client| client.carrying || (is_person_out && !client.out && !is_idle(client));
        let leaving = spare.filter(|client| crowded || !plays_on(client) || self.wanted == 0);
        let short = sides.iter().copied().filter(|side| size(*side) < each).min_by_key(|side| size(*side));
        let joining = short.filter(|_| clients.len() as u32 + 1 < self.slots && players < places);
        Advice {
            change: leaving.map(|client| FillChange::Remove(client.player)).or(joining.map(FillChange::Add)),
            target: total(each),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes advice until there is none, and gives the fillers on no team, red and blue.
    fn settle(filling: Filling, clients: &mut Vec<Client>) -> [usize; 3] {
        for _ in 0..100 {
            match filling.advise(clients).change {
                Some(FillChange::Remove(player)) => clients.retain(|client| client.player != player),
                Some(FillChange::Add(team)) => clients.push(client(clients, Occupant::Filler, Some(team))),
                None => {
                    return [0, 1, 2].map(|team| {
                        clients
                            .iter()
                            .filter(|client| client.occupant == Occupant::Filler && client.team == Some(team))
                            .count()
                    });
                }
            }
        }
        panic!("it never settles: {clients:?}");
    }

    fn client(clients: &[Client], occupant: Occupant, team: Option<u32>) -> Client {
        Client {
            player: (0..).find(|id| clients.iter().all(|client| client.player != *id)).unwrap(),
            occupant,
            team,
            ..Client::default()
        }
    }

    fn people(teams: &[Option<u32>]) -> Vec<Client> {
        (0..).zip(teams).map(|(player, team)| Client { player, team: *team, ..Client::default() }).collect()
    }

    const FREE: Filling = Filling { wanted: 8, slots: 16, teams: false, most_players: 0 };
    const TEAMS: Filling = Filling { teams: true, ..FREE };

    #[test]
    fn people_who_play_take_bots_places_and_spectators_do_not() {
        assert_eq!(settle(FREE, &mut people(&[Some(0), Some(0), Some(0), None])), [5, 0, 0]);
        assert_eq!(settle(FREE, &mut people(&[Some(0); 10])), [0; 3]);
    }

    #[test]
    fn teams_stay_even_wherever_the_people_go() {
        let mut clients = people(&[Some(1), Some(1), Some(2)]);
        assert_eq!(settle(TEAMS, &mut clients), [0, 2, 3]);
        clients[2].team = Some(1);
        assert_eq!(settle(TEAMS, &mut clients), [0, 1, 4]);
        assert_eq!(settle(TEAMS, &mut people(&[Some(1); 6])), [0, 0, 6]);
        assert_eq!(settle(Filling { wanted: 5, ..TEAMS }, &mut Vec::new()), [0, 3, 3]);
        assert_eq!(settle(Filling { wanted: 0, ..TEAMS }, &mut clients), [0; 3]);
    }

    #[test]
    fn a_slot_is_always_left_free() {
        for (filling, fillers) in [(FREE, [5, 0, 0]), (TEAMS, [0, 2, 2])] {
            let filling = Filling { slots: 8, ..filling };
            let mut clients = Vec::new();
            settle(filling, &mut clients);
            for _ in 0..2 {
                clients.push(client(&clients, Occupant::Person, None));
                settle(filling, &mut clients);
                assert!(clients.len() < 8);
            }
            assert_eq!(settle(filling, &mut clients), fillers);
        }
    }

    #[test]
    fn a_carrier_is_the_last_to_go_and_a_guest_never_does() {
        let mut clients = vec![Client { occupant: Occupant::Guest, team: Some(2), ..Client::default() }];
        settle(TEAMS, &mut clients);
        let carrier = clients.iter_mut().find(|client| client.team == Some(1)).unwrap();
        carrier.carrying = true;
        carrier.score = -5;
        assert_eq!(settle(Filling { wanted: 2, ..TEAMS }, &mut clients), [0, 1, 0]);
        assert!(clients.iter().any(|client| client.carrying) && clients[0].occupant == Occupant::Guest);
    }

    #[test]
    fn the_games_limit_is_kept_and_even_a_carrier_yields_to_it() {
        assert_eq!(settle(Filling { most_players: 4, ..FREE }, &mut people(&[Some(0), None])), [3, 0, 0]);
        let filling = Filling { most_players: 4, ..TEAMS };
        let mut clients = Vec::new();
        assert_eq!(settle(Filling { most_players: 5, ..TEAMS }, &mut clients), [0, 2, 2]);
        clients.iter_mut().for_each(|client| client.carrying = true);
        for fillers in [[0, 1, 2], [0, 0, 2], [0, 0, 1], [0, 0, 0]] {
            clients.push(client(&clients, Occupant::Person, Some(1)));
            assert_eq!(settle(filling, &mut clients), fillers);
        }
    }

    #[test]
    fn a_bot_that_is_out_goes_first_and_the_living_finish_a_round_that_a_person_cannot_join() {
        let mut clients = Vec::new();
        settle(FREE, &mut clients);
        clients.push(Client { out: true, ..client(&clients, Occupant::Person, Some(0)) });
        assert_eq!(FREE.advise(&clients).change, None);
        assert!(matches!(Filling { slots: 9, ..FREE }.advise(&clients).change, Some(FillChange::Remove(_))));
        clients[3] = Client { out: true, score: 9, ..clients[3] };
        assert_eq!(FREE.advise(&clients).change, Some(FillChange::Remove(3)));
    }
}
