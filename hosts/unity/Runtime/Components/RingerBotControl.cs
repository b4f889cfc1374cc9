using UnityEngine;
using static Ringer.Native;

namespace Ringer {
    /// <summary>Limits on what a bot does and senses. The defaults leave it free.</summary>
    [DisallowMultipleComponent]
    public sealed class RingerBotControl : RingerDirection {
        public enum Fire : uint { AtWill = RINGER_FIRE_AT_WILL, Return = RINGER_FIRE_RETURN, Hold = RINGER_FIRE_HOLD }

        public Fire fire;
        public bool neverRetreats;
        [Tooltip("It does only what Session.WalkTo, LookAt and Engage ask, as under a behaviour tree.")]
        public bool manual;
        [Tooltip("Fought before all others, whatever the team and the odds. Optional.")]
        public RingerAgent target;

        [Tooltip("The middle of its leash. If that is a RingerAgent, the bot goes by where it believes it to be. Optional.")]
        public Transform leashTo;
        [Min(0.1f)] public float leashRadius = 10;
        [Tooltip("Its share of running speed, out of a fight and in one.")]
        [Range(0.25f, 1)] public float pace = 1, fightPace = 1;
        [Tooltip("While it stands with nothing to look at, it faces the way that this does. Optional.")]
        public Transform facing;

        [Tooltip("In metres; negative for no limit.")]
        public float sightRange = -1;
        [Tooltip("The whole width of its view, in degrees; below 1 for its tuning's.")]
        [Range(0, 360)] public float fieldOfView;
        [Tooltip("How far off it hears a shot, in metres; negative for its tuning's.")]
        public float hearingRange = -1;

        internal override void Give(RingerWorld world, ulong bot) {
            var control = RingerControl.Create();
            control.fire = (uint)fire;
            control.never_retreats = neverRetreats ? 1u : 0u;
            control.manual = manual ? 1u : 0u;
            control.target = IdOf(world, target);
            if (leashTo != null) {
                control.leash_radius = leashRadius;
                control.leash_center = leashTo.position.ToRinger();
                if (leashTo.TryGetComponent(out RingerAgent leader)) control.leash_player = IdOf(world, leader);
            }
            control.pace = pace;
            control.fight_pace = fightPace;
            if (facing != null) {
                control.has_facing = 1;
                control.yaw = YawOf(facing);
            }
            if (sightRange >= 0) control.sight_range = sightRange;
            if (fieldOfView >= 1) control.field_of_view = fieldOfView;
            if (hearingRange >= 0) control.hearing_range = hearingRange;
            world.Session.SetControl(bot, control);
        }

        internal override void Withdraw(Session session, ulong bot) => session.SetControl(bot, RingerControl.Create());

        void OnDrawGizmosSelected() {
            Gizmos.color = Color.yellow;
            if (leashTo != null) Gizmos.DrawWireSphere(leashTo.position, leashRadius);
        }
    }
}
