//! A level of triangles with no entities, told in different axes and units.

use ringer::level::Level;
use ringer::math::{Axes, Vec3};
use ringer::nav::Reach;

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
fn the_ground_is_found_whichever_way_the_faces_are_wound() {
    for flip in [false, true] {
        let mut session = session(Level::from_obj(&rewritten(|vertex| vertex, flip), Axes::OBJ).unwrap());
        let [court, terrace] = [[-6.0, 0.76, 14.0], [10.0, 3.76, -14.0]].map(|place| Axes::OBJ.inward(place.into()));
        assert!(find(&mut session, request(court, terrace)).is_some());
        let navigation = session.overlay().navigation();
        assert_eq!(navigation.reach(navigation.locate(court).unwrap().polygon), Reach::Usual);
    }
}
