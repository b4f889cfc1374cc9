//! Which item to go for: the start of the chain of up to three that gains the most score a second.

use arrayvec::ArrayVec;

use super::sharing::NearbyTeammates;
use super::worth::ItemValues;
use crate::brain::context::BotContext;
use crate::brain::goals::situation::Situation;
use crate::brain::knowledge::Knowledge;
use crate::brain::time::LONG_AGO;
use crate::brain::tuning::Tuning;
use crate::math::{Millis, Rng, lerp, seconds};
use crate::nav::{Abilities, NavPoint, Reachability, Router};
use crate::rules::ItemKind;

/// Chains are made of only the best so many items, since their number grows with the cube of this.
const SHORTLIST: usize = 6;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemChoice {
    pub spot: usize,
    /// Of the whole chain, in points of score a second.
    pub utility: f32,
    /// Until the first item is in hand.
    pub seconds: f32,
}

/// All that bears on a choice.
#[derive(Clone, Copy)]
pub struct ItemQuery<'a> {
    pub situation: &'a Situation<'a>,
    pub values: &'a ItemValues,
    pub here: NavPoint,
    pub abilities: Abilities,
    /// The spot that it is going for.
    pub current: Option<usize>,
    /// Where an enemy is that had better be avoided.
    pub danger: Option<NavPoint>,
    /// Of the next fight.
    pub win_chance: Option<f32>,
    /// Where its duty takes it, so that only the way round counts.
    pub bound_for: Option<NavPoint>,
}

/// An item that can be reached. Times are in seconds from now.
#[derive(Clone, Copy)]
struct ItemCandidate {
    spot: usize,
    kind: ItemKind,
    place: NavPoint,
    worth: f32,
    travel: f32,
    /// What ending up there adds to the way to its duty or its buddy, or saves.
    onward: f32,
    /// When it appears, and the earliest arrival that is worth making.
    due: f32,
    earliest: f32,
    /// The chance in each second, once it is there, that an enemy takes it.
    hazard: f32,
}

impl ItemCandidate {
    fn new(query: &ItemQuery, router: &mut Router, spot: usize, worth: f32) -> Option<Self> {
        let Situation { ctx, beliefs, .. } = *query.situation;
        let tuning = &ctx.tuning.items;
        let navigation = ctx.navigation;
        let site = ctx.site(spot);
        let least_reach = if query.abilities.contains(Abilities::ROCKET_JUMP) {
            Reachability::RocketJump
        } else {
            Reachability::Usual
        };
        let (place, catch) = navigation.approach(site)?;
        // A bot that starts somewhere with no way back to it may take what lies there.
        let stranded =
            || (navigation.reach(query.here.polygon) < least_reach && catch.is_none()).then_some(Reachability::Usual);
        let reach = navigation.item_reach(site).ok().or_else(stranded).filter(|reach| *reach >= least_reach)?;
        let travel = match reach {
            Reachability::Usual => ctx.seconds_between(query.here, place),
            _ => router.rough_time(ctx.overlay, query.here, place, query.abilities)?,
        };
        let contested =
            query.danger.is_some_and(|enemy| ctx.seconds_between(enemy, place) < travel + tuning.contest_margin);
        let timer = &beliefs.items[spot];
        let known = &ctx.knowledge.spots[spot];
        let mut due = seconds(timer.due_at - ctx.now);
        // An enemy who knows the time will be there. The stronger comes early to hold the place, and the weaker stays away.
        let is_meeting = known.major && timer.timed && timer.is_known_to_enemy && due > travel - tuning.meeting_seconds;
        let chance = query.win_chance.filter(|_| is_meeting);
        let contested = contested || chance.is_some_and(|chance| chance < tuning.stay_away_below);
        if chance.is_some_and(|chance| chance > tuning.early_above) {
            due -= tuning.early_seconds * query.situation.skill.anticipation;
        }
        let hazard = match timer.timed && timer.is_known_to_enemy {
            _ if !known.major => 0.0,
            true => tuning.timed_hazard * query.situation.skill.anticipation,
            false => tuning.hazard * query.situation.skill.anticipation,
        };
        let to_duty =
            query.bound_for.map(|goal| ctx.seconds_between(place, goal) - ctx.seconds_between(query.here, goal));
        let delay = to_duty.or_else(|| Some(query.situation.buddy?.delay(query.situation, place)));
        // One that has got ahead of its time keeps going, since turning away would make it late.
        let wait = if query.current == Some(spot) { tuning.longest_wait_en_route } else { tuning.longest_wait };
        travel.is_finite().then(|| Self {
            spot,
            kind: known.kind,
            place,
            worth: worth * if contested { tuning.contested } else { 1.0 },
            travel: travel + catch.map_or(0.0, |link| navigation.mesh.link(link).cost),
            onward: delay.map_or(0.0, |delay| delay.clamp(-tuning.most_duty_credit * travel, tuning.most_duty_delay)),
            due,
            earliest: due - if timer.timed && known.major { wait } else { 0.0 },
            hazard,
        })
    }

