//! Runs one bot's senses on one snapshot.

use super::index::SnapshotView;
use super::sensing::Sensing;
use super::sightlines::Sightlines;
use crate::brain::context::BotContext;
use crate::brain::memory::{Beliefs, OwnEvents};
use crate::brain::skill::Skill;
use crate::frame::{Life, Player, PlayerId};
use crate::math::Rng;

/// Brings `beliefs` up to date. `target` gets the most attention.
pub fn perceive(
    ctx: &BotContext,
    view: &SnapshotView,
    skill: &Skill,
    rng: &mut Rng,
    beliefs: &mut Beliefs,
    target: Option<PlayerId>,
    sightlines: &mut Sightlines,
) {
    let before = beliefs.now;
    read_own_player(ctx, view, beliefs);
    forget_departed(ctx, beliefs);
    let mut sensing = Sensing { view: *view, ctx, skill, rng, beliefs, sightlines, most_remote: None };
    sensing.follow_movers(before);
    if sensing.beliefs.is_alive() {
        sensing.look(target);
        sensing.hear_call_outs();
    }
    sensing.feel();
    sensing.listen();
}

fn read_own_player(ctx: &BotContext, view: &SnapshotView, beliefs: &mut Beliefs) {
    let before = beliefs.own;
    let own = view.player(before.id);
    beliefs.present = own.is_some();
    beliefs.now = ctx.now;
    beliefs.own = own.copied().unwrap_or(Player { life: Life::Absent, ..before });
    let spawned = beliefs.own.life == Life::Alive && before.life != Life::Alive;
    let teleported = !spawned && beliefs.own.teleports != before.teleports;
    beliefs.news = OwnEvents { spawned, teleported, ..OwnEvents::default() };
    if beliefs.own.life != before.life {
        beliefs.life_changed_at = ctx.now;
    }
}

/// Forgets whoever the scoreboard shows to have left, or to have changed sides. One whom the host makes a target is kept.
fn forget_departed(ctx: &BotContext, beliefs: &mut Beliefs) {
    let sides = (ctx.scoreboard.sides_version, ctx.forced_target);
    if std::mem::replace(&mut beliefs.sides, sides) == sides {
        return;
    }
    for index in (0..beliefs.contacts.len()).rev() {
        let id = beliefs.contacts[index].id;
        let relation = beliefs.relation_to(ctx, id);
        let enemy = ctx.makes_enemy(id, relation);
        let contact = &mut beliefs.contacts[index];
        let has_changed_sides = contact.enemy != enemy && contact.relation != relation;
        contact.enemy = enemy;
        contact.relation = relation;
        if ctx.scoreboard.team_of(id).is_none() || has_changed_sides {
            beliefs.contacts.remove(index);
        }
    }
}
