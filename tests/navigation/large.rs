//! Levels that are built a tile at a time: hills, towns and towers, and sessions that do not wait for them.

use ringer::jobs::SingleThread;
use ringer::level::{Contents, Level, LevelBuilder};
use ringer::math::{Rng, Vec2, Vec3};
use ringer::nav::{Abilities, BuildError, CustomLink, Navigation, PathRequest, Reachability, Travel};
use ringer::session::{Session, Settings, SharedLevel};

use crate::field::*;
use crate::support::{find, moves, request};

/// Wide enough not to be flooded.
const SIDE: f32 = 256.0;

fn hills(add: impl FnOnce(&mut LevelBuilder)) -> Level {
    let mut builder = LevelBuilder::new();
    add_hills(&mut builder, Vec2::ZERO, SIDE);
    add_spawn(&mut builder, on_hills(10.0, 10.0));
    add(&mut builder);
    builder.build().unwrap()
}

fn village() -> Level {
    hills(|builder| {
        (1..4).for_each(|house| add_house(builder, Vec2::splat(50.0 * house as f32), &mut Rng::new(house, 0)))
    })
}

fn session_on(level: Level) -> Session {
    Session::new(&SharedLevel::new(level), soldier(), Settings::default()).unwrap()
}

#[test]
fn plain_ground_keeps_no_lattice_and_is_known_to_a_few_centimetres() {
    let level = SharedLevel::new(hills(|_| {}));
    let navigation = level.navigation(&soldier()).unwrap();
    let cells: usize = navigation.mesh.polygons.iter().map(|polygon| polygon.cells as usize).sum();
    assert!(cells > 1_400_000 && navigation.ground.bytes() < cells, "{cells} cells");
    let mut rng = Rng::new(1, 0);
    for _ in 0..2000 {
        let place =
            navigation.locate(on_hills(rng.between(1.0, SIDE - 1.0), rng.between(1.0, SIDE - 1.0))).unwrap().point;
        let floor = level.world().scene().sweep(
            place + Vec3::Z * METRE,
            place - Vec3::Z * METRE,
            soldier().movement.hull,
            Contents::SOLID,
        );
        assert!(floor.end.distance(place) < 0.08 * METRE, "{place} and {}", floor.end);
    }
}

#[test]
#[allow(deprecated)]
fn a_packed_cell_can_still_be_had_by_reference() {
    let navigation = SharedLevel::new(hills(|_| {})).navigation(&soldier()).unwrap();
    let id = navigation.ground.beneath(on_hills(70.0, 90.0)).unwrap();
    let cell = navigation.ground.get(id);
    assert_eq!(navigation.ground.cell(id).z, cell.z);
    assert_eq!(navigation.ground.column(cell.x.into(), cell.y.into()).map(|(id, _)| id).collect::<Vec<_>>(), [id]);
}

#[test]
fn tiles_are_the_same_with_any_workers_or_slices_and_from_a_cache() {
    let level = SharedLevel::new(village());
    let saved = |navigation: Navigation| navigation.to_bytes(level.world().level());
    let whole = saved(level.begin_build(&soldier()).finish(&SingleThread).unwrap());
    let mut builder = level.begin_build(&soldier());
    let sliced = std::iter::repeat_with(|| builder.advance(&Threads(3), 3000).unwrap()).flatten().next().unwrap();
    assert!(saved(sliced) == whole);
    let loaded = Navigation::from_bytes(level.world().level(), &level.profile(&soldier()), &whole).unwrap();
    assert!(saved(loaded) == whole);
}

#[test]
fn a_roof_has_no_links_until_a_ladder_leads_there() {
    let mut session = session_on(village());
    let roof = session.overlay().locate(metres(54.0, 54.0, 30.0)).unwrap();
    assert_eq!(session.overlay().navigation().reach(roof.polygon), Reachability::None);
    let street = on_hills(45.0, 54.0);
    assert!(find(&mut session, request(roof.point, street)).is_none());
    session.add_link(CustomLink { from: street, to: roof.point, seconds: 3.0, tag: 0 }).unwrap();
    settle(&mut session);
    assert!(matches!(
        moves(&find(&mut session, request(roof.point, street)).unwrap())[..],
        [Travel::Drop | Travel::Jump, ..]
    ));
}

