//! What a bot calls a place or an item. Nothing here allocates, as call-outs are made within frames.

use super::bases::Bases;
use super::lexicon::class_words;
use super::phrasebook::{Said, Saying};
use super::state::{ChatContext, shortened};
use crate::brain::{Bot, Spot};
use crate::level::{Cluster, NamedLocation};
use crate::math::{Millis, Vec3};
use crate::rules::{ItemEffect, ItemKind};

/// A bot that is putting something into words for its team.
pub struct Narrator<'a> {
    pub ctx: &'a ChatContext<'a>,
    pub bot: &'a Bot,
    pub team: u32,
}

#[derive(Clone, Copy)]
enum Landmark<'a> {
    Location(&'a NamedLocation),
    Base { ours: bool },
    Item(ItemKind),
    Middle,
    Side { ours: bool },
}

/// Without colour codes, or the spaces that they leave.
pub fn location_name(location: &NamedLocation) -> Said {
    let coloured: Said = shortened(&location.name);
    let mut name = Said::new();
    for word in coloured.split_whitespace() {
        name.push_str(if name.is_empty() { "" } else { " " });
        name.push_str(word);
    }
    name
}

impl<'a> Narrator<'a> {
    pub fn of(ctx: &'a ChatContext<'a>, bot: &'a Bot) -> Option<Self> {
        Some(Self { ctx, bot, team: ctx.snapshot.player_in_game(bot.player())?.team })
    }

    pub fn item_name(&self, kind: ItemKind) -> Said {
        let class = self.ctx.frame.rules().item(kind).map_or("", |item| &item.class);
        self.ctx.chat.phrasebook().item_name(class).map(shortened).unwrap_or_else(|| {
            let mut name = Said::new();
            let mut letters = class_words(class).chars().map(|letter| if letter == '_' { ' ' } else { letter });
            let _cut_short = letters.try_for_each(|letter| name.try_push(letter));
            name
        })
    }

    pub fn span(&self, span: Millis) -> Said {
        match span / 1000 {
            60 => self.ctx.say(Saying::OneMinute, &[]),
            seconds if seconds > 0 && seconds % 60 == 0 => self.ctx.say(Saying::Minutes, &[("count", &(seconds / 60))]),
            seconds => self.ctx.say(Saying::Seconds, &[("count", &seconds)]),
        }
    }

    /// The nearest that is not walled off, which is the one that a game's team display shows.
    fn location(&self, point: Vec3) -> Option<&'a NamedLocation> {
        let level = self.ctx.frame.world.level();
        let mut here = Cluster::UNKNOWN;
        level.visibility().locate([((), [point; 2])].into_iter(), |(), cluster| here = cluster);
        let pvs_row = self.ctx.frame.pvs_row(here);
        let range = self.bot.tuning().chat.location_range;
        let near =
            level.locations().iter().filter(|it| it.position.distance(point) < range && !location_name(it).is_empty());
        let mut nearest: Option<&NamedLocation> = None;
        level.visibility().locate(near.map(|location| (location, [location.position; 2])), |location, cluster| {
            if !pvs_row.hides(cluster)
                && nearest.is_none_or(|it| location.position.distance(point) < it.position.distance(point))
            {
                nearest = Some(location);
            }
        });
        nearest
    }

    /// The nearest weapon or major item.
    fn item_near(&self, point: Vec3, except: Option<ItemKind>) -> Option<ItemKind> {
        let frame = &self.ctx.frame;
        let distance = |spot: &&Spot| frame.navigation.items[spot.index].position.distance(point);
        let is_weapon =
            |kind| matches!(frame.rules().item(kind).map(|item| item.effect), Some(ItemEffect::Weapon { .. }));
        let notable = frame
            .knowledge
            .spots
            .iter()
            .filter(|spot| (spot.major || is_weapon(spot.kind)) && Some(spot.kind) != except);
        let near = notable.filter(|spot| distance(spot) < self.bot.tuning().chat.landmark_range);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|spot| spot.kind)
    }

    /// A base, a side or the middle.
    fn zone(&self, bases: Option<Bases>, point: Vec3) -> Option<Landmark<'a>> {
        let tuning = &self.bot.tuning().chat;
        let share = bases?.share(point);
        let ours = share < 0.5;
        Some(match (share - 0.5).abs() {
            out if out > 0.5 - tuning.base_share => Landmark::Base { ours },
            out if out > tuning.middle_share => Landmark::Side { ours },
            _ => Landmark::Middle,
        })
    }

    /// What names a point best, and the zone to add if the other side has the like.
    fn landmarks(&self, point: Vec3, except: Option<ItemKind>) -> Option<(Landmark<'a>, Option<Landmark<'a>>)> {
        let frame = &self.ctx.frame;
        let bases = Bases::of(frame, self.team);
        let zone = self.zone(bases, point);
        let is_across = |other: Vec3| bases.is_some_and(|it| (it.share(other) < 0.5) != (it.share(point) < 0.5));
        if let Some(location) = self.location(point) {
            let has_twin =
                frame.world.level().locations().iter().any(|it| it.name == location.name && is_across(it.position));
            return Some((
                Landmark::Location(location),
                zone.filter(|zone| has_twin && !matches!(zone, Landmark::Middle)),
            ));
        }
        match (zone, self.item_near(point, except)) {
            (Some(Landmark::Base { .. }), _) | (_, None) => Some((zone?, None)),
            (_, Some(kind)) => Some((Landmark::Item(kind), zone)),
        }
    }

    fn words_for(&self, landmark: Landmark) -> Said {
        let say = |saying| self.ctx.say(saying, &[]);
        match landmark {
            Landmark::Location(location) => self.ctx.say(Saying::AtLocation, &[("place", &location_name(location))]),
            Landmark::Item(kind) => self.ctx.say(Saying::NearItem, &[("item", &self.item_name(kind))]),
            Landmark::Base { ours } => say(if ours { Saying::AtOurBase } else { Saying::AtTheirBase }),
            Landmark::Side { ours } => say(if ours { Saying::OnOurSide } else { Saying::OnTheirSide }),
            Landmark::Middle => say(Saying::InTheMiddle),
        }
    }

    /// Such as "at our base" or "near the rail on their side". `None` where nothing has a name.
    pub fn whereabouts(&self, point: Vec3) -> Option<Said> {
        self.whereabouts_except(point, None)
    }

    /// Without the help of one kind of item.
    pub fn whereabouts_except(&self, point: Vec3, except: Option<ItemKind>) -> Option<Said> {
        let (landmark, zone) = self.landmarks(point, except)?;
        let mut words = self.words_for(landmark);
        if let Some(zone) = zone {
            let _cut_short = words.try_push_str(" ").and(words.try_push_str(&self.words_for(zone)));
        }
        Some(words)
    }

    pub fn base_name(&self, ours: bool) -> Said {
        self.ctx.say(if ours { Saying::OurBase } else { Saying::TheirBase }, &[])
    }

    /// Such as "our base" or "the spot near the rail".
    pub fn place_name(&self, point: Vec3) -> Said {
        match self.landmarks(point, None) {
            Some((Landmark::Location(location), _)) => location_name(location),
            Some((Landmark::Base { ours }, _)) => self.base_name(ours),
            Some((Landmark::Middle, _)) => self.ctx.say(Saying::Middle, &[]),
            _ => self.ctx.say(Saying::Spot, &[("where", &self.whereabouts(point).unwrap_or_default())]),
        }
    }
}
