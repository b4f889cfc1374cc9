//! Which teams are hostile, neutral or friendly to each other.

use super::ModeRules;
use super::section::{Section, TomlResult};

/// Teams are numbered below this.
pub const MAX_TEAMS: u32 = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Relation {
    #[default]
    Hostile,
    /// Neither fought nor counted on, and never fired through or splashed.
    Neutral,
    /// Treated as a team-mate in a fight.
    Friendly,
}

/// A relation for each pair of teams, which holds both ways. Each is hostile until it is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Factions {
    /// The pairs that are not hostile, in order, each with its lower team first.
    pairs: Vec<([u32; 2], Relation)>,
}

impl Factions {
    /// Whether all teams are hostile to each other.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    fn find(&self, one: u32, other: u32) -> ([u32; 2], Result<usize, usize>) {
        let pair = [one.min(other), one.max(other)];
        (pair, self.pairs.binary_search_by_key(&pair, |(pair, _)| *pair))
    }

    /// Between players of two teams. Those of one team are friendly in a mode with teams, and hostile in any other.
    #[inline]
    pub fn relation(&self, mode: &ModeRules, one: u32, other: u32) -> Relation {
        if one == other && mode.teams {
            return Relation::Friendly;
        }
        self.find(one, other).1.map_or(Relation::Hostile, |at| self.pairs[at].1)
    }

    /// Whether two different teams are neutral or friendly.
    pub(crate) fn are_at_peace(&self, one: u32, other: u32) -> bool {
        self.find(one, other).1.is_ok()
    }

    /// Sets how `team` stands to `other`, or with `None` to every other team.
    pub fn set(&mut self, team: u32, other: Option<u32>, relation: Relation) -> Result<(), String> {
        if let Some(beyond) = other.into_iter().chain([team]).find(|team| *team >= MAX_TEAMS) {
            return Err(format!("there is no team {beyond}: teams are numbered below {MAX_TEAMS}"));
        }
        if other == Some(team) {
            return Err(format!("team {team} has no relation to itself: the mode's teams key decides that"));
        }
        for other in other.map_or(0..MAX_TEAMS, |other| other..other + 1).filter(|other| *other != team) {
            match (self.find(team, other), relation) {
                ((_, Ok(at)), Relation::Hostile) => drop(self.pairs.remove(at)),
                ((_, Ok(at)), _) => self.pairs[at].1 = relation,
                ((_, Err(_)), Relation::Hostile) => {}
                ((pair, Err(at)), _) => self.pairs.insert(at, (pair, relation)),
            }
        }
        Ok(())
    }

    /// For a table that was deserialised.
    pub(crate) fn check(&self) -> Result<(), String> {
        let is_sound = self.pairs.is_sorted_by(|a, b| a.0 < b.0)
            && self.pairs.iter().all(|([low, high], _)| low < high && *high < MAX_TEAMS);
        if is_sound { Ok(()) } else { Err("the table of factions is out of order, or has an impossible team".into()) }
    }

    /// Reads one `[[faction]]` of a rules file: how a team stands to all others, and then to those that it lists.
    pub(super) fn read(&mut self, section: &mut Section) -> TomlResult {
        const NAMES: [(&str, Relation); 3] =
            [("hostile", Relation::Hostile), ("neutral", Relation::Neutral), ("friendly", Relation::Friendly)];
        section.require(&["team"])?;
        let team = section.index("team", MAX_TEAMS as usize)?.unwrap_or_default() as u32;
        if let Some(relation) = section.choice("others", &NAMES)? {
            self.set(team, None, relation).map_err(|why| section.fault("others", why))?;
        }
        let mut listed = [false; MAX_TEAMS as usize];
        for (key, relation) in NAMES {
            for other in section.indices(key, MAX_TEAMS as usize)? {
                if std::mem::replace(&mut listed[other], true) {
                    return Err(section.fault(key, format_args!("has {other}, which is listed already")));
                }
                let set = self.set(team, Some(other as u32), relation);
                set.map_err(|why| section.fault(key, format_args!("has {other}, but {why}")))?;
            }
        }
        Ok(())
    }
}
