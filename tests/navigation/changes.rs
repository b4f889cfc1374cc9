//! Obstacles, sections and the host's own links.

use ringer::level::Activation;
use ringer::math::Vec3;
use ringer::nav::{Abilities, CustomLink, PathRequest, PathState, Travel};
use ringer::rules::Rules;
use ringer::session::{Session, Settings, SharedLevel};

use crate::levels::*;
use crate::support::*;

#[test]
fn only_the_paths_that_an_obstacle_lands_on_need_repathing() {
    let mut session = session(two_doorways());
    let near = find_and_keep(&mut session, request(WEST, EAST));
    let far = find_and_keep(&mut session, request(at(-400, 384, 0), at(400, 384, 0)));
    let obstacle = session.add_obstacle(block([-200, 16, 0], [-100, 100, 64])).unwrap();
    assert_eq!(changes(&mut session), [], "a unit beside the box is not in its way");
    session.move_obstacle(obstacle, NEAR_DOORWAY.moved(Vec3::Z * 57.0)).unwrap();
    assert_eq!(changes(&mut session), [], "nor is a unit over its head");

    session.move_obstacle(obstacle, NEAR_DOORWAY).unwrap();
    assert_eq!(changes(&mut session), [near]);
    assert_eq!(state(&session, near), PathState::NeedsRepathing);
    session.repath(near, WEST).unwrap();
    assert_eq!(changes(&mut session), [near]);
    assert_eq!(state(&session, near), PathState::Valid);
    assert_clear(&session, session.path(near).unwrap(), &[NEAR_DOORWAY]);

    session.move_obstacle(obstacle, FAR_DOORWAY).unwrap();
    assert_eq!(changes(&mut session), [near, far]);
    session.remove_obstacle(obstacle).unwrap();
    assert_near(route(&mut session, WEST, EAST).length(), 800.0, 1.0);
    assert!(session.remove_obstacle(obstacle).is_err());
}

#[test]
fn a_crate_in_the_open_is_passed_closely() {
    let mut session = session(yard(|_| {}));
    let obstacle = block([-150, -40, 0], [-50, 60, 64]);
    session.add_obstacle(obstacle).unwrap();
    let path = route(&mut session, WEST, EAST);
    assert_clear(&session, &path, &[obstacle]);
    let shortest = [WEST, at(-165, -55, 0), at(-35, -55, 0), EAST].windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    assert_near(path.length(), shortest, 0.02 * shortest);
}

#[test]
fn a_blocked_request_is_woken_when_a_way_opens_and_a_hopeless_one_is_not() {
    let mut session = session(yard(|builder| {
        wall_with_doorway(builder);
        walkway(builder, 2000, 2200, 0);
        spawn(builder, at(2100, 0, 0));
    }));
    let obstacle = session.add_obstacle(NEAR_DOORWAY).unwrap();
    let [blocked, hopeless] = [EAST, at(2100, 0, 0)].map(|to| find_and_keep(&mut session, request(WEST, to)));
    assert_eq!([blocked, hopeless].map(|path| state(&session, path)), [PathState::NoPath; 2]);
    session.remove_obstacle(obstacle).unwrap();
    assert_eq!(changes(&mut session), [blocked]);
}

#[test]
fn an_obstacle_counts_on_its_own_floor_only() {
    let mut session = session(footbridge());
    let over = find_and_keep(
        &mut session,
        PathRequest { abilities: Abilities::empty(), ..request(at(-330, 0, 16), at(330, 0, 16)) },
    );
    let under = find_and_keep(&mut session, request(at(0, -300, 0), at(0, 300, 0)));
    assert!(session.path(over).unwrap().waypoints().iter().all(|point| point.position.y.abs() < 1.0));
    let obstacle = session.add_obstacle(block([-32, -32, 0], [32, 32, 48])).unwrap();
    assert_eq!(changes(&mut session), [under]);
    session.move_obstacle(obstacle, block([-32, -32, 128], [32, 32, 176])).unwrap();
    assert_eq!(changes(&mut session), [over]);
}

#[test]
fn an_obstacle_in_a_jumps_flight_closes_it() {
    let mut session = session(level(|builder| {
        walkway(builder, -512, -80, 0);
        walkway(builder, 80, 512, 0);
    }));
    let path = find_and_keep(&mut session, request(WEST, EAST));
    session.add_obstacle(block([-4, -512, 80], [4, 512, 200])).unwrap();
    assert_eq!(changes(&mut session), [path]);
    assert!(find(&mut session, request(WEST, EAST)).is_none());
}

