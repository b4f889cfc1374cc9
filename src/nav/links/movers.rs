//! Classifies a level's movers (doors, lifts, platforms, crushers) by what they mean for navigation.

use crate::collision::World;
use crate::level::{Activation, Contents, Entities, Mover, MoverMotion};
use crate::math::{Bounds, Vec3};
use crate::nav::profile::Profile;

/// How navigation treats a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverRole {
    /// Not present in this game mode.
    Absent,
    /// Treated as static geometry.
    Solid,
    /// Gets out of the way, by itself or at a switch.
    Door { locked: bool },
    /// Waits at rest until it is boarded.
    Lift,
    /// A platform or train that never stops for good: it must be waited for, and can hit whoever stands in its way.
    Ferry,
    /// Spins, swings or crushes, and can only be avoided.
    Menace,
}

impl MoverRole {
    pub fn of(mover: &Mover, entities: &Entities, profile: &Profile) -> Self {
        let switched = entities.switches.iter().any(|switch| switch.starts.contains(&mover.model));
        let roomy = mover.bounds.size().truncate().min_element() > 1.4 * profile.width();
        match mover.motion {
            _ if profile.absent.contains(&mover.model) => Self::Absent,
            MoverMotion::Fixed => Self::Solid,
            MoverMotion::Slide { .. } if mover.activation == Activation::Switch && !switched => Self::Solid,
            MoverMotion::Slide { .. } if mover.crushes && mover.activation == Activation::Always => Self::Menace,
            MoverMotion::Slide { travel, .. } if roomy && travel.z.abs() > profile.jump_height() => Self::Lift,
            MoverMotion::Slide { .. } if mover.activation == Activation::Contact => Self::Solid,
            MoverMotion::Slide { .. } => Self::Door { locked: mover.activation == Activation::Switch },
            MoverMotion::Bob { reach, .. } if reach.length() <= 0.5 * profile.movement.step_height => Self::Solid,
            MoverMotion::Bob { .. } | MoverMotion::Train { .. } => Self::Ferry,
            MoverMotion::Turn { .. } => Self::Menace,
        }
    }

    /// As [`Self::of`], but a block that nobody could stand on at one end of its travel is a thick door, not a lift.
    pub(crate) fn in_world(mover: &Mover, world: &World, profile: &Profile) -> Self {
        let role = Self::of(mover, world.level().entities(), profile);
        let is_roofed = |(origin, _): (Vec3, f32)| {
            let bounds = mover.bounds.moved(origin);
            let hull = profile.movement.crouch_hull();
            let top = bounds.center().with_z(bounds.max.z + 1.0 - hull.min.z);
            let mut places = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter();
            world.touches(&mover.volume_at(origin), Bounds::POINT.moved(bounds.center()).grown(Vec3::ONE))
                && places
                    .all(|side| world.scene().overlaps(hull.moved(top + 0.25 * side * bounds.size()), Contents::SOLID))
        };
        match role == Self::Lift && mover.activation != Activation::Contact && stops(mover).into_iter().any(is_roofed) {
            true => Self::Door { locked: mover.activation == Activation::Switch },
            false => role,
        }
    }
}

/// The origins at which a mover can be boarded or left, each with the seconds from there to the next.
pub fn stops(mover: &Mover) -> Vec<(Vec3, f32)> {
    match &mover.motion {
        MoverMotion::Fixed | MoverMotion::Turn { .. } => vec![(mover.rest, 0.0)],
        MoverMotion::Slide { travel, .. } => {
            let seconds = mover.stroke_seconds();
            vec![(mover.rest, seconds), (mover.rest + *travel, seconds)]
        }
        MoverMotion::Bob { reach, period_seconds } => {
            vec![(mover.rest - *reach, 0.5 * period_seconds), (mover.rest + *reach, 0.5 * period_seconds)]
        }
        MoverMotion::Train { stops } => {
            let legs = stops.iter().zip(stops.iter().cycle().skip(1));
            let seconds = |stop: &crate::level::TrainStop, to: Vec3| stop.position.distance(to) / stop.speed.max(1.0);
            legs.map(|(stop, next)| (stop.position, stop.wait_seconds.max(0.0) + seconds(stop, next.position)))
                .collect()
        }
    }
}

/// Boxes that together contain the mover's whole swept volume.
pub fn swept_bounds(mover: &Mover) -> Vec<Bounds> {
    if let MoverMotion::Turn { axis } = mover.motion {
        let along = axis.abs().normalize_or_zero();
        let farthest = mover.bounds.min.abs().max(mover.bounds.max.abs());
        let across = (Vec3::ONE - along) * (farthest * (Vec3::ONE - along)).max_element();
        return vec![
            mover
                .bounds
                .union(Bounds::new(mover.bounds.min * along - across, mover.bounds.max * along + across))
                .moved(mover.rest),
        ];
    }
    let stops = stops(mover);
    let legs = stops.iter().zip(stops.iter().cycle().skip(1));
    legs.map(|(from, to)| mover.bounds.moved(from.0).union(mover.bounds.moved(to.0))).collect()
}