    /// Its worth to a bot that gets it at that time, by the chance that it is still there.
    fn worth_at(&self, taken_at: f32) -> f32 {
        self.worth / (1.0 + self.hazard * (taken_at - self.due.max(0.0)).max(0.0))
    }

    /// When it is in hand, for an arrival that is not too early.
    fn taken_at(&self, arrival: f32) -> Option<f32> {
        (arrival >= self.earliest && arrival.is_finite()).then(|| arrival.max(self.due))
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemSelector {
    /// By spot: not to be tried again before this time.
    avoided_until: Vec<Millis>,
    /// Seeds the errors of judgement for this trip, which vary its routes and hold still until it ends.
    seed: u64,
}

impl ItemSelector {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self { avoided_until: vec![LONG_AGO; knowledge.spots.len()], seed: 0 }
    }

    pub fn avoid(&mut self, spot: usize, until: Millis) {
        self.avoided_until[spot] = until;
    }

    pub fn reseed(&mut self, rng: &mut Rng) {
        self.seed = rng.bits();
    }

    /// What a spot seems to be worth, before anyone else is thought of.
    fn appeal(&self, query: &ItemQuery, spot: usize) -> f32 {
        let Situation { ctx, beliefs, skill, .. } = *query.situation;
        let tuning = &ctx.tuning.items;
        let timer = &beliefs.items[spot];
        let worth = query.values.worth(ctx.knowledge.spots[spot].kind) / f32::from(1 + timer.misses);
        let is_off_the_leash = query.situation.leash.is_some_and(|leash| !leash.contains(ctx.site(spot).position));
        if worth <= 0.0 || ctx.now < self.avoided_until[spot] || is_off_the_leash {
            return 0.0;
        }
        let worth = worth
            * if ctx.knowledge.spots[spot].major { lerp(1.0, tuning.major_bonus, skill.anticipation) } else { 1.0 };
        let staleness = ((ctx.now - timer.checked_at) as f32 / tuning.curiosity_ms as f32).min(1.0);
        let error = 1.0 + skill.misjudgement * Rng::new(self.seed, spot as u64).between(-1.0, 1.0);
        (worth + tuning.curiosity * staleness) * error * if query.current == Some(spot) { tuning.loyalty } else { 1.0 }
    }

    /// The best items within `range`, each taken alone, the best first.
    fn shortlist(&self, query: &ItemQuery, router: &mut Router, range: f32) -> ArrayVec<ItemCandidate, SHORTLIST> {
        let Situation { ctx, beliefs, .. } = *query.situation;
        let tuning = &ctx.tuning.items;
        let mut list = ArrayVec::<(f32, ItemCandidate), SHORTLIST>::new();
        let teammates = NearbyTeammates::of(query.situation);
        let near = ctx.knowledge.spots_near(query.here.point, range);
        let wanted = near.clone().filter(|spot| query.values.worth(ctx.knowledge.spots[*spot].kind) > 0.0);
        for (place, _) in wanted.filter_map(|spot| ctx.navigation.approach(ctx.site(spot))) {
            ctx.navigation.prefetch_route(query.here.polygon, place.polygon);
        }
        for spot in query.current.into_iter().chain(near.filter(|spot| Some(*spot) != query.current)) {
            let worth = self.appeal(query, spot);
            let due = seconds(beliefs.items[spot].due_at - ctx.now);
            let utility = |worth: f32, travel: f32| worth / (travel.max(due) + ctx.tuning.goals.trip_overhead);
            let to_beat = if list.is_full() { list[SHORTLIST - 1].0 } else { 0.0 };
            let soonest =
                tuning.quickest_trip * ctx.site(spot).position.distance(query.here.point) / ctx.movement().run_speed;
            let soonest = if query.bound_for.is_some() { tuning.quickest_trip_on_duty * soonest } else { soonest };
            if utility(worth, soonest) <= to_beat {
                continue;
            }
            let Some(mut candidate) = ItemCandidate::new(query, router, spot, worth) else { continue };
            if teammates.have_priority(query.situation, spot, utility(candidate.worth, candidate.travel)) {
                candidate.worth *= tuning.contested;
            }
            let utility = utility(candidate.worth, candidate.travel + candidate.onward);
            // A major item that is not due yet may still end a chain.
            let in_prospect = candidate.earliest <= candidate.travel || ctx.knowledge.spots[spot].major;
            if utility > to_beat && in_prospect {
                list.truncate(SHORTLIST - 1);
                list.insert(list.partition_point(|(other, _)| *other >= utility), (utility, candidate));
            }
        }
        list.into_iter().map(|(_, candidate)| candidate).collect()
    }

    pub fn choose(&self, query: &ItemQuery, router: &mut Router) -> Option<ItemChoice> {
        let ctx = query.situation.ctx;
        let range = ctx.knowledge.shopping_range;
        let mut list = self.shortlist(query, router, range);
        if list.is_empty() && range.is_finite() {
            list = self.shortlist(query, router, f32::INFINITY);
        }
        let between = seconds_between_all(ctx, &list);
        let chains = (0..list.len()).filter_map(|first| best_chain(ctx.tuning, &list, &between, first));
        chains.max_by(|a, b| a.utility.total_cmp(&b.utility))
    }
}

/// From each candidate to each other one, and infinite from one to itself.
fn seconds_between_all(ctx: &BotContext, list: &[ItemCandidate]) -> [[f32; SHORTLIST]; SHORTLIST] {
    let mut between = [[f32::INFINITY; SHORTLIST]; SHORTLIST];
    let pairs = (0..list.len()).flat_map(|from| (0..list.len()).map(move |to| (from, to))).filter(|(a, b)| a != b);
    for (from, to) in pairs.clone() {
        ctx.navigation.prefetch_route(list[from].place.polygon, list[to].place.polygon);
    }
    for (from, to) in pairs {
        between[from][to] = ctx.seconds_between(list[from].place, list[to].place);
    }
    between
}

/// Tries every chain of one, two or three that starts with `first`.
fn best_chain(
    tuning: &Tuning,
    list: &[ItemCandidate],
    between: &[[f32; SHORTLIST]; SHORTLIST],
    first: usize,
) -> Option<ItemChoice> {
    let later = tuning.items.later_item;
    let novelty = |item: usize, earlier: usize| {
        let repeats = list[item].kind == list[earlier].kind && list[item].worth > tuning.items.trifle;
        if repeats { tuning.items.repeated_kind } else { 1.0 }
    };
    let utility =
        |worth: f32, last: usize, ends_at: f32| worth / (ends_at + list[last].onward + tuning.goals.trip_overhead);
    let first_at = list[first].taken_at(list[first].travel)?;
    let worth_of_one = list[first].worth_at(first_at);
    let mut best = utility(worth_of_one, first, first_at);
    for second in 0..list.len() {
        let Some(second_at) = list[second].taken_at(first_at + between[first][second]) else { continue };
        let worth_of_two = worth_of_one + later * novelty(second, first) * list[second].worth_at(second_at);
        best = best.max(utility(worth_of_two, second, second_at));
        for third in (0..list.len()).filter(|third| *third != first) {
            let Some(third_at) = list[third].taken_at(second_at + between[second][third]) else { continue };
            let more =
                later * later * novelty(third, first).min(novelty(third, second)) * list[third].worth_at(third_at);
            best = best.max(utility(worth_of_two + more, third, third_at));
        }
    }
    Some(ItemChoice { spot: list[first].spot, utility: best, seconds: first_at })
}
