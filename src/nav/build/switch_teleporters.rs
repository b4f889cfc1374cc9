//! Builds the links that operate a switch and are then teleported by it.

use super::context::BuildContext;
use super::switches::{control, operating_points};
use super::validation::LinkValidator;
use crate::level::SwitchTeleporter;
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::link::{Link, SurfaceKind};
use crate::nav::mesh::travel::{Abilities, Travel};
use crate::nav::navigation::Navigation;

/// Gives the validator a link from each side of the switch. Its `edge` is where to wait out the delay.
pub fn link_switch_teleporter(
    context: &BuildContext,
    navigation: &Navigation,
    validator: &mut LinkValidator,
    SwitchTeleporter { switch, exit }: &SwitchTeleporter,
) {
    let ground = &*navigation.ground;
    let width = context.profile.width();
    // An exit may be sunk into the floor, and the player then steps up out of it.
    let mut starts = [0.0, ground.step].into_iter().map(|lift| exit.position + Vec3::Z * lift);
    let landing = starts.find_map(|start| context.arc(&context.open_scene(), start, Vec3::ZERO));
    let landing = landing.filter(|(_, footing)| *footing == SurfaceKind::Floor);
    let around = |point: Vec3, reach: f32| Bounds::new(point, point).grown(Vec3::new(reach, reach, ground.step));
    let Some(end) = landing.and_then(|(point, _)| ground.nearest(point, around(point, width), |_| true)) else {
        return;
    };
    let button = context.movers().find(|(mover, _)| Some(mover.model) == switch.button);
    let seconds = switch.delay_seconds.max(0.0) + button.map_or(0.0, |(button, _)| button.stroke_seconds());
    for place in operating_points(context, navigation, switch, None) {
        // To stay in a trigger would start its delay again and again.
        let touching = switch.bounds.touched_by(context.profile.movement.hull).grown(Vec3::splat(ground.spacing));
        let is_clear = |point: Vec3| switch.shot || switch.button.is_some() || !touching.contains(point);
        let is_walkable = |to: Vec3| {
            ground.beneath(place.point).is_some_and(|start| ground.walk(start, to.truncate(), |_| true).arrived)
        };
        let outside = ground.nearest(place.point, around(place.point, 8.0 * width), |cell| {
            let point = ground.place(cell.column(), cell.z);
            is_clear(point) && is_walkable(point)
        });
        let edge = outside.map_or(place.point, |cell| ground.position(cell));
        let link = Link {
            travel: Travel::Teleport,
            from: place.point,
            edge,
            apex: edge,
            to: ground.position(end),
            from_polygon: place.polygon,
            to_polygon: ground.get(end).polygon,
            control: Some(control(switch, place.point, switch.button.unwrap_or(0))),
            seconds,
            cost: seconds + Travel::Press.risk_penalty(),
            needs: Abilities::TELEPORTERS | Abilities::DOORS,
            ..Link::default()
        };
        if !validator.is_redundant(navigation, &link, link.cost) {
            validator.routes.add(link);
        }
    }
}
