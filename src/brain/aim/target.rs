//! Whom to fight.

use crate::brain::atlas::Atlas;
use crate::brain::beliefs::{Beliefs, Contact};
use crate::frame::PlayerId;
use crate::math::Millis;

/// A target stays one for this long after it was last in view.
const MEMORY_MS: Millis = 700;
/// Whoever has hurt the bot this recently is answered first.
const GRUDGE_MS: Millis = 1500;

/// A target in an earlier slot may yet step behind cover before the shot, so a later one is missed a frame late.
pub fn has_in_view(atlas: &Atlas, beliefs: &Beliefs, target: &Contact) -> bool {
    let moves_after = atlas.rules().commands_run_in_slot_order && target.id > beliefs.own.id;
    atlas.now - target.seen_at <= if moves_after { atlas.frame_ms } else { 0 }
}

/// The enemy that is quickest to deal with: near, near the crosshair and weak. Carriers, and whoever is `wanted`, come first.
pub fn choose_target(
    atlas: &Atlas,
    beliefs: &Beliefs,
    held: Option<PlayerId>,
    wanted: Option<PlayerId>,
) -> Option<PlayerId> {
    let (now, body) = (atlas.now, &beliefs.own.body);
    let is_held = |enemy: &Contact| Some(enemy.id) == held;
    let fair_game = || {
        beliefs
            .enemies(now)
            .filter(|enemy| enemy.is_noticed(now) || (is_held(enemy) && now - enemy.seen_at < MEMORY_MS))
    };
    if fair_game().nth(1).is_none() {
        return fair_game().next().map(|enemy| enemy.id);
    }
    let objectives = &beliefs.channel(atlas).objectives;
    let is_wanted =
        |enemy: &Contact| wanted == Some(enemy.id) || objectives.iter().any(|load| load.carrier == Some(enemy.id));
    let is_called = |enemy: &Contact| beliefs.channel(atlas).call_outs.iter().any(|called| called.enemy == enemy.id);
    let forward = body.view.forward();
    let reluctance = |enemy: &Contact| {
        let offset = enemy.position - body.origin;
        let turn = 1.0 - offset.normalize_or_zero().dot(forward);
        let factors = [
            (is_held(enemy), 0.6),
            (now - enemy.hurt_me_at < GRUDGE_MS, 0.7),
            (!has_in_view(atlas, beliefs, enemy), 4.0),
            (is_wanted(enemy), 0.3),
            (is_called(enemy), 0.6),
        ];
        let weight: f32 = factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        (offset.length() + 200.0 + 800.0 * turn + 2.0 * (enemy.health + enemy.armor)) * weight
    };
    fair_game().map(|enemy| (reluctance(enemy), enemy.id)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
