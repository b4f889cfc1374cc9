//! Control: settings
//!
//! There are three depths of control over a bot, which can be mixed: these settings and a patrol, goals of your own, and
//! single actions. None tells a bot anything that it has not seen or heard. All outlast its death, but for actions.

use crate::ffi::boundary::buffers::or_none;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::command::RingerBot;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::{CallResult, RingerStatus};
use crate::frame::{BotControl, FirePolicy, Focus, Leash};
use crate::session::Handle;

/// It fights any enemy.
pub const RINGER_FIRE_AT_WILL: u32 = 0;
/// It fights only its `target`, and whoever has lately hit it or been seen to fire at it.
pub const RINGER_FIRE_RETURN: u32 = 1;
/// It never attacks, and gets away from whoever attacks it.
pub const RINGER_FIRE_HOLD: u32 = 2;

/// Limits on what a bot does and senses. The defaults leave it free.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerControl {
    pub size: u32,
    /// One of `RINGER_FIRE_*`. Default: at will.
    pub fire: u32,
    /// 1 to take any fight, and give no ground in one. Default: 0.
    pub never_retreats: u32,
    /// 1 to choose no goal, target or direction to look in, and do only what your actions ask. Default: 0.
    pub manual: u32,
    /// A player to fight before all others, whatever its team and the odds, whenever the bot knows where it is.
    /// Default: `RINGER_NONE`.
    pub target: u32,
    /// It chooses no goal farther than this from the leash's centre, and goes back if it is outside. Default: 0, for no
    /// leash.
    pub leash_radius: f32,
    /// That centre.
    pub leash_center: RingerVec3,
    /// Or a player whom the centre follows, as far as the bot knows. Default: `RINGER_NONE`.
    pub leash_player: u32,
    /// The share of its running speed that it moves at out of a fight, 0.25 to 1. It speeds up for a jump. Default: 1.
    pub pace: f32,
    /// The same in a fight. Default: 1.
    pub fight_pace: f32,
    /// 1 to face `yaw` while it stands with nothing to look at. Default: 0.
    pub has_facing: u32,
    /// That direction.
    pub yaw: f32,
    /// It sees nothing farther off. Default: -1, for no limit.
    pub sight_range: f32,
    /// The whole width of its view, 1 to 360. Default: -1, for its tuning's, which is 110.
    pub field_of_view: f32,
    /// How far off it hears a shot; softer sounds keep their proportion to that. Default: -1, for its tuning's, which is
    /// 1,250 Quake units.
    pub hearing_range: f32,
}
growable!(RingerControl);

const UNSET: f32 = -1.0;
const POLICIES: [(u32, FirePolicy); 3] = [
    (RINGER_FIRE_AT_WILL, FirePolicy::AtWill),
    (RINGER_FIRE_RETURN, FirePolicy::Return),
    (RINGER_FIRE_HOLD, FirePolicy::Hold),
];

/// The player, unless that is `RINGER_NONE`, and otherwise the place.
pub(crate) fn checked_focus(names: [&str; 2], place: RingerVec3, player: u32, space: Space) -> CallResult<Focus> {
    match check::optional(names[1], player, check::player)? {
        Some(player) => Ok(Focus::Player(player)),
        None => space.vector(names[0], place).map(Focus::Place),
    }
}

pub(crate) fn checked_facing(has_facing: u32, yaw: f32, space: Space) -> CallResult<Option<f32>> {
    check::boolean("has_facing", has_facing)?.then(|| Ok(space.view(0.0, yaw)?.yaw)).transpose()
}

impl Default for RingerControl {
    fn default() -> Self {
        Self::of(&BotControl::FREE, Space(crate::math::Axes::QUAKE))
    }
}

impl RingerControl {
    fn of(control: &BotControl, space: Space) -> Self {
        let (leash_center, leash_player) = match control.leash.map(|leash| leash.center) {
            Some(Focus::Place(place)) => (space.vector_out(place), RINGER_NONE),
            Some(Focus::Player(player)) => (RingerVec3::default(), player.into()),
            None => (RingerVec3::default(), RINGER_NONE),
        };
        let range = |range: Option<f32>| range.map_or(UNSET, |range| space.length_out(range));
        Self {
            size: 0,
            fire: POLICIES.iter().find(|(_, policy)| *policy == control.fire).map_or(0, |(number, _)| *number),
            never_retreats: control.never_retreats.into(),
            manual: control.is_manual.into(),
            target: or_none(control.target),
            leash_radius: control.leash.map_or(0.0, |leash| space.length_out(leash.radius)),
            leash_center,
            leash_player,
            pace: control.pace,
            fight_pace: control.fight_pace,
            has_facing: control.facing.is_some().into(),
            yaw: control.facing.map_or(0.0, |yaw| space.yaw_out(yaw)),
            sight_range: range(control.sight_range),
            field_of_view: control.field_of_view.unwrap_or(UNSET),
            hearing_range: range(control.hearing_range),
        }
    }

    fn checked(&self, space: Space) -> CallResult<BotControl> {
        let policy = POLICIES.iter().find(|(number, _)| *number == self.fire);
        let radius = space.distance("leash_radius", self.leash_radius)?;
        let center = checked_focus(["leash_center", "leash_player"], self.leash_center, self.leash_player, space)?;
        let range = |name, range: f32| (range != UNSET).then(|| space.distance(name, range)).transpose();
        Ok(BotControl {
            fire: policy.ok_or_else(|| check::unknown("fire", self.fire, "RINGER_FIRE_*"))?.1,
            never_retreats: check::boolean("never_retreats", self.never_retreats)?,
            is_manual: check::boolean("manual", self.manual)?,
            target: check::optional("target", self.target, check::player)?,
            leash: (radius > 0.0).then_some(Leash { center, radius }),
            pace: self.pace,
            fight_pace: self.fight_pace,
            facing: checked_facing(self.has_facing, self.yaw, space)?,
            sight_range: range("sight_range", self.sight_range)?,
            field_of_view: Some(self.field_of_view).filter(|width| *width != UNSET),
            hearing_range: range("hearing_range", self.hearing_range)?,
        })
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_control_init(control: *mut RingerControl, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(control, size) }
}

/// Reads a bot's control settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_get_control(
    session: *mut RingerSession,
    bot: RingerBot,
    control: *mut RingerControl,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let current = RingerControl::of(&host.session.control(Handle::from_bits(bot))?, host.space);
            marshal::write("control", control, size, &current)
        })
    }
}

/// Replaces a bot's control settings. It is cheap enough to call in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_set_control(
    session: *mut RingerSession,
    bot: RingerBot,
    control: *const RingerControl,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let current = RingerControl::of(&host.session.control(Handle::from_bits(bot))?, host.space);
            let control = marshal::read_over("control", control, || current)?.checked(host.space)?;
            Ok(host.session.set_control(Handle::from_bits(bot), control)?)
        })
    }
}
