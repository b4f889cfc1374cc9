//! Which bots an order goes to.

use super::bot::Bot;
use super::team::Radio;
use crate::frame::{Audience, Life, ObjectiveKind, Order, OrderKind, Player, PlayerId, Snapshot};

/// The bots that an audience stands for, among those in the game. `bot_of` finds a player's bot.
pub(crate) fn recipients<'a>(
    snapshot: &Snapshot,
    radio: &Radio,
    bot_of: impl Fn(PlayerId) -> Option<&'a Bot>,
    audience: Audience,
    order: &Order,
) -> Vec<PlayerId> {
    let in_game = snapshot.players.iter().filter(|player| player.life != Life::Absent);
    let bots = in_game.filter_map(|player| Some((player, bot_of(player.id)?)));
    let team = match audience {
        Audience::Player(id) => return bots.map(|(player, _)| player.id).filter(|own| *own == id).collect(),
        Audience::Everyone(team) | Audience::Best(team) => team,
    };
    let side = bots.filter(|(player, _)| player.team == team && Some(player.id) != order.player);
    if matches!(audience, Audience::Everyone(_)) || order.kind == OrderKind::Stop {
        return side.map(|(player, _)| player.id).collect();
    }
    let ally = order.player.and_then(|id| snapshot.player_in_game(id)).filter(|other| other.team == team);
    let objective = || {
        let defends = order.kind == OrderKind::DefendBase;
        let mut own = radio.channel(team).objectives.iter();
        own.find(|objective| (objective.kind == ObjectiveKind::Defend) == defends).map(|objective| objective.position)
    };
    let focus = order.place.or(ally.map(|ally| ally.body.origin)).or_else(objective);
    let cost = |(player, bot): &(&Player, &Bot)| {
        let tuning = &bot.tuning().orders;
        let handicaps = [
            (bot.order().is_some_and(|status| status.state.is_live()), tuning.busy_distance),
            (player.life != Life::Alive, tuning.busy_distance),
            (snapshot.objectives.iter().any(|objective| objective.carrier == Some(player.id)), tuning.carrier_distance),
        ];
        let distance = focus.map_or(0.0, |focus| focus.distance(player.body.origin));
        distance + handicaps.iter().filter(|(applies, _)| *applies).map(|(_, extra)| extra).sum::<f32>()
    };
    side.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|(player, _)| player.id).into_iter().collect()
}
