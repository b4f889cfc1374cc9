//! All that a bot can say: each saying's key in a phrasebook, and the values that its lines may hold.

macro_rules! sayings {
    ($($name:ident = $path:literal $($field:ident)*;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Saying {
            $($name,)+
        }

        /// In the order of the variants.
        pub const SAYINGS: &[(&str, &[&str])] = &[$(($path, &[$(stringify!($field)),*]),)+];
    };
}

sayings! {
    Accepted = "answers.accepted" doing;
    AcceptedByMany = "answers.accepted_by_many" count doing;
    Impossible = "answers.impossible";
    AskWhere = "answers.where_do_you_mean";
    AskWhat = "answers.what_do_you_mean";
    AskWho = "answers.who_do_you_mean";
    AskWhich = "answers.which_one";
    AskWhichDoor = "answers.which_door";
    NoSuchItem = "answers.no_such_item";
    NoSuchPoint = "answers.no_such_point";
    NoBase = "answers.no_base";
    Greeting = "answers.greeting" player;
    Declared = "answers.declared";
    TakesLead = "answers.takes_lead" player;
    GivesUpLead = "answers.gives_up_lead" player;
    Leader = "answers.leader" player;
    NoLeader = "answers.no_leader";
    CannotDrop = "answers.cannot_drop";
    NotCarrying = "answers.not_carrying";
    Status = "answers.status" where doing health;
    StatusWithoutPlace = "answers.status_without_place" doing health;
    StatusDead = "answers.status_dead";
    Unsure = "answers.do_not_know";
    PlayerIs = "answers.player_is" player where;
    PlayerSeen = "answers.player_seen" player where;
    PlayerUnseen = "answers.player_unseen" player;
    NoEnemySeen = "answers.no_enemy_seen";
    ItemIs = "answers.item_is" item where;
    ItemDue = "answers.item_due" item time;
    ItemUp = "answers.item_up" item;
    FlagCarried = "answers.flag_carried" player where;
    FlagCarriedUnseen = "answers.flag_carried_unseen" player;
    FlagCarriedByMe = "answers.flag_carried_by_me" where;
    FlagLying = "answers.flag_lying" where;
    FlagLost = "answers.flag_lost";
    FlagUntaken = "answers.flag_untaken";
    NoFlag = "answers.no_flag";
    IPlay = "answers.i_do";
    SeveralPlay = "answers.several_do" count;
    NonePlay = "answers.none_do";

    Timed = "doing.timed" doing time;
    Guarding = "doing.guarding" place;
    Camping = "doing.camping" place;
    StayingPut = "doing.staying_put";
    Following = "doing.following" player;
    Covering = "doing.covering" player;
    Going = "doing.going" place;
    Patrolling = "doing.patrolling" place;
    Getting = "doing.getting" item;
    Hunting = "doing.hunting" player;
    Attacking = "doing.attacking";
    Recovering = "doing.recovering";
    Defending = "doing.defending";
    Roaming = "doing.roaming";
    Stopping = "doing.stopping";
    Collecting = "doing.collecting";
    Fighting = "doing.fighting";
    Retreating = "doing.retreating";
    Ambushing = "doing.ambushing";
    Carrying = "doing.carrying";

    You = "names.you";
    OurCarrier = "names.our_carrier";
    Item = "names.item" item;
    Point = "names.point" letter;
    YourSpot = "names.your_spot";
    BeyondTheDoor = "names.beyond_the_door";
    OurBase = "names.our_base";
    TheirBase = "names.their_base";
    Middle = "names.middle";
    Spot = "names.spot" where;
    Seconds = "names.seconds" count;
    OneMinute = "names.one_minute";
    Minutes = "names.minutes" count;

    AtLocation = "where.at_location" place;
    NearItem = "where.near_item" item;
    AtOurBase = "where.at_our_base";
    AtTheirBase = "where.at_their_base";
    InTheMiddle = "where.in_the_middle";
    OnOurSide = "where.on_our_side";
    OnTheirSide = "where.on_their_side";

    EnemyCarrier = "callouts.enemy_carrier" player where;
    IncomingOne = "callouts.incoming_one" where;
    IncomingMany = "callouts.incoming_many" count where;
    PoweredEnemy = "callouts.powered_enemy" player item where;
    PowerupSoon = "callouts.powerup_soon" item time;
    NeedEscort = "callouts.need_escort" where;

    OnKill = "small_talk.kill";
    OnDeath = "small_talk.death";
    OnOwnFault = "small_talk.own_fault";
    OnScore = "small_talk.score";
}