#[test]
fn an_obstacle_between_a_switch_and_its_door_is_gone_round() {
    let mut session = session(yard(|builder| {
        wall_with_doorway(builder);
        let model = door(builder, NEAR_DOORWAY, Activation::Switch);
        switch(builder, block([-200, 400, 0], [-136, 464, 64]), false, model);
    }));
    let obstacle = block([-260, 180, 0], [-16, 220, 64]);
    session.add_obstacle(obstacle).unwrap();
    let path = route(&mut session, WEST, EAST);
    assert_eq!(moves(&path), [Travel::Press, Travel::Door]);
    assert_clear(&session, &path, &[obstacle]);
}

#[test]
fn no_path_enters_a_section_while_it_is_unloaded() {
    let mut session = session(two_doorways());
    let east = block([16, -512, -64], [512, 512, TALL]);
    let section = session.add_section(east).unwrap();
    let [inside, outside] = [EAST, at(-400, 400, 0)].map(|to| find_and_keep(&mut session, request(WEST, to)));
    session.set_section_loaded(section, false).unwrap();
    assert_eq!(changes(&mut session), [inside]);
    session.repath(inside, WEST).unwrap();
    session.step();
    assert_eq!([inside, outside].map(|path| state(&session, path)), [PathState::NoPath, PathState::Valid]);
    assert!((0..200).all(|_| session.random_position(None).unwrap().unwrap().x < 16.0));
    session.set_section_loaded(section, true).unwrap();
    session.step();
    assert_eq!(state(&session, inside), PathState::NeedsRepathing);
    route(&mut session, WEST, EAST);
    assert!(session.remove_obstacle(section).is_err(), "a handle of another kind is stale");
}

const FAR_ISLAND: Vec3 = at(60_000, 0, 0);

fn islands() -> Session {
    session(yard(|builder| {
        walkway(builder, 59_800, 60_200, 0);
        spawn(builder, FAR_ISLAND);
    }))
}

#[test]
fn a_custom_link_may_be_of_any_length_and_leads_one_way() {
    let mut session = islands();
    let [across, local] = [FAR_ISLAND, EAST].map(|to| find_and_keep(&mut session, request(WEST, to)));
    let link = session.add_link(CustomLink { from: EAST, to: FAR_ISLAND, seconds: 30.0, tag: 7 }).unwrap();
    assert_eq!(changes(&mut session), [across]);
    session.repath(across, WEST).unwrap();
    assert_eq!(changes(&mut session), [across]);
    assert_eq!(moves(session.path(across).unwrap()), [Travel::Custom]);
    assert_near(session.path(across).unwrap().seconds, 30.0 + 800.0 / RULES.run_speed, 0.1);

    let back = find_and_keep(&mut session, request(FAR_ISLAND, WEST));
    session.remove_link(link).unwrap();
    assert_eq!(changes(&mut session), [across]);
    assert_eq!([local, back].map(|path| state(&session, path)), [PathState::Valid, PathState::NoPath]);
    assert!(session.add_link(CustomLink { from: EAST, to: at(9000, 0, 0), seconds: 1.0, tag: 0 }).is_err());
}

#[test]
fn a_waypoint_keeps_its_link_when_another_is_removed() {
    let mut session = islands();
    let other = session.add_link(CustomLink { from: FAR_ISLAND, to: EAST, seconds: 1.0, tag: 1 }).unwrap();
    session.add_link(CustomLink { from: EAST, to: FAR_ISLAND, seconds: 1.0, tag: 2 }).unwrap();
    let path = find_and_keep(&mut session, request(WEST, FAR_ISLAND));
    let tag = |session: &Session| {
        let link = session.path(path).unwrap().waypoints().iter().find_map(|point| point.link).unwrap();
        session.overlay().reviewed_navigation().mesh.link(link).tag
    };
    session.remove_link(other).unwrap();
    assert_eq!(tag(&session), 2);
    assert_eq!(changes(&mut session), []);
    assert_eq!(tag(&session), 2);
}

#[test]
fn a_change_belongs_to_one_session_and_a_checkpoint_undoes_it() {
    let level = SharedLevel::new(yard(wall_with_doorway));
    let [mut changed, mut other] =
        [(); 2].map(|()| Session::new(&level, Rules::openarena(), Settings::default()).unwrap());
    let before = changed.checkpoint();
    changed.add_obstacle(NEAR_DOORWAY).unwrap();
    assert!(find(&mut changed, request(WEST, EAST)).is_none());
    route(&mut other, WEST, EAST);
    changed.restore(&before).unwrap();
    route(&mut changed, WEST, EAST);
}
