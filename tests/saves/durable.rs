//! Without its exact state, a save still brings back all that the host put in.

use ringer::frame::{Activity, Audience, Order, OrderKind, OrderState};
use ringer::nav::{Abilities, PathState};
use ringer::replay::BUILD;
use ringer::rules::Relation;
use ringer::session::{LoadOptions, Resumption, Session, SessionError, Settings};

use crate::game::*;
use crate::refusals::edited;

/// By this frame the game has made every kind of change.
pub const FULL: u32 = 280;

pub fn settle(session: &mut Session) {
    let is_done = |_| {
        session.step();
        session.navigation_status().waiting_tiles == 0
    };
    assert!((0..2000).any(is_done));
}

/// Of a session that has just loaded the durable part of a save from frame [`FULL`]. It then plays the match to its end,
/// which uses the rest of the host's handles.
pub fn check_all_is_there(mut session: Session, host: HostState) {
    for (player, bot) in (1..).zip(&host.handles.bots) {
        let settings = session.bot_settings(*bot).unwrap();
        assert_eq!((settings.player, settings.skill, settings.chatty), (player, 4.5, true));
        assert_eq!(session.tuning(*bot).unwrap().get(TUNED_KEY).unwrap() == 123.0, player == 3);
        assert_eq!(session.area_costs(*bot).unwrap().0[3], if player == 1 { 6.0 } else { 1.0 });
    }
    assert_eq!(session.remove_bot(host.handles.removed_bot), Err(SessionError::StaleHandle("bot")));
    let camp = session.order_of(host.handles.bots[0]).unwrap().unwrap();
    assert_eq!((camp.order.kind, camp.order.place), (OrderKind::Camp, Some(at(500.0, -400.0))));
    assert!(camp.state.is_live() && camp.expires_at == 10_000 + 269 * FRAME_MS + 300_000);
    assert_eq!(session.order_of(host.handles.bots[1]).unwrap().unwrap().order.player, Some(0));
    let directions = session.directions(host.handles.bots[2]).unwrap();
    let given = crate::directions::directions();
    assert_eq!((directions.control, directions.patrol.stops), (given.control, given.patrol.stops));
    assert_eq!((directions.goals, directions.actions), (given.goals, given.actions));
    assert_eq!(String::from_utf8_lossy(&session.save_durable()).matches("\"is_opaque\":true").count(), 1);
    assert!(session.calibration(0).is_some());
    assert_eq!(session.factions().relation(&rules().mode, 1, 3), Relation::Neutral);

    settle(&mut session);
    let overlay = session.overlay();
    assert!(!overlay.is_free(at(-170.0, 20.0)), "the cart, where it stopped");
    assert!(!overlay.is_free(at(240.0, 30.0)) && overlay.is_free(at(150.0, 0.0)), "the barrel, as it was reshaped");
    assert!(!overlay.is_free(at(600.0, 400.0)), "the closed section");
    let kind_at = |point| overlay.navigation().mesh.polygon(overlay.locate(point).unwrap().polygon).kind;
    assert_eq!([at(-265.0, 30.0), at(-500.0, 30.0)].map(kind_at), [3, 0], "the mud");
    assert!(session.scene().sees(at(-100.0, -100.0), at(100.0, -100.0)), "the wall");
    assert!(!session.scene().sees(at(890.0, 120.0).with_z(99.0), at(890.0, 120.0).with_z(9.0)), "the annex's ramp");
    assert!(session.can_go(at(0.0, 0.0), at(950.0, -100.0), Abilities::USUAL).unwrap(), "the annex");
    assert!(session.travel_time(at(-650.0, 450.0), at(-650.0, -450.0), Abilities::all()).unwrap().unwrap() < 1.0);
    assert_eq!(host.handles.paths.len(), 5);
    for path in host.handles.paths.iter().map(|path| session.path(*path).unwrap()) {
        assert_eq!((path.trip.request.from, path.trip.costs.0[3]), (at(-650.0, 0.0), 6.0));
    }

    let mut game = Game { session, host }.played_to(FULL + 2);
    assert!(game.host.handles.paths.iter().any(|path| game.session.path(*path).unwrap().state != PathState::Computing));
    let sent = game.session.explain(game.host.handles.bots[4]).unwrap().activity;
    assert!(matches!(sent, Activity::Sent | Activity::Arrived), "{sent:?}");
    // Only the German phrasebook, and the bot's name, make sense of this.
    game.session.hear_chat(0, ringer::session::ChatScope::Team, "Flo folge mir").unwrap();
    assert_eq!(game.session.order_of(game.host.handles.bots[5]).unwrap().unwrap().order.kind, OrderKind::Follow);
    let kills = game.host.kills;
    let Game { mut session, host } = game.played_to(FRAMES);
    assert!(host.kills > kills);
    session.remove_obstacle(host.handles.barrel).and(session.remove_area(host.handles.mud)).unwrap();
    session.remove_link(host.handles.link).and(session.remove_section(host.handles.closed)).unwrap();
}

