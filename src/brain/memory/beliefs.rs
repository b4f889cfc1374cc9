//! What perception has told one bot.

use arrayvec::ArrayVec;

use super::contact::Contact;
use super::item_timer::ItemTimer;
use super::known_smoke::KnownSmoke;
use super::mover_clock::MoverClock;
use crate::brain::context::{BotContext, FrameContext};
use crate::brain::knowledge::Knowledge;
use crate::brain::team::{Channel, ItemCall};
use crate::brain::time::LONG_AGO;
use crate::collision::{MoverPose, OccluderCache, Scene};
use crate::frame::{Focus, Item, Life, Missile, Objective, Player, PlayerId};
use crate::level::{ModelId, Smoke};
use crate::math::{Millis, Vec3, prefetch_one};
use crate::movement;
use crate::rules::{ItemKind, Relation, WeaponId};

/// A player keeps track of only so many others.
pub const MAX_CONTACTS: usize = 6;

/// A missile that the bot has seen coming.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Threat {
    pub missile: Missile,
    pub noticed_at: Millis,
    pub seen_at: Millis,
    /// Where and when it will burst if it meets nobody.
    pub burst: (Vec3, Millis),
}

/// What happened to the bot itself since the last frame.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct OwnEvents {
    pub spawned: bool,
    pub teleported: bool,
    pub picked_up: Option<ItemKind>,
    /// It achieved an objective.
    pub scored: bool,
    pub fired: Option<WeaponId>,
    /// A shot of this weapon hit someone, for about this much damage.
    pub hit: Option<(WeaponId, f32)>,
    /// Someone who was killed by a player whose commands run after the bot's, and so after the bot last acted.
    pub killed_after_own_turn: Option<PlayerId>,
    /// Its death was announced, and whether that was the level's doing.
    pub killed_by_level: Option<bool>,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Beliefs {
    /// Whether the bot's player was in the last snapshot.
    pub present: bool,
    /// The time of that snapshot.
    pub now: Millis,
    /// The bot's own player, all of which it may know.
    pub own: Player,
    pub life_changed_at: Millis,
    pub news: OwnEvents,
    /// When a player's weapon, which may be its own, last hurt it.
    pub hit_at: Millis,
    /// Its own steps have made a sound in this game, so it is worth walking to be quiet.
    pub has_footsteps: bool,
    pub contacts: ArrayVec<Contact, MAX_CONTACTS>,
    /// The scoreboard's version of the sides, and the forced target, when the contacts' relations were last checked.
    pub sides: (u32, Option<PlayerId>),
    pub threats: ArrayVec<Threat, 6>,
    /// By spot.
    pub items: Vec<ItemTimer>,
    /// The last major item that it witnessed being taken.
    pub item_call: Option<ItemCall>,
    /// Items lying where the level has none, such as dropped weapons, and when each was last seen.
    pub dropped_items: ArrayVec<(Item, Millis), 4>,
    /// The objective that it carries, and the nearest secret one that it has come upon.
    pub carrying: Option<Objective>,
    pub found: Option<Objective>,
    /// An objective of its own side, such as its flag, lies somewhere to be recovered.
    pub own_objective_is_loose: bool,
    pub movers: Vec<MoverPose>,
    pub mover_velocities: Vec<Vec3>,
    pub mover_clocks: Vec<MoverClock>,
    /// What last hid each other player, by a hash of its id. It changes only speed.
    pub occluders: [OccluderCache; 16],
    /// The spot after which looking at items goes on.
    pub next_look: usize,
    pub smoke: KnownSmoke,
    /// While it has a target: where the neutral players in view are who stand nearest to its line of fire.
    pub bystanders: ArrayVec<Vec3, 8>,
}

