//! The options that describe a game's movement.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use ringer::rules::MovementRules;

use crate::input;

#[derive(Args)]
pub struct MovementOptions {
    /// The game whose movement to start from.
    #[arg(long, value_name = "openarena|quake3|FILE.toml", default_value = "openarena")]
    rules: PathBuf,
    /// Gravity for every row, in place of the recording's column (g_gravity).
    #[arg(long, value_name = "UNITS/S²")]
    pub gravity: Option<f32>,
    /// Running speed for every row, in place of the recording's column (g_speed).
    #[arg(long, value_name = "UNITS/S")]
    pub speed: Option<f32>,
    /// Cut commands into steps of this length (pmove_fixed 1, with this pmove_msec).
    #[arg(long, value_name = "MS", alias = "pmove-msec")]
    fixed_step: Option<i32>,
    /// Change any one of the movement rules, such as friction=8 or round_velocity=1. May be repeated.
    #[arg(long = "set", value_name = "RULE=NUMBER")]
    changes: Vec<String>,
}

impl MovementOptions {
    pub fn rules(&self) -> Result<MovementRules> {
        let mut rules = input::rules(&self.rules)?.movement;
        rules.gravity = self.gravity.unwrap_or(rules.gravity);
        rules.run_speed = self.speed.unwrap_or(rules.run_speed);
        rules.max_step_ms = self.fixed_step.unwrap_or(rules.max_step_ms);
        for change in &self.changes {
            let parts = change.split_once('=').and_then(|(name, value)| Some((name, value.trim().parse().ok()?)));
            let (name, value) = parts.ok_or_else(|| anyhow!("--set {change}: expected RULE=NUMBER"))?;
            set(&mut rules, name.trim(), value)?;
        }
        rules.check().map_err(|fault| anyhow!("the movement rules make no sense: {fault}"))?;
        Ok(rules)
    }
}

fn set(rules: &mut MovementRules, name: &str, value: f32) -> Result<()> {
    macro_rules! assign {
        ($($($field:ident)* => $value:expr;)*) => {
            match name {
                $($(stringify!($field) => rules.$field = $value,)*)*
                "half_width" => {
                    rules.hull.min.x = -value;
                    rules.hull.min.y = -value;
                    rules.hull.max.x = value;
                    rules.hull.max.y = value;
                }
                "bottom" => rules.hull.min.z = value,
                "top" => rules.hull.max.z = value,
                "water_jump_bank" => rules.water_jump_bank[0] = value,
                "water_jump_clearing" => rules.water_jump_bank[1] = value,
                _ => bail!(
                    "--set {name}: no such rule; the rules are half_width, bottom, top, {}, water_jump_bank, \
                     water_jump_clearing",
                    [$($(stringify!($field),)*)*].join(", ")
                ),
            }
        };
    }
    if matches!(name, "gravity" | "run_speed") {
        bail!("--set {name}: use --gravity or --speed, which also override the recording's columns");
    }
    assign! {
        crouch_top eye_height crouch_eye_height crouch_scale swim_scale jump_speed step_height min_ground_normal
        ground_acceleration air_acceleration water_acceleration flight_acceleration friction water_friction
        flight_friction stop_speed sink_speed overclip ground_reach lift_off_speed hard_landing_speed max_pitch
        water_jump_reach water_jump_forward_speed water_jump_up_speed => value;
        max_step_ms landing_ms water_jump_ms => value as i32;
        round_velocity strict_acceleration => value != 0.0;
    }
    Ok(())
}
