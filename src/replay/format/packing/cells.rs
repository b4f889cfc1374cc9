//! Predicts the cells of each kind of row. In each function, `row` comes with the row's past and `cells` with what a
//! writer is to code, and `row` is left with the cells that were coded.

use super::numbers::{NumberCoder, length, signed_size, size};
use super::range::BitCoder;
use super::tracks::*;
use crate::replay::format::rows::BOT_ID_SHIFT;
use crate::replay::format::schema::*;

impl<Coder: BitCoder> NumberCoder<Coder> {
    pub fn row(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        match (context.table, context.is_new) {
            (PLAYERS, false) => self.player(context, row, cells),
            (MISSILES, true) => self.new_missile(context, row, cells),
            (MISSILES | MOVERS | ITEMS, false) => self.moving_thing(context, row, cells),
            (ITEMS, true) => self.new_item(context, row, cells),
            (GOALS, _) => self.goal(context, row, cells),
            (PATHS, _) => self.corner(context, row, cells),
            (BELIEFS, _) => self.belief(context, row, cells),
            _ => self.other_cells(context, 0, row, cells),
        }
    }

    /// The columns from `first` on, which seldom change.
    #[inline]
    pub fn other_cells(&mut self, context: &RowContext, first: usize, row: &mut RowTrack, cells: &Cells) {
        if !self.flag(context.field(20), [0], cells[first..] != row.cells[first..]) {
            return;
        }
        let mut changed = 0;
        for (column, cell) in row.cells.iter_mut().enumerate().skip(first) {
            let guesses = [*cell, if context.is_new { context.last.cells[column] } else { 0 }];
            let value = self.number(context.field(column), [0, changed], guesses, cells[column]);
            changed = changed << 1 & 31 | u32::from(std::mem::replace(cell, value) != value);
        }
    }

    fn new_missile(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let last = &context.last.cells;
        let is_volley = u32::from(context.last.placed_at == context.frame);
        let shooter = context.tables[PLAYERS].iter().find(|it| it.fired_at == context.frame);
        let guesses = [shooter.map_or(last[4], |it| it.id.wrapping_add(1) as i32), last[4]];
        row.cells[4] = self.number(context.field(4), [is_volley], guesses, cells[4]);
        let owner = context.player((row.cells[4] as u32).wrapping_sub(1)).copied().unwrap_or_default();
        row.cells[3] = self.number(context.field(3), [0], [owner.cells[WEAPON], last[3]], cells[3]);
        let is_copy = context.frame == 1 || is_volley == 1 && row.cells[3..5] == last[3..5];
        for axis in 0..3 {
            let muzzle = owner.cells[axis].wrapping_sub(owner.steps[0][axis] / 2) << MISSILE_SHIFT;
            let contexts = [u32::from(is_copy) + u32::from(context.frame == 1), row.cells[3] as u32];
            row.cells[axis] = self.number(context.field(axis), contexts, [muzzle, last[axis]], cells[axis]);
        }
        row.placed_at = context.frame;
        self.other_cells(context, 5, row, cells);
    }

    fn moving_thing(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let mut step = [0; MOTION_COLUMNS];
        let mut surprise = 0;
        for axis in 0..3 {
            let [last, change] = [row.steps[0][axis], row.acceleration(0, axis)];
            let contexts = [
                row.age.min(2) << 6 | length(surprise),
                signed_size(change),
                (row.cells[3] as u32) << 1 | row.age.min(1),
            ];
            let value = cells[axis].wrapping_sub(row.cells[axis]);
            step[axis] = self.number(context.field(axis), contexts, [last, last.wrapping_add(change)], value);
            surprise = step[axis].wrapping_sub(last);
            row.cells[axis] = row.cells[axis].wrapping_add(step[axis]);
        }
        row.push_step(step);
        self.other_cells(context, 3, row, cells);
    }

    /// Levels are built on a grid, so an item's coordinates often differ from the last item's by round numbers.
    fn new_item(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let last = &context.last.cells;
        let is_start = u32::from(context.frame == 1);
        row.cells[3] = self.number(context.field(3), [is_start], [0, last[3]], cells[3]);
        let mut likeness = is_start << 1 | u32::from(row.cells[3] == last[3]);
        for axis in 0..3 {
            let offset = cells[axis].wrapping_sub(last[axis]);
            let low = self.number(context.field(21 + axis), [likeness], [0, 32], offset & 63);
            let mirrored = last[axis].wrapping_mul(-2) >> 6;
            let high = self.number(context.field(axis), [likeness], [0, mirrored], offset >> 6);
            row.cells[axis] = last[axis].wrapping_add(high << 6).wrapping_add(low);
            likeness = likeness * 3 + u32::from(low == 0) + u32::from(low == 0 && high == 0);
        }
        self.other_cells(context, 4, row, cells);
    }

