//! What the viewer's page is told of a match.

use ringer::replay::{Phase, Replay, viewer};
use serde_json::{Value, json};

use crate::scripted_host::ScriptedHost;

#[test]
fn the_graph_ends_on_the_point_that_ends_the_match() {
    let mut host = ScriptedHost::new(2);
    host.snapshot.team_scores = [2, 1];
    host.snapshot.players[0].score = 7;
    host.run(1000);
    host.session.record_phase(Phase::Over);
    host.snapshot.team_scores = [3, 1];
    host.snapshot.players[0].score = 12;
    host.run(1000);

    let page = viewer::page(&Replay::from_bytes(host.bytes()).unwrap());
    let (_, data) = page.split_once("type=\"application/json\">").unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let last = data["timeline"]["samples"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["teams"], &last["players"][0][2]), (&json!([3, 1]), &json!(12)));
}
