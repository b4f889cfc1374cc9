//! What a bot tells the people on its team unasked. It tells only what it has seen or heard itself.

use super::bases::Bases;
use super::pacing::{Callout, CalloutKind};
use super::phrasebook::{Said, Saying};
use super::state::ChatContext;
use super::whereabouts::Narrator;
use crate::brain::SeenEnemy;
use crate::frame::{Life, Player, PlayerId};
use crate::math::{Millis, Vec3};
use crate::rules::{ItemEffect, ItemKind, Powers};

/// A wait is told to the nearest so many ms, as nobody times an item to the second.
const ROUNDING_MS: Millis = 5000;
/// The powerups that decide a fight. Others are not worth a line.
const DECISIVE: Powers = Powers::DAMAGE.union(Powers::PROTECTION);

/// The most urgent thing that a team's bots have to tell, if it is time. Bots know all this by their radio, so a team
/// without people says nothing.
pub fn next_callout(ctx: &ChatContext, team: u32) -> Option<Callout> {
    let now = ctx.snapshot.time;
    if !ctx.frame.rules().mode.teams || ctx.frame.radio.turned_at != now || ctx.people(team).next().is_none() {
        return None;
    }
    CalloutKind::ALL.into_iter().find_map(|kind| {
        let chatty = ctx.bots(team).filter(|(_, bot)| bot.settings().chatty);
        chatty.filter(|(_, bot)| ctx.chat.pacing(team).allows(bot.tuning(), kind, now)).find_map(|(player, bot)| {
            let narrator = Narrator { ctx, bot, team };
            let mut carrier_place = None;
            let text = match kind {
                CalloutKind::EnemyCarrier => {
                    let (id, place) = narrator.enemy_carrier()?;
                    carrier_place = Some(place);
                    ctx.say(Saying::EnemyCarrier, &[("player", &ctx.chat.name(id)), ("where", &place)])
                }
                CalloutKind::NeedEscort => narrator.need_escort(player)?,
                CalloutKind::PowerupSoon => narrator.powerup_soon()?,
                CalloutKind::PoweredEnemy => narrator.powered_enemy()?,
                CalloutKind::Incoming => narrator.incoming()?,
            };
            (!text.is_empty()).then_some(Callout { kind, team, speaker: player.id, text, carrier_place })
        })
    })
}

impl Narrator<'_> {
    /// Those that it has seen since the radio's last turn, unless all the team's people are beside them.
    fn enemies_to_tell_of(&self) -> impl Iterator<Item = SeenEnemy> {
        let tuning = self.bot.tuning();
        let is_news = |enemy: &SeenEnemy| {
            let is_far = |person: &Player| person.body.origin.distance(enemy.position) > tuning.callouts.obvious_range;
            self.ctx.people(self.team).any(is_far)
        };
        self.bot.enemies_seen_since(self.ctx.snapshot.time - tuning.limits.hearing.radio_period_ms).filter(is_news)
    }

    fn is_carrier(&self, id: PlayerId) -> bool {
        self.ctx.frame.radio.channel(self.team).objectives.iter().any(|objective| objective.carrier == Some(id))
    }

    fn enemy_carrier(&self) -> Option<(PlayerId, Said)> {
        let carrier = self.enemies_to_tell_of().find(|enemy| self.is_carrier(enemy.id))?;
        // The game itself announces the theft, so the ground around the base is no news.
        let bases = Bases::of(&self.ctx.frame, self.team);
        let is_away = bases.is_none_or(|it| it.share(carrier.position) > self.bot.tuning().callouts.escape_share);
        let is_news =
            |place: &Said| is_away && !self.ctx.chat.pacing(self.team).has_told(place, self.ctx.snapshot.time);
        Some((carrier.id, self.whereabouts(carrier.position).filter(is_news)?))
    }

    fn need_escort(&self, own: &Player) -> Option<Said> {
        let tuning = self.bot.tuning();
        let origin = own.body.origin;
        let load = self.bot.carrying().filter(|_| own.life == Life::Alive)?;
        let bases = Bases::of(&self.ctx.frame, self.team)?;
        let way_left = origin.distance(load.destination) / bases.ours.distance(bases.theirs);
        let mut mates =
            self.ctx.frame.radio.channel(self.team).mates.iter().filter(|mate| mate.alive && mate.id != own.id);
        let is_alone = mates.all(|mate| mate.position.distance(origin) > tuning.callouts.escort_range);
        // Most who take a flag die beside it, and a call from there would be read too late.
        let is_away = (tuning.callouts.escort_share..1.0 - tuning.chat.base_share).contains(&way_left);
        let place = self.whereabouts(origin).filter(|_| is_alone && is_away)?;
        Some(self.ctx.say(Saying::NeedEscort, &[("where", &place)]))
    }

    fn powers_of(&self, kind: ItemKind) -> Powers {
        match self.ctx.frame.rules().item(kind).map(|item| item.effect) {
            Some(ItemEffect::Powerup { powers, .. }) => powers,
            _ => Powers::empty(),
        }
    }

    fn powerup_soon(&self) -> Option<Said> {
        let warning = self.bot.tuning().callouts.powerup_warning_ms;
        let spots = self.ctx.frame.knowledge.spots.iter().enumerate();
        let (kind, wait) =
            spots.filter(|(_, spot)| self.powers_of(spot.kind).intersects(DECISIVE)).find_map(|(index, spot)| {
                let wait = self.bot.item_due_at(index)? - self.ctx.snapshot.time;
                (wait > warning / 2 && wait <= warning).then_some((spot.kind, wait))
            })?;
        let time = self.span(((wait + ROUNDING_MS / 2) / ROUNDING_MS).max(1) * ROUNDING_MS);
        Some(self.ctx.say(Saying::PowerupSoon, &[("item", &self.item_name(kind)), ("time", &time)]))
    }

    fn powered_enemy(&self) -> Option<Said> {
        self.enemies_to_tell_of().find_map(|enemy| {
            let powers = enemy.powers & DECISIVE;
            let mut kinds = self.ctx.frame.knowledge.spots.iter().map(|spot| spot.kind);
            let kind = kinds.find(|kind| self.powers_of(*kind).intersects(powers))?;
            let item = self.item_name(kind);
            let place = self.whereabouts_except(enemy.position, Some(kind))?;
            let name = self.ctx.chat.name(enemy.id);
            Some(self.ctx.say(Saying::PoweredEnemy, &[("player", &name), ("item", &item), ("where", &place)]))
        })
    }

    /// Enemies who near the base while there is something there to take. A single one is no news to several defenders.
    fn incoming(&self) -> Option<Said> {
        let bases = Bases::of(&self.ctx.frame, self.team)?;
        let channel = self.ctx.frame.radio.channel(self.team);
        let is_near = |point: Vec3| bases.share(point) < self.bot.tuning().callouts.incoming_share;
        let attackers = || self.enemies_to_tell_of().filter(|enemy| is_near(enemy.position));
        let first = attackers().min_by(|a, b| bases.share(a.position).total_cmp(&bases.share(b.position)))?;
        let count = attackers().count();
        let defenders = channel.mates.iter().filter(|mate| mate.alive && is_near(mate.position)).count();
        let is_stolen = channel.objectives.iter().any(|it| it.carrier.is_some_and(|id| channel.mate(id).is_none()));
        let place = self.whereabouts(first.position).filter(|_| count >= defenders.min(2) && !is_stolen)?;
        let saying = if count > 1 { Saying::IncomingMany } else { Saying::IncomingOne };
        Some(self.ctx.say(saying, &[("count", &count), ("where", &place)]))
    }
}
