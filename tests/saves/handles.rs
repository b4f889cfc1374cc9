//! A handle means something only in its own session, and in those that load a save of it.

use ringer::nav::CustomLink;
use ringer::session::{BotSettings, Handle, LoadOptions, Session, SessionError};

use crate::game::*;

type Release = fn(&mut Session, Handle) -> Result<(), SessionError>;

fn one_of_each(session: &mut Session, player: u16) -> [(Handle, Release); 7] {
    let link = CustomLink { from: at(-300.0, 0.0), to: at(300.0, 0.0), seconds: 1.0, tag: 0 };
    let corner = block([500, 300, 0], [550, 350, 50]);
    [
        (session.add_bot(BotSettings { player, ..<_>::default() }).unwrap(), Session::remove_bot),
        (session.find_path(request(link.from, link.to)).unwrap(), Session::release_path),
        (session.add_obstacle(corner).unwrap(), Session::remove_obstacle),
        (session.add_area(&[corner.min, corner.max], 1).unwrap(), Session::remove_area),
        (session.add_section(corner).unwrap(), Session::remove_section),
        (session.load_section(Some(&annex()), None).unwrap(), Session::remove_section),
        (session.add_link(link).unwrap(), Session::remove_link),
    ]
}

fn check_stale(session: &mut Session, handles: [(Handle, Release); 7]) {
    for (handle, release) in handles {
        assert!(matches!(release(session, handle), Err(SessionError::StaleHandle(_))), "{handle:?}");
    }
}

fn check_live(session: &mut Session, handles: [(Handle, Release); 7]) {
    handles.into_iter().for_each(|(handle, release)| release(session, handle).unwrap());
}

#[test]
fn no_kind_of_handle_works_in_another_session_alive_or_later() {
    let of_the_dead = one_of_each(&mut empty_session(), 0);
    let [mut first, mut second] = [empty_session(), empty_session()];
    let [firsts, seconds] = [&mut first, &mut second].map(|session| one_of_each(session, 0));
    check_stale(&mut first, of_the_dead);
    check_stale(&mut first, seconds);
    check_stale(&mut second, firsts);
    check_live(&mut first, firsts);
    check_live(&mut second, seconds);
    assert!(firsts.iter().all(|(handle, _)| handle.to_bits() < 1 << f64::MANTISSA_DIGITS));
}

#[test]
fn a_save_keeps_its_own_handles_and_no_others() {
    for durable_only in [false, true] {
        let options = LoadOptions { durable_only, ..<_>::default() };
        let mut saver = empty_session();
        let saved = one_of_each(&mut saver, 0);
        let save = saver.save();
        let after_saving = one_of_each(&mut saver, 1);
        let mut loader = empty_session();
        let before_loading = one_of_each(&mut loader, 0);
        for session in [&mut loader, &mut saver] {
            session.load(&save, options).unwrap();
            let after_loading = one_of_each(session, 1);
            check_stale(session, after_saving);
            check_stale(session, before_loading);
            check_live(session, saved);
            check_live(session, after_loading);
        }
    }
}

#[test]
fn handles_repeat_for_a_host_that_asks_even_across_a_save() {
    let repeatable = || {
        let mut session = empty_session();
        session.use_repeatable_handles().unwrap();
        session
    };
    let handles = |session: &mut Session, player| one_of_each(session, player).map(|(handle, _)| handle);
    let [mut first, mut second, mut loader] = [(); 3].map(|()| repeatable());
    assert_eq!(handles(&mut first, 0), handles(&mut second, 0));
    loader.load(&first.save(), LoadOptions::default()).unwrap();
    assert_eq!(handles(&mut first, 1), handles(&mut loader, 1));
    assert!(first.use_repeatable_handles().is_err());
}

#[test]
fn sessions_that_are_given_the_same_calls_have_equal_commands() {
    let [first, second] = [(); 2].map(|()| Game::new().played_to(5).session);
    assert!(first.commands() == second.commands() && first.commands()[0].bot != second.commands()[0].bot);
}
