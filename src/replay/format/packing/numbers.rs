//! Codes flags and integers as binary decisions. The odds of each come from logistic regression: its logit is a sum of
//! weights, one for each context, and they learn as they are used. All of it is in integers, so every machine agrees.

use super::range::{BitCoder, PROBABILITY_BITS};

pub const WEIGHT_COUNT: usize = 1 << 15;
pub type Weights = [i32; WEIGHT_COUNT];
/// A weight of 2 to this power doubles the odds.
pub const LOGIT_BITS: u32 = 20;
/// The odds are kept within 2 to this power, either way.
const MAX_LOGIT: i32 = 11;
const STEPS_PER_DOUBLING: usize = 32;
const CERTAIN: i32 = 1 << PROBABILITY_BITS;

/// The chance of a 1, for each step of the logit from even odds up.
static CHANCES: [u16; MAX_LOGIT as usize * STEPS_PER_DOUBLING + 1] = {
    /// The 32nd root of a half, in units of 2 to the minus 32.
    const RATIO: u64 = 4_202_935_003;
    let mut chances = [0; _];
    let (mut step, mut odds_against) = (0, 1u64 << 32);
    while step < chances.len() {
        chances[step] = (((CERTAIN as u64) << 32) / ((1 << 32) + odds_against)) as u16;
        odds_against = (odds_against * RATIO) >> 32;
        step += 1;
    }
    chances
};

#[inline]
fn chance_of(logit: i32) -> i32 {
    let step = logit.unsigned_abs() as usize / ((1 << LOGIT_BITS) / STEPS_PER_DOUBLING);
    let chance = i32::from(CHANCES[step.min(CHANCES.len() - 1)]);
    if logit < 0 { CERTAIN - chance } else { chance }
}

/// A number's size on a scale that has two steps to the octave, from 0 up.
#[inline]
pub fn size(value: i32) -> u32 {
    let magnitude = value.unsigned_abs().min(1 << 15);
    if magnitude < 4 { magnitude } else { 2 * magnitude.ilog2() + (magnitude >> (magnitude.ilog2() - 1) & 1) }
}

/// The same with its sign, and below 64.
#[inline]
pub fn signed_size(value: i32) -> u32 {
    2 * size(value) + u32::from(value < 0)
}

/// The number of its binary digits.
#[inline]
pub fn length(value: i32) -> u32 {
    u32::BITS - value.unsigned_abs().leading_zeros()
}

/// Where a context's weights start, one for each kind of decision. Those of different contexts may overlap.
#[inline]
fn slot(field: u32, input: usize, context: u32) -> u16 {
    let key = (field * 8 + input as u32).wrapping_mul(0x2545_F491).wrapping_add(context).wrapping_mul(0x9E37_79B1);
    ((key ^ key >> 15).wrapping_mul(0x85EB_CA6B) >> (32 - WEIGHT_COUNT.ilog2())) as u16
}

pub struct NumberCoder<Coder> {
    pub coder: Coder,
    pub weights: Box<Weights>,
    /// A weight moves by this many times the error in the chance.
    pub learning_rate: i32,
}

/// A second guess at a number. It has a say in each decision for as long as it has been right.
struct SecondGuess {
    slot: u16,
    is_right: bool,
}

impl<Coder: BitCoder> NumberCoder<Coder> {
    /// `vote` is one more weight, which counts for the bit that goes with it.
    #[inline(always)]
    fn decide<const N: usize>(&mut self, slots: [u16; N], node: u32, vote: Option<(u16, bool)>, bit: bool) -> bool {
        let places = slots.map(|slot| usize::from(slot.wrapping_add(node as u16)) % WEIGHT_COUNT);
        let vote = vote.map(|(place, bit)| (usize::from(place) % WEIGHT_COUNT, if bit { 1 } else { -1 }));
        let logit = vote.map_or(0, |(place, sign)| self.weights[place].wrapping_mul(sign));
        let chance = chance_of(places.iter().fold(logit, |sum, place| sum.wrapping_add(self.weights[*place])));
        let bit = self.coder.code(bit, chance as u32);
        let step = (i32::from(bit) * CERTAIN - chance) * self.learning_rate;
        places.into_iter().for_each(|place| self.weights[place] = self.weights[place].wrapping_add(step));
        if let Some((place, sign)) = vote {
            self.weights[place] = self.weights[place].wrapping_add(sign * step);
        }
        bit
    }

