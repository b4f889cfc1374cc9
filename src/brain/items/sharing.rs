//! Leaving items to the team-mates who need them more.

use arrayvec::ArrayVec;

use crate::brain::tactics::Situation;
use crate::brain::team::Mate;
use crate::rules::ItemEffect;

/// Mates within this many units of the bot are thought of, and those within this many of an item may want it.
const NEARBY: f32 = 1200.0;
const BESIDE_IT: f32 = 450.0;

pub struct Neighbours(ArrayVec<Mate, 8>);

impl Neighbours {
    pub fn of(Situation { atlas, beliefs, .. }: &Situation) -> Self {
        let (own, mates) = (&beliefs.own, beliefs.channel(atlas).mates.iter());
        Self(
            mates
                .filter(|mate| mate.id != own.id && mate.alive && mate.position.distance(own.body.origin) < NEARBY)
                .take(8)
                .copied()
                .collect(),
        )
    }

    /// Whether a bot has called for it with better cause, or a person beside it has less of what it gives.
    pub fn have_first_call(
        &self,
        Situation { atlas, beliefs, .. }: &Situation,
        spot: usize,
        score_per_second: f32,
    ) -> bool {
        let (own, position) = (&beliefs.own, atlas.site(spot).position);
        self.0.iter().any(|mate| match mate.report {
            Some(report) => {
                report.claim.is_some_and(|(claimed, rate)| claimed == spot && rate > 1.2 * score_per_second)
            }
            None if mate.position.distance(position) > BESIDE_IT => false,
            None => match atlas.rules().item(atlas.knowledge.spots[spot].kind).map(|item| item.effect) {
                Some(ItemEffect::Health { limit, .. }) => mate.health < limit && mate.health <= own.health,
                Some(ItemEffect::Armor { limit, .. }) => mate.armor < limit && mate.armor <= own.armor,
                Some(ItemEffect::Powerup { .. }) => true,
                _ => false,
            },
        })
    }
}
