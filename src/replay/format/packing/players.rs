//! Predicts a player's row from its recent frames. Players take most of a movie's bytes.

use super::numbers::{NumberCoder, length, signed_size, size};
use super::range::BitCoder;
use super::tracks::*;

/// In steps of a player's yaw.
const TURN: i32 = 2880;

impl<Coder: BitCoder> NumberCoder<Coder> {
    /// Its state comes first, since that tells much about how it turns and moves.
    pub fn player(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let old = *row;
        let is_placed = self.player_state(context, &old, row, cells);
        let age = if is_placed { 4 } else { old.age } + 5 * u32::from(row.cells[LIFE] != 0);
        let mut step: [i32; MOTION_COLUMNS] = std::array::from_fn(|it| cells[it].wrapping_sub(old.cells[it]));
        row.cells[YAW] = self.player_turn(context, (&old, age), &mut step);
        self.player_move(context, (&old, age), row.is_grounded(), &mut step);
        (0..YAW).for_each(|column| row.cells[column] = old.cells[column].wrapping_add(step[column]));
        row.push_step(step);
        if is_placed {
            (row.steps, row.age) = Default::default();
        }
    }

    /// Gives whether the player has just spawned or teleported.
    fn player_state(&mut self, context: &RowContext, old: &RowTrack, row: &mut RowTrack, cells: &Cells) -> bool {
        let since = |frame: u32| (context.frame - frame).min(31);
        self.other_cells(context, ARMOR, row, cells);
        let differs = |column: usize| u32::from(row.cells[column] != old.cells[column]);
        let is_moved = differs(TELEPORTS) | differs(LIFE) & u32::from(row.cells[LIFE] == 0);
        let state = [is_moved, differs(LIFE), differs(ARMOR), differs(WEAPON), u32::from(row.cells[LIFE] != 0)];
        let state = state.into_iter().fold(0, |all, bit| all << 1 | bit);
        let same = |column: usize| [old.cells[column]; 2];

        let weapon = (row.cells[WEAPON] as u32) << 5;
        let contexts = [state, weapon | since(old.fired_at)];
        row.cells[AMMO] = self.number(context.field(AMMO), contexts, [old.cells[AMMO], 100], cells[AMMO]);
        let draining = u32::from(old.cells[HEALTH] > 100) * (1 + since(old.drained_at));
        let contexts = [state, draining, since(old.hurt_at)];
        row.cells[HEALTH] = self.number(context.field(HEALTH), contexts, [old.cells[HEALTH], 125], cells[HEALTH]);
        let flags = old.cells[FLAGS] as u32 & 3;
        let contexts = [state << 2 | flags, signed_size(old.steps[0][2]) << 2 | flags];
        row.cells[FLAGS] = self.number(context.field(FLAGS), contexts, same(FLAGS), cells[FLAGS]);
        if row.cells[HEALTH] == old.cells[HEALTH].wrapping_sub(1) {
            row.drained_at = context.frame;
        }
        is_moved == 1
    }

    /// Codes the step's pitch and yaw, leaves its yaw as the shorter way round, and gives the new yaw.
    fn player_turn(
        &mut self,
        context: &RowContext,
        (old, age): (&RowTrack, u32),
        step: &mut [i32; MOTION_COLUMNS],
    ) -> i32 {
        let [last, before, _] = old.steps;
        let fighting = (context.frame - old.fired_at).min(3);
        let turn = (step[YAW].wrapping_add(TURN / 2)).rem_euclid(TURN) - TURN / 2;
        let contexts = [
            age << 6 | size(last[YAW]),
            signed_size(last[YAW]) << 2 | fighting,
            signed_size(old.acceleration(0, YAW)) << 4 | length(last[YAW]).min(15),
        ];
        let turn = self.number(context.field(YAW), contexts, [last[YAW], 0], turn);
        let yaw = old.cells[YAW].wrapping_add(turn);
        let wraps = step[YAW].wrapping_sub(turn);
        let half_turns = yaw.div_euclid(TURN / 2).clamp(-3, 3);
        let wraps = self.number(context.field(21), [half_turns as u32], [0, -TURN * half_turns.signum()], wraps);
        step[YAW] = turn;
        let jerk = turn.wrapping_sub(last[YAW]);
        let contexts = [
            age << 8 | length(turn).min(3) << 5 | size(last[PITCH]),
            signed_size(last[PITCH]) << 5 | length(jerk),
            signed_size(last[PITCH].wrapping_sub(before[PITCH])) << 4 | length(last[PITCH]).min(15),
        ];
        step[PITCH] = self.number(context.field(PITCH), contexts, [last[PITCH], 0], step[PITCH]);
        yaw.wrapping_add(wraps)
    }

    fn player_move(
        &mut self,
        context: &RowContext,
        (old, age): (&RowTrack, u32),
        is_grounded: bool,
        step: &mut [i32; MOTION_COLUMNS],
    ) {
        let last = old.steps[0];
        let ground = age << 2 | u32::from(old.is_grounded()) << 1 | u32::from(is_grounded);
        let fall = old.acceleration(0, 2);
        let guesses = if is_grounded { [0, last[2]] } else { [last[2], last[2].wrapping_add(fall)] };
        let contexts = [ground, signed_size(last[2]) << 2 | ground & 3, (fall.clamp(-20, 20) as u32) << 2 | ground & 3];
        step[2] = self.number(context.field(2), contexts, guesses, step[2]);

        let mut surprise = 0;
        for axis in 0..2 {
            let [recent, older] = [0, 1].map(|ago| old.acceleration(ago, axis));
            let guess = last[axis].wrapping_add(recent / 2);
            let contexts = [
                ground << 6 | length(if axis == 0 { old.acceleration(0, 1) } else { surprise }),
                signed_size(recent) << 2 | ground & 3,
                signed_size(recent.wrapping_sub(older)) << 4 | length(recent).min(15),
            ];
            step[axis] = self.number(context.field(axis), contexts, [guess; 2], step[axis]);
            surprise = step[axis].wrapping_sub(guess);
        }
    }
}