    /// Each axis is coded knowing how far off those before it were.
    fn point(&mut self, context: &RowContext, kind: u32, guesses: [[i32; 3]; 2], row: &mut RowTrack, cells: &Cells) {
        let mut errors = 0;
        let mut is_second = true;
        for axis in 0..3 {
            let guesses = guesses.map(|point| point[axis]);
            let value = self.number(
                context.field(axis),
                [kind << 1 | u32::from(is_second), kind << 8 | errors],
                guesses,
                cells[axis],
            );
            errors = errors.max(1 + length(value.wrapping_sub(guesses[0])));
            is_second &= value == guesses[1];
            row.cells[axis] = value;
        }
    }

    fn goal(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let old = row.cells;
        let is_dead = context.player(row.id).is_some_and(|it| it.cells[LIFE] != 0);
        let activity =
            self.number(context.field(3), [(old[3] as u32) << 1 | u32::from(is_dead)], [0, old[3]], cells[3]);
        row.cells[3] = activity;
        let mut changes = 0;
        for column in 4..7 {
            let contexts = [(activity as u32) << 1 | u32::from(old[3] == activity), changes];
            row.cells[column] = self.number(context.field(column), contexts, [0, old[column]], cells[column]);
            changes =
                changes * 3 + u32::from(row.cells[column] != 0) * (1 + u32::from(row.cells[column] != old[column]));
        }
        let own = context.coarse_position(row.id);
        let items = context.tables[ITEMS].iter().filter(|item| item.cells[3].wrapping_add(1) == row.cells[5]).take(16);
        let items = items.map(coarse);
        let item = items.min_by_key(|item| (0..3).map(|axis| u64::from(item[axis].abs_diff(own[axis]))).sum::<u64>());
        let guess = if row.cells[6] == 0 { [0; 3] } else { own };
        let second = item.filter(|_| row.cells[5] != old[5]).unwrap_or([old[0], old[1], old[2]]);
        self.point(context, changes, [guess, second], row, cells);
        if row.cells[..3] != old[..3] {
            row.placed_at = context.frame;
        }
        self.other_cells(context, 7, row, cells);
    }

    /// Corners come in order from the path's end. A new path often has a stretch of the old one, or of another bot's.
    fn corner(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let bot = row.id >> BOT_ID_SHIFT;
        let next = context.earlier.last().filter(|it| it.id >> BOT_ID_SHIFT == bot).map(RowTrack::position);
        let is_last = row.id.trailing_zeros() >= BOT_ID_SHIFT;
        let goal = get(&context.tables[GOALS], bot).filter(|_| is_last).map(RowTrack::position);
        let own = context.coarse_position(bot);
        let known = [context.before, context.earlier].map(|rows| &rows[rows.len().saturating_sub(128)..]);
        let pairs = known.into_iter().flat_map(|rows| rows.windows(2)).filter(|pair| pair[1].id - pair[0].id == 1);
        let follower = pairs.filter(|pair| Some(pair[0].position()) == next).map(|pair| pair[1].position()).next_back();
        let guess = next.or(goal).unwrap_or(own);
        let kind = [next.is_some(), goal.is_some(), follower.is_some()]
            .into_iter()
            .fold(0, |all, it| all << 1 | u32::from(it));
        let second = follower.unwrap_or(if context.is_new { guess } else { row.position() });
        self.point(context, kind, [guess, second], row, cells);
        self.other_cells(context, 3, row, cells);
    }

    fn belief(&mut self, context: &RowContext, row: &mut RowTrack, cells: &Cells) {
        let old = *row;
        let player = row.id & ((1 << BOT_ID_SHIFT) - 1);
        let [truth, own] = [player, row.id >> BOT_ID_SHIFT].map(|id| context.coarse_position(id));
        let distance = (0..3).map(|axis| size(truth[axis].wrapping_sub(own[axis]))).max().unwrap_or(0);
        row.cells[3] = self.number(context.field(3), [old.cells[3] as u32, distance], [0; 2], cells[3]);
        let is_in_view = row.cells[3] as u32 & 1;
        let guesses = if is_in_view == 1 { [old.position(); 2] } else { [truth, old.position()] };
        self.point(context, if is_in_view == 1 { 63 } else { distance / 2 }, guesses, row, cells);
        for column in [4, 5] {
            let contexts = [
                old.cells[column] as u32,
                (row.cells[column - 1] as u32) << 1 | u32::from(row.cells[column - 1] == old.cells[column - 1]),
            ];
            row.cells[column] = self.number(context.field(column), contexts, [0, old.cells[column]], cells[column]);
        }
        self.other_cells(context, 6, row, cells);
    }
}