    #[inline]
    pub fn flag<const N: usize>(&mut self, field: u32, contexts: [u32; N], bit: bool) -> bool {
        self.decide::<N>(std::array::from_fn(|input| slot(field, input, contexts[input])), 0, None, bit)
    }

    /// Codes how far `value` is from the first guess: whether at all, which way, the distance's length in binary digits,
    /// and those digits. The second guess is trusted according to the first context.
    #[inline]
    pub fn number<const N: usize>(&mut self, field: u32, contexts: [u32; N], guesses: [i32; 2], value: i32) -> i32 {
        let slots: [u16; N] = std::array::from_fn(|input| slot(field, input, contexts[input]));
        let [error, other] = [value, guesses[1]].map(|it| it.wrapping_sub(guesses[0]));
        let mut second = SecondGuess { slot: slot(field, 7, contexts[0]), is_right: other != 0 };
        if !self.decide(slots, 0, second.is_right.then_some((second.slot, true)), error != 0) {
            return guesses[0];
        }
        let is_negative = self.decide_with(&mut second, slots, [1, 1], [error < 0, other < 0]);
        let side = u32::from(is_negative);
        // Lengths 1 to 7 take three decisions, and longer ones five more.
        let lengths = [error, other].map(|it| length(it).max(1) - 1);
        let mut top = self.tree(&mut second, slots, (3, side, 2), lengths.map(|it| it.min(7)));
        if top == 7 {
            top =
                (7 + self.tree(&mut second, slots, (5, 64 + side, 5), lengths.map(|it| it.saturating_sub(7)))).min(31);
        }
        let mut magnitude = 1u32;
        for digit in (0..top).rev() {
            let bits = [error, other].map(|it| it.unsigned_abs() >> digit & 1 == 1);
            let bit = if magnitude == 1 && top < 8 {
                self.decide_with(&mut second, slots, [16 + 2 * top + side, 11], bits)
            } else if second.is_right {
                self.decide_with(&mut second, [], [0, 14 + magnitude.ilog2()], bits)
            } else {
                self.coder.code(bits[0], CERTAIN as u32 / 2)
            };
            magnitude = magnitude << 1 | u32::from(bit);
        }
        guesses[0].wrapping_add(if is_negative { magnitude.wrapping_neg() } else { magnitude } as i32)
    }

    /// `nodes` are for the contexts and for the second guess; `bits` are the true one and that guess's.
    #[inline(always)]
    fn decide_with<const N: usize>(
        &mut self,
        second: &mut SecondGuess,
        slots: [u16; N],
        nodes: [u32; 2],
        bits: [bool; 2],
    ) -> bool {
        let vote = second.is_right.then_some((second.slot.wrapping_add(nodes[1] as u16), bits[1]));
        let bit = self.decide(slots, nodes[0], vote, bits[0]);
        second.is_right &= bit == bits[1];
        bit
    }

    /// Codes a number of `depth` binary digits, the highest first, with the nodes that follow `node` and `vote`.
    #[inline(always)]
    fn tree<const N: usize>(
        &mut self,
        second: &mut SecondGuess,
        slots: [u16; N],
        (depth, node, vote): (u32, u32, u32),
        values: [u32; 2],
    ) -> u32 {
        let mut path = 1;
        for digit in (0..depth).rev() {
            let bits = values.map(|it| it >> digit & 1 == 1);
            path = path << 1 | u32::from(self.decide_with(second, slots, [node + 2 * path, vote + digit], bits));
        }
        path - (1 << depth)
    }
}