#[test]
fn another_build_gets_all_that_the_host_put_in_and_is_told_so() {
    let Game { mut session, host } = Game::new().played_to(FULL);
    // A death may have ended it.
    session.start_action(host.handles.bots[2], crate::directions::directions().actions[0]).unwrap();
    let save = edited(&session.save(), |json| json.replace(BUILD, "0.9.0+0"));
    let mut loaded = empty_session();
    let report = loaded.load(&save, LoadOptions::default()).unwrap();
    assert_eq!((report.resumption, report.time, report.empty_sections), (Resumption::OtherBuild, session.time(), 0));
    check_all_is_there(loaded, host);
}

#[test]
fn the_host_is_told_why_the_exact_state_was_not_used() {
    let session = Game::new().played_to(30).session;
    let usual = LoadOptions::default();
    let outcome = |mut session: Session, save: &[u8], options| session.load(save, options).unwrap().resumption;
    assert_eq!(outcome(empty_session(), &session.save_durable(), usual), Resumption::DurableOnly);
    let save = session.save();
    assert_eq!(outcome(empty_session(), &save, LoadOptions { durable_only: true, ..usual }), Resumption::DurableOnly);
    let roomier = Session::new(&LEVEL, rules(), Settings { max_players: 20, ..settings(1) }).unwrap();
    assert_eq!(outcome(roomier, &save, usual), Resumption::OtherSetup);
    let mut patched = rules();
    patched.vitals.spawn_health += 1;
    let patched = Session::new(&LEVEL, patched, settings(1)).unwrap();
    assert_eq!(outcome(patched, &save, LoadOptions { other_rules: true, ..usual }), Resumption::OtherSetup);
    let unbuilt = Session::starting_early(&bare_level(), rules(), settings(1), Box::new(ringer::jobs::SingleThread));
    assert_eq!(outcome(unbuilt.unwrap(), &save, usual), Resumption::OtherSetup);
}

#[test]
fn a_section_that_had_only_baked_navigation_is_reported() {
    let mut baker = empty_session();
    baker.load_section(Some(&annex()), None).unwrap();
    settle(&mut baker);
    let baked = baker.bake_section(annex().world().level().bounds()).unwrap();
    let mut session = empty_session();
    let section = session.load_section(None, Some(&baked)).unwrap();
    let save = session.save();
    for (durable_only, empty_sections) in [(false, 0), (true, 1)] {
        let mut loaded = empty_session();
        assert_eq!(
            loaded.load(&save, LoadOptions { durable_only, ..<_>::default() }).unwrap().empty_sections,
            empty_sections
        );
        settle(&mut loaded);
        assert_eq!(loaded.overlay().locate(at(950.0, -100.0)).is_none(), durable_only);
        loaded.remove_section(section).unwrap();
    }
}

#[test]
fn a_save_that_is_made_right_after_a_load_keeps_the_clock() {
    let saver = Game::new().played_to(3).session;
    let mut session = empty_session();
    session.load(&saver.save_durable(), LoadOptions::default()).unwrap();
    assert_eq!(session.load(&session.save(), LoadOptions::default()).unwrap().time, saver.time());
}

#[test]
fn an_order_for_an_item_that_a_patch_has_taken_away_is_impossible() {
    let Game { mut session, host } = Game::new().played_to(3);
    let mut patched = rules();
    patched.items.truncate(1);
    let order = Order { kind: OrderKind::GetItem, item: rules().item_named("item_armor_body"), ..Order::default() };
    assert!(order.item > Some(0));
    session.give_order(Audience::Player(1), order).unwrap();
    let mut loaded = Session::new(&LEVEL, patched, settings(1)).unwrap();
    loaded.load(&session.save(), LoadOptions { other_rules: true, ..<_>::default() }).unwrap();
    loaded.load(&loaded.save_durable(), LoadOptions::default()).unwrap();
    assert_eq!(loaded.order_of(host.handles.bots[0]).unwrap().unwrap().state, OrderState::Impossible);
}