impl Beliefs {
    pub fn new(knowledge: &Knowledge, id: PlayerId) -> Self {
        Self {
            present: false,
            now: LONG_AGO,
            own: Player { id, life: Life::Absent, ..Player::default() },
            life_changed_at: LONG_AGO,
            news: OwnEvents::default(),
            hit_at: LONG_AGO,
            has_footsteps: false,
            contacts: ArrayVec::new(),
            sides: (0, None),
            threats: ArrayVec::new(),
            items: vec![ItemTimer::UNVISITED; knowledge.spots.len()],
            item_call: None,
            dropped_items: ArrayVec::new(),
            carrying: None,
            found: None,
            own_objective_is_loose: false,
            movers: knowledge.movers.clone(),
            mover_velocities: vec![Vec3::ZERO; knowledge.movers.len()],
            mover_clocks: vec![MoverClock::STILL; knowledge.movers.len()],
            occluders: Default::default(),
            next_look: 0,
            smoke: KnownSmoke::default(),
            bystanders: ArrayVec::new(),
        }
    }

    /// Starts fetching what a frame reads first.
    pub fn prefetch(&self, ctx: &FrameContext) {
        ctx.ground().prefetch_head(self.next_origin(ctx));
        self.contacts.iter().for_each(Contact::prefetch);
        self.items.get(self.next_look + 1).into_iter().for_each(prefetch_one);
    }

    /// Starts fetching what can be found once that has arrived.
    pub fn prefetch_details(&self, ctx: &FrameContext) {
        ctx.ground().prefetch_cells(self.next_origin(ctx));
        for contact in &self.contacts {
            prefetch_one(&self.occluders[usize::from(contact.id) % self.occluders.len()]);
            if contact.seen_at == self.now {
                contact.history.prefetch();
            }
        }
    }

    fn next_origin(&self, ctx: &FrameContext) -> Vec3 {
        self.own.body.origin + self.own.body.velocity * ctx.frame_seconds()
    }

    pub fn is_alive(&self) -> bool {
        self.present && self.own.life == Life::Alive
    }

    /// Dead, absent or just spawned: whatever it was doing is over.
    pub fn is_between_lives(&self) -> bool {
        !self.is_alive() || self.news.spawned
    }

    /// Where commands run in slot order, a target in an earlier slot may yet step behind cover before the shot. To keep the
    /// slots equal, one in a later slot is known to be gone a frame late.
    pub fn has_in_view(&self, ctx: &FrameContext, target: &Contact) -> bool {
        let moves_after = ctx.rules().commands_run_in_slot_order && target.id > self.own.id;
        ctx.now - target.seen_at <= if moves_after { ctx.frame_ms } else { 0 }
    }

    pub fn eye(&self, ctx: &FrameContext) -> Vec3 {
        movement::eye(ctx.movement(), &self.own.body)
    }

