//! `golden-1.save` is the game at frame `FULL`, as the first release with saved games wrote it, and `golden-1.json` has the
//! host's handles. Neither may ever change, and nor may the game's level, rules and first `FULL` frames.

use ringer::session::{LoadOptions, Resumption};

use crate::durable::{FULL, check_all_is_there};
use crate::game::{HostState, empty_session};

#[test]
fn the_golden_save_opens_whole() {
    let mut session = empty_session();
    let report = session.load(include_bytes!("golden-1.save"), LoadOptions::default()).unwrap();
    assert_eq!((report.resumption, report.time), (Resumption::OtherBuild, 23_950));
    check_all_is_there(
        session,
        HostState::at_spawns(FULL, serde_json::from_str(include_str!("golden-1.json")).unwrap()),
    );
}
