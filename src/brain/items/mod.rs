//! Which item to go for: the start of the chain of up to three that gains the most score a second.

mod sharing;
mod worth;

use arrayvec::ArrayVec;

use self::sharing::Neighbours;
use self::worth::Appraiser;
use super::accuracy::RANGES;
use super::atlas::{Atlas, Knowledge};
use super::beliefs::{Beliefs, LONG_AGO};
use super::tactics::Situation;
use crate::math::{Millis, Rng, seconds};
use crate::nav::{Abilities, Place, Reach, Router};
use crate::rules::{ItemEffect, ItemKind};

/// Added to every trip, so that a trifle next door does not always beat a prize down the hall.
pub const OVERHEAD_SECONDS: f32 = 2.0;
/// The longest that a major item is waited for, in seconds.
const LONGEST_WAIT: f32 = 1.5;
/// The present goal is kept unless another is better by this factor.
const LOYALTY: f32 = 1.3;
const SHORTLIST: usize = 6;
/// Each later item of a chain counts for this share of the one before, and for this much less if it is of a kind that
/// the chain already has.
const LATER: f32 = 0.8;
const REPEATED: f32 = 0.3;
/// Items worth less than this do not fill a need, so more of the same are as good.
const TRIFLE: f32 = 0.12;
/// A spot is worth up to this much just for being somewhere that the bot has not seen for that long.
const CURIOSITY: (f32, Millis) = (0.04, 90_000);
/// An item that a stronger enemy is nearer to, or that a mate needs more, counts for this share.
const CONTESTED: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub spot: usize,
    pub score_per_second: f32,
    pub seconds: f32,
}

/// What bears on a choice besides the bot's needs.
#[derive(Clone, Copy)]
pub struct Outing {
    pub here: Place,
    pub abilities: Abilities,
    pub current: Option<usize>,
    /// Where an enemy is that had better be avoided.
    pub danger: Option<Place>,
    /// Where its duty takes it, so that only the way round counts.
    pub bound_for: Option<Place>,
}

#[derive(Clone, Copy)]
struct Candidate {
    spot: usize,
    kind: ItemKind,
    place: Place,
    worth: f32,
    travel: f32,
    /// The seconds that ending up there adds to the way to its duty, or saves.
    onward: f32,
    /// In seconds from now: when it appears, and the earliest arrival that is worth making.
    due: f32,
    earliest: f32,
}

#[derive(Clone, Debug)]
pub struct Shopper {
    /// By spot: not to be tried again before this time.
    shunned_until: Vec<Millis>,
    /// By kind.
    worths: Vec<f32>,
    /// The damage a second of the bot's best weapon in each band of range, as of the last appraisal.
    pub firepower: [f32; RANGES.len()],
    /// Seeds this trip's likes and dislikes, which vary its routes.
    mood: u64,
}

impl Shopper {
    pub fn new(knowledge: &Knowledge) -> Self {
        let (spots, kinds) = (knowledge.spots.len(), knowledge.rules.items.len());
        Self { shunned_until: vec![LONG_AGO; spots], worths: vec![0.0; kinds], firepower: Default::default(), mood: 0 }
    }

    pub fn shun(&mut self, spot: usize, until: Millis) {
        self.shunned_until[spot] = until;
    }

    pub fn change_mood(&mut self, rng: &mut Rng) {
        self.mood = rng.bits();
    }

    pub fn worth_of(&self, kind: ItemKind) -> f32 {
        self.worths[usize::from(kind)]
    }

    pub fn appraise(&mut self, situation: &Situation) {
        let appraiser = Appraiser::new(situation);
        self.firepower = appraiser.best;
        for (worth, item) in self.worths.iter_mut().zip(&situation.atlas.rules().items) {
            *worth = appraiser.worth(item);
        }
    }

