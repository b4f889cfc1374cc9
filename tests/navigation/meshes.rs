//! A level of triangles with no entities, told in different axes and units.

use ringer::level::{ItemSpot, Level, LevelBuilder, Modes};
use ringer::math::{Axes, Vec3};
use ringer::nav::Reachability;

use crate::support::{find, request, session};

const YARD: &str = include_str!("../../examples-c/engine/yard.obj");

/// The yard's file with each vertex changed, and each face reversed if `flip`.
fn rewritten(change: impl Fn(Vec3) -> Vec3, flip: bool) -> Vec<u8> {
    let line = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => {
            let Vec3 { x, y, z } = change([x, y, z].map(|word| word.parse().unwrap()).into());
            format!("v {x} {y} {z}\n")
        }
        ["f", first, ref rest @ ..] if flip => {
            format!("f {first} {}\n", rest.iter().rev().copied().collect::<Vec<_>>().join(" "))
        }
        _ => format!("{line}\n"),
    };
    YARD.lines().map(line).collect::<String>().into_bytes()
}

#[test]
fn with_no_spawns_players_live_inside_a_building_and_not_on_its_wider_roof() {
    let roofed = format!("{YARD}v -25 8 -20\nv -25 8 20\nv 25 8 20\nv 25 8 -20\nf -4 -3 -2 -1\n");
    let session = session(Level::from_obj(roofed.as_bytes(), Axes::OBJ).unwrap());
    let navigation = session.overlay().navigation();
    let reach =
        |height| navigation.reach(navigation.locate(Axes::OBJ.inward(Vec3::new(-6.0, height, 14.0))).unwrap().polygon);
    assert_eq!([reach(0.76), reach(8.76)], [Reachability::Usual, Reachability::None]);
}

#[test]
fn an_item_that_lies_right_on_the_floor_by_a_wall_is_fetched() {
    let mut builder = LevelBuilder::from(Level::from_obj(YARD.as_bytes(), Axes::OBJ).unwrap());
    let class = "item_health".into();
    let position = Axes::OBJ.inward(Vec3::new(-19.9, 0.0, 14.0));
    let spot = ItemSpot { class, position, suspended: false, respawn_seconds: None, modes: Modes::default() };
    builder.entities_mut().items.push(spot);
    let session = session(builder.build().unwrap());
    let navigation = session.overlay().navigation();
    assert_eq!(navigation.item_reach(&navigation.items[0]), Ok(Reachability::Usual));
}

#[test]
fn the_ground_is_found_whichever_way_the_faces_are_wound() {
    for flip in [false, true] {
        let mut session = session(Level::from_obj(&rewritten(|vertex| vertex, flip), Axes::OBJ).unwrap());
        let [court, terrace] = [[-6.0, 0.76, 14.0], [10.0, 3.76, -14.0]].map(|place| Axes::OBJ.inward(place.into()));
        assert!(find(&mut session, request(court, terrace)).is_some());
        let navigation = session.overlay().navigation();
        assert_eq!(navigation.reach(navigation.locate(court).unwrap().polygon), Reachability::Usual);
    }
}
