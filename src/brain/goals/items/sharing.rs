//! Leaving items to the team-mates who need them more.

use arrayvec::ArrayVec;

use crate::brain::goals::situation::Situation;
use crate::brain::team::Teammate;
use crate::rules::ItemEffect;

const MAX_NEARBY: usize = 8;

pub struct NearbyTeammates(ArrayVec<Teammate, MAX_NEARBY>);

impl NearbyTeammates {
    pub fn of(Situation { ctx, beliefs, .. }: &Situation) -> Self {
        let own = &beliefs.own;
        let mates = beliefs.channel(ctx).mates.iter();
        Self(
            mates
                .filter(|mate| {
                    mate.id != own.id
                        && mate.alive
                        && mate.position.distance(own.body.origin) < ctx.tuning.items.teammate_range
                })
                .take(MAX_NEARBY)
                .copied()
                .collect(),
        )
    }

    /// Whether another bot has claimed the item and gains more from it, or a person beside it has less of what it gives.
    pub fn have_priority(&self, Situation { ctx, beliefs, .. }: &Situation, spot: usize, utility: f32) -> bool {
        let own = &beliefs.own;
        let position = ctx.site(spot).position;
        self.0.iter().any(|mate| match mate.report {
            Some(report) => report
                .claim
                .is_some_and(|(claimed, rate)| claimed == spot && rate > ctx.tuning.items.claim_margin * utility),
            None if mate.position.distance(position) > ctx.tuning.items.person_range => false,
            None => match ctx.rules().item(ctx.knowledge.spots[spot].kind).map(|item| item.effect) {
                Some(ItemEffect::Health { limit, .. }) => mate.health < limit && mate.health <= own.health,
                Some(ItemEffect::Armor { limit, .. }) => mate.armor < limit && mate.armor <= own.armor,
                Some(ItemEffect::Powerup { .. } | ItemEffect::Rune { .. }) => true,
                _ => false,
            },
        })
    }
}