    /// What a spot is worth to the bot, at the most.
    fn lure(&self, situation: &Situation, spot: usize, current: Option<usize>) -> f32 {
        let (atlas, belief) = (situation.atlas, &situation.beliefs.items[spot]);
        let worth = self.worth_of(atlas.knowledge.spots[spot].kind) / f32::from(1 + belief.letdowns);
        if worth <= 0.0 || atlas.now < self.shunned_until[spot] {
            return 0.0;
        }
        let stale = ((atlas.now - belief.checked_at) as f32 / CURIOSITY.1 as f32).min(1.0);
        let whim = 1.0 + situation.skill.misjudgement * Rng::new(self.mood, spot as u64).between(-1.0, 1.0);
        (worth + CURIOSITY.0 * stale) * whim * if current == Some(spot) { LOYALTY } else { 1.0 }
    }

    fn candidate(
        situation: &Situation,
        router: &mut Router,
        outing: &Outing,
        spot: usize,
        worth: f32,
    ) -> Option<Candidate> {
        let (atlas, navigation, site) = (situation.atlas, situation.atlas.navigation, situation.atlas.site(spot));
        let least_reach =
            if outing.abilities.contains(Abilities::ROCKET_JUMP) { Reach::RocketJump } else { Reach::Usual };
        let (place, catch) = navigation.approach(site)?;
        // A bot that starts somewhere with no way back to it may take what lies there.
        let stranded =
            || (navigation.reach(outing.here.polygon) < least_reach && catch.is_none()).then_some(Reach::Usual);
        let reach = navigation.item_reach(site).ok().or_else(stranded).filter(|reach| *reach >= least_reach)?;
        let travel = match reach {
            Reach::Usual => atlas.seconds_between(outing.here, place),
            _ => router.rough_time(atlas.overlay, outing.here, place, outing.abilities)?,
        };
        let contested = outing.danger.is_some_and(|enemy| atlas.seconds_between(enemy, place) < travel + 0.5);
        let (belief, known) = (&situation.beliefs.items[spot], &atlas.knowledge.spots[spot]);
        let due = seconds(belief.due_at - atlas.now);
        travel.is_finite().then(|| Candidate {
            spot,
            kind: known.kind,
            place,
            worth: worth * if contested { CONTESTED } else { 1.0 },
            travel: travel + catch.map_or(0.0, |link| navigation.mesh.link(link).cost),
            onward: outing.bound_for.map_or(0.0, |goal| {
                (atlas.seconds_between(place, goal) - atlas.seconds_between(outing.here, goal))
                    .clamp(-0.7 * travel, 20.0)
            }),
            due,
            earliest: due - if belief.timed && known.major { LONGEST_WAIT } else { 0.0 },
        })
    }

    fn shortlist(
        &self,
        situation: &Situation,
        router: &mut Router,
        outing: &Outing,
        range: f32,
    ) -> ArrayVec<(f32, Candidate), SHORTLIST> {
        let (atlas, mut list) = (situation.atlas, ArrayVec::<(f32, Candidate), SHORTLIST>::new());
        let neighbours = Neighbours::of(situation);
        let near = atlas.knowledge.spots_near(outing.here.point, range);
        let wanted = near.clone().filter(|spot| self.worth_of(atlas.knowledge.spots[*spot].kind) > 0.0);
        for (place, _) in wanted.filter_map(|spot| atlas.navigation.approach(atlas.site(spot))) {
            atlas.navigation.prefetch_route(outing.here.polygon, place.polygon);
        }
        for spot in outing.current.into_iter().chain(near.filter(|spot| Some(*spot) != outing.current)) {
            let (worth, due) =
                (self.lure(situation, spot, outing.current), seconds(situation.beliefs.items[spot].due_at - atlas.now));
            let rate = |worth: f32, travel: f32| worth / (travel.max(due) + OVERHEAD_SECONDS);
            let to_beat = if list.is_full() { list[SHORTLIST - 1].0 } else { 0.0 };
            // Teleporters and pads may beat a straight run, but seldom by more than this.
            let soonest = 0.7 * atlas.site(spot).position.distance(outing.here.point) / atlas.movement().run_speed;
            if rate(worth, if outing.bound_for.is_some() { 0.3 * soonest } else { soonest }) <= to_beat {
                continue;
            }
            let Some(mut candidate) = Self::candidate(situation, router, outing, spot, worth) else { continue };
            if neighbours.have_first_call(situation, spot, rate(candidate.worth, candidate.travel)) {
                candidate.worth *= CONTESTED;
            }
            let rate = rate(candidate.worth, candidate.travel + candidate.onward);
            let in_prospect = candidate.earliest <= candidate.travel || atlas.knowledge.spots[spot].major;
            if rate > to_beat && in_prospect {
                list.truncate(SHORTLIST - 1);
                list.insert(list.partition_point(|(other, _)| *other >= rate), (rate, candidate));
            }
        }
        list
    }

