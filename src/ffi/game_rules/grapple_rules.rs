//! Rules: the grappling hook

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::rules::{HostRules, RingerRules};
use crate::ffi::status::RingerStatus;
use crate::rules::GrappleRules;

/// A hook that is fired as a weapon is. Once it has caught, it pulls its owner in for as long as the trigger is held.
/// A bot whose `weapons` has its bit takes short cuts with it. Filled by `ringer_rules_get_grapple`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerGrappleRules {
    pub size: u32,
    /// The number that commands select it by, below `RINGER_MAX_WEAPONS`.
    pub weapon: u32,
    /// How fast the hook flies; 0 if it catches at once.
    pub hook_speed: f32,
    /// How fast it pulls; 0 if the game has no hook, as in every preset.
    pub pull_speed: f32,
}
growable!(RingerGrappleRules);

impl RingerGrappleRules {
    fn of(host: &HostRules) -> Self {
        let GrappleRules { weapon, hook_speed, pull_speed } = host.rules.grapple;
        let [hook_speed, pull_speed] = [hook_speed, pull_speed].map(|speed| host.space.length_out(speed));
        Self { size: 0, weapon: weapon.into(), hook_speed, pull_speed }
    }
}

/// Reads the grappling hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_get_grapple(
    rules: *mut RingerRules,
    grapple: *mut RingerGrappleRules,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::call(rules, |host| marshal::write("grapple", grapple, size, &RingerGrappleRules::of(host))) }
}

/// Replaces the grappling hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_rules_set_grapple(
    rules: *mut RingerRules,
    grapple: *const RingerGrappleRules,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(rules, |host| {
            let RingerGrappleRules { weapon, hook_speed, pull_speed, .. } =
                marshal::read_over("grapple", grapple, || RingerGrappleRules::of(host))?;
            let mut grapple = GrappleRules { weapon: check::weapon("weapon", weapon)?, hook_speed, pull_speed };
            host.space.convert(grapple.fields())?;
            host.rules.grapple = grapple;
            Ok(())
        })
    }
}