    /// What its own side knows.
    pub fn channel<'a>(&self, ctx: &FrameContext<'a>) -> &'a Channel {
        ctx.radio.channel(if ctx.rules().mode.teams { self.own.team } else { 0 })
    }

    /// Where a living team-mate is, by sight or by the team's display.
    pub fn mate_at(&self, ctx: &FrameContext, id: PlayerId) -> Option<Vec3> {
        let seen =
            self.contact(id).filter(|mate| mate.seen_at >= self.channel(ctx).refreshed_at).map(|mate| mate.position);
        seen.or_else(|| self.channel(ctx).mate(id).filter(|mate| mate.alive).map(|mate| mate.position))
    }

    /// Where a place is, or where a living player was last known to be.
    pub fn locate(&self, ctx: &FrameContext, focus: Focus) -> Option<Vec3> {
        match focus {
            Focus::Place(place) => Some(place),
            Focus::Player(id) => self.mate_at(ctx, id).or_else(|| {
                let known = self.contact(id).filter(|contact| ctx.now >= contact.known_at);
                known.map(|contact| contact.position)
            }),
        }
    }

    /// The damage that it would take to kill the bot.
    pub fn stack(&self, ctx: &FrameContext) -> f32 {
        ctx.rules().vitals.stack(self.own.health as f32, self.own.armor as f32) + self.own.shield as f32
    }

    /// Whether a shot could go from one point to the other.
    pub fn is_open_to_fire(&self, ctx: &BotContext, from: Vec3, to: Vec3) -> bool {
        self.scene(ctx).sees(from, to) && !ctx.overlay.has_opaque_between(from, to)
    }

    /// Whether one point can be seen from the other.
    pub fn has_line(&self, ctx: &BotContext, from: Vec3, to: Vec3) -> bool {
        self.is_open_to_fire(ctx, from, to) && !self.smoke_hides(ctx, from, to)
    }

    /// The level, with its doors and lifts where the bot believes they are.
    pub fn scene<'a>(&'a self, ctx: &FrameContext<'a>) -> Scene<'a> {
        ctx.scene(&self.movers)
    }

    /// Whether the level's fog and the smoke that the bot has seen hide one point from another.
    pub fn smoke_hides(&self, ctx: &FrameContext, from: Vec3, to: Vec3) -> bool {
        Smoke::hides(ctx.world.level().smoke().iter().chain(&self.smoke.volumes), from, to)
    }

    /// How the bot stands to another player, by their teams. Whoever has left the game is neutral.
    pub fn relation_to(&self, ctx: &FrameContext, other: PlayerId) -> Relation {
        let relation = |team| ctx.scoreboard.factions.relation(&ctx.rules().mode, self.own.team, team);
        ctx.scoreboard.team_of(other).map_or(Relation::Neutral, relation)
    }

    /// A mover's believed origin and velocity.
    pub fn mover(&self, model: ModelId) -> Option<(Vec3, Vec3)> {
        let index = self.movers.iter().position(|pose| pose.model == model)?;
        Some((self.movers[index].origin, self.mover_velocities[index]))
    }

    pub fn contact_mut(&mut self, id: PlayerId) -> Option<&mut Contact> {
        self.contacts.iter_mut().find(|contact| contact.id == id)
    }

    pub fn contact(&self, id: PlayerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    /// The enemies that the bot has had time to become aware of.
    pub fn enemies(&self, now: Millis) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(move |contact| contact.enemy && now >= contact.known_at)
    }

    /// How little a player here matters, in units of distance.
    fn remoteness(&self, ctx: &BotContext, position: Vec3, enemy: bool) -> f32 {
        position.distance(self.own.body.origin) * if enemy { 1.0 } else { ctx.tuning.attention.ally_distance }
    }

    /// If there is no room for another: the contact that matters least, and how little.
    pub fn most_remote(&self, ctx: &BotContext) -> Option<(usize, f32)> {
        let contacts: &[Contact; MAX_CONTACTS] = self.contacts.as_slice().try_into().ok()?;
        let mut worst = (0, f32::NEG_INFINITY);
        for (index, contact) in contacts.iter().enumerate() {
            let age = ctx.now - contact.seen_at.max(contact.sensed_at - ctx.tuning.attention.sound_age_ms);
            let remoteness = self.remoteness(ctx, contact.position, contact.enemy) + age as f32;
            if remoteness >= worst.1 && Some(contact.id) != ctx.forced_target {
                worst = (index, remoteness);
            }
        }
        Some(worst)
    }

    /// Whether a newcomer here would take the place of a contact as remote as that.
    pub fn displaces(&self, ctx: &BotContext, position: Vec3, enemy: bool, remoteness: f32) -> bool {
        ctx.tuning.attention.newcomer_margin * self.remoteness(ctx, position, enemy) <= remoteness
    }

    /// The contact for a player, made if need be in place of the stalest. `None` if every other is fresher and nearer.
    pub fn track(&mut self, ctx: &BotContext, id: PlayerId, enemy: bool, position: Vec3) -> Option<&mut Contact> {
        if let Some(index) = self.contacts.iter().position(|contact| contact.id == id) {
            self.contacts[index].enemy = enemy;
            return Some(&mut self.contacts[index]);
        }
        let relation = self.relation_to(ctx, id);
        if self.contacts.is_full() {
            let most_remote = self
                .most_remote(ctx)
                .filter(|(_, worst)| ctx.forced_target == Some(id) || self.displaces(ctx, position, enemy, *worst))?
                .0;
            self.contacts[most_remote].reuse_for(ctx, id, enemy, position);
            self.contacts[most_remote].relation = relation;
            return Some(&mut self.contacts[most_remote]);
        }
        let mut contact = Contact::new(ctx, id, enemy, position);
        contact.relation = relation;
        self.contacts.push(contact);
        self.contacts.last_mut()
    }
}