    pub fn choose(&self, situation: &Situation, router: &mut Router, outing: &Outing) -> Option<Pick> {
        let range = situation.atlas.knowledge.shopping_range;
        let mut list = self.shortlist(situation, router, outing, range);
        if list.is_empty() && range.is_finite() {
            list = self.shortlist(situation, router, outing, f32::INFINITY);
        }
        let list: ArrayVec<Candidate, SHORTLIST> = list.into_iter().map(|(_, item)| item).collect();
        let mut between = [[f32::INFINITY; SHORTLIST]; SHORTLIST];
        let pairs = (0..list.len()).flat_map(|from| (0..list.len()).map(move |to| (from, to))).filter(|(a, b)| a != b);
        for (from, to) in pairs.clone() {
            situation.atlas.navigation.prefetch_route(list[from].place.polygon, list[to].place.polygon);
        }
        for (from, to) in pairs {
            between[from][to] = situation.atlas.seconds_between(list[from].place, list[to].place);
        }
        // When an item is in hand, for an arrival that is not too early.
        let taken = |item: usize, arrival: f32| {
            (arrival >= list[item].earliest && arrival.is_finite()).then(|| arrival.max(list[item].due))
        };
        let novelty = |item: usize, earlier: usize| {
            if list[item].kind == list[earlier].kind && list[item].worth > TRIFLE { REPEATED } else { 1.0 }
        };
        let picks = (0..list.len()).filter_map(|first| {
            let seconds = taken(first, list[first].travel)?;
            let mut best = list[first].worth / (seconds + list[first].onward + OVERHEAD_SECONDS);
            for (second, then) in
                (0..list.len()).filter_map(|next| Some((next, taken(next, seconds + between[first][next])?)))
            {
                let two = list[first].worth + LATER * novelty(second, first) * list[second].worth;
                best = best.max(two / (then + list[second].onward + OVERHEAD_SECONDS));
                for third in (0..list.len()).filter(|third| *third != first) {
                    let Some(last) = taken(third, then + between[second][third]) else { continue };
                    let more = LATER * LATER * novelty(third, first).min(novelty(third, second)) * list[third].worth;
                    best = best.max((two + more) / (last + list[third].onward + OVERHEAD_SECONDS));
                }
            }
            Some(Pick { spot: list[first].spot, score_per_second: best, seconds })
        });
        picks.max_by(|a, b| a.score_per_second.total_cmp(&b.score_per_second))
    }
}

/// Whether to use the holdable item now.
pub fn wants_to_use(atlas: &Atlas, beliefs: &Beliefs, fighting: bool) -> bool {
    let (own, rules) = (&beliefs.own, atlas.rules());
    let low = own.health * 5 < rules.vitals.full_health * 2;
    match own.holdable.and_then(|kind| rules.item(kind)).map(|item| item.effect) {
        Some(ItemEffect::Holdable { heals_to, escapes }) => low && (heals_to > own.health || (escapes && fighting)),
        _ => false,
    }
}