#[test]
fn a_bot_goes_into_a_house_and_on_to_a_crate() {
    let mut host = Host::new(session_on(village()));
    let inside = on_hills(55.0, 54.0);
    host.add_bot(on_hills(10.0, 10.0), inside);
    assert!(host.play_until_at(inside, 25.0, |_| {}).is_some(), "at {}", host.origin(0) / METRE);
    let mesh = &host.session.overlay().navigation().mesh;
    let top =
        mesh.links.iter().find(|link| link.travel == Travel::Jump && link.to.z > link.from.z + 0.5 * METRE).unwrap().to;
    let on_foot = PathRequest { abilities: Abilities::empty(), ..request(inside, top) };
    assert!(find(&mut host.session, on_foot).is_none());
    host.session.send_bot(host.bots[0], Some(top)).unwrap();
    assert!(host.play_until_at(top, 25.0, |_| {}).is_some());
    host.play_until_at(Vec3::ZERO, 2.0, |_| {});
    assert!((host.origin(0).z - top.z).abs() < 0.1 * METRE);
}

#[test]
fn a_route_climbs_a_tower_of_twenty_storeys() {
    let mut session = session_on(tower(20));
    let top = metres(12.0, 12.0, 57.0 + WAIST);
    let path = find(&mut session, request(metres(12.0, 12.0, WAIST), top)).unwrap();
    assert!(path.waypoints().last().unwrap().position.distance(top) < 0.2 * METRE);
}

#[test]
fn a_session_that_starts_early_has_its_bot_moving_long_before_its_ground_is_whole() {
    let session =
        Session::starting_early(&SharedLevel::new(village()), soldier(), Settings::default(), Box::new(SingleThread));
    let mut host = Host::new(session.unwrap());
    let all = host.session.navigation_status().waiting_tiles;
    let start = on_hills(200.0, 200.0);
    let goal = on_hills(20.0, 240.0);
    host.add_bot(start, goal);
    while (host.origin(0) - start).truncate().length() < 0.3 * METRE {
        host.think();
        host.act();
        assert!(host.session.navigation_status().waiting_tiles > all * 4 / 5);
    }
    // Running straight takes 37 s.
    assert!(host.play_until_at(goal, 42.0, |_| {}).is_some(), "at {}", host.origin(0) / METRE);
}

#[test]
fn a_level_with_too_much_ground_is_refused_before_any_tile_is_built() {
    let mut builder = LevelBuilder::new();
    add_box(&mut builder, [-3600.0, -3600.0, -1.0], [3600.0, 3600.0, 0.0]);
    add_spawn(&mut builder, metres(0.0, 0.0, WAIST + 0.01));
    let mut build = SharedLevel::new(builder.build().unwrap()).begin_build(&soldier());
    assert_eq!(build.advance(&SingleThread, 1).err(), Some(BuildError::TooMuchGround));
}

#[test]
fn ground_that_is_too_broken_for_the_memory_is_refused_before_the_build() {
    let mut builder = LevelBuilder::new();
    // A height field is refused for its memory alone only if it is vast, so the player is made small instead.
    let mut rng = Rng::new(1, 0);
    let heights: Vec<f32> = (0..1025 * 1025).map(|_| rng.between(0.0, 0.7 * METRE)).collect();
    builder.add_height_field(Vec3::ZERO, Vec2::splat(0.9 * METRE), 1025, &heights, Contents::SOLID).unwrap();
    let mut rules = soldier();
    rules.movement.hull.min = metres(-0.06, -0.06, -WAIST);
    rules.movement.hull.max = metres(0.06, 0.06, WAIST);
    rules.movement.step_height = 0.03 * METRE;
    let refusal = SharedLevel::new(builder.build().unwrap()).begin_build(&rules).advance(&SingleThread, 1).err();
    assert!(matches!(refusal, Some(BuildError::TooMuchMemory { limit: 1024, .. })), "{refusal:?}");
}
