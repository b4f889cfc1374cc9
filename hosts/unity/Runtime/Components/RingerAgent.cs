using System;
using System.Collections.Generic;
using UnityEngine;
using static Ringer.Native;

namespace Ringer {
    /// <summary>A player: a bot that drives this CharacterController, or a person whom the bots should know of.</summary>
    [RequireComponent(typeof(CharacterController))]
    public sealed class RingerAgent : MonoBehaviour {
        const float StrideLength = 3;

        internal static readonly List<RingerAgent> Enabled = new List<RingerAgent>();

        [Tooltip("Off for a person, whom your own scripts move.")]
        public bool isBot = true;
        [Range(1, 5)] public float skill = 3;
        [Tooltip("In a team game: 1 red, 2 blue, or a further team. It is the first value of State.team.")]
        [Range(0, 255)] public int team;
        [Tooltip("What looks: it is given the bot's view, or gives the person's. Optional.")]
        public Transform head;

        /// <summary>Keep its life, team, health and weapons up to date. Its id, place and view are seen to here.</summary>
        [NonSerialized] public RingerPlayer State;
        /// <summary>What the bot presses now. Fire along its `view` while it `Attacks`.</summary>
        [NonSerialized] public RingerCommand Command;
        /// <summary>Its handle in the world's session; 0 for a person, and before its first frame.</summary>
        [NonSerialized] public ulong Bot;

        /// <summary>The last one that it joined.</summary>
        internal RingerWorld World;

        CharacterController body;
        float stride;

        void OnEnable() {
            body = GetComponent<CharacterController>();
            if (State.size == 0) {
                State = RingerPlayer.Create();
                State.team = (uint)team;
            }
            Enabled.Add(this);
        }

        void OnDisable() => Enabled.Remove(this);

        /// <summary>Puts it somewhere else, as a respawn or a teleporter does.</summary>
        public void Teleport(Vector3 position) {
            State.origin = position.ToRinger();
            State.velocity = default(RingerVec3);
            State.teleports++;
            Restore(State);
        }

        /// <summary>Throws a bot, as a pad or a blast does.</summary>
        public void Launch(Vector3 velocity) {
            State.velocity = velocity.ToRinger();
            State.flags &= ~RINGER_BODY_GROUNDED;
        }

        internal void Restore(RingerPlayer state) {
            State = state;
            // An enabled controller would undo the change of place.
            body.enabled = false;
            transform.position = state.origin.ToUnity();
            body.enabled = state.IsAlive;
            Face();
        }

        void Face() {
            transform.rotation = Quaternion.Euler(0, Conversions.TurnYaw(State.yaw), 0);
            if (head != null) head.rotation = Quaternion.Euler(State.pitch, Conversions.TurnYaw(State.yaw), 0);
        }

        internal void Observe(Frame frame, float seconds) {
            State.origin = transform.position.ToRinger();
            if (!isBot) {
                var view = (head != null ? head : transform).eulerAngles;
                State.pitch = Mathf.DeltaAngle(0, view.x);
                State.yaw = Conversions.TurnYaw(view.y);
                State.velocity = body.velocity.ToRinger();
                SetFlag(RINGER_BODY_GROUNDED, body.isGrounded);
            }
            var isLoud = State.IsAlive && (State.flags & (RINGER_BODY_GROUNDED | RINGER_BODY_CROUCHED)) == RINGER_BODY_GROUNDED;
            if (isLoud && (Command.buttons & RINGER_BUTTON_WALK) == 0) stride += State.velocity.Length * seconds;
            if (stride < StrideLength) return;
            stride = 0;
            frame.Announce(RINGER_EVENT_FOOTSTEP, State.id, State.origin);
        }

        void SetFlag(uint flag, bool holds) => State.flags = holds ? State.flags | flag : State.flags & ~flag;

        /// <summary>Makes the capsule, with its skin, just fill the box that the bots plan for.</summary>
        void Fit(ref RingerMovementRules rules, bool crouches) {
            var top = crouches ? rules.crouch_top : rules.hull_max.y;
            SetFlag(RINGER_BODY_CROUCHED, crouches);
            if (Mathf.Approximately(body.height, top - rules.hull_min.y - 2 * body.skinWidth)) return;
            body.radius = rules.hull_max.x - body.skinWidth;
            body.height = top - rules.hull_min.y - 2 * body.skinWidth;
            body.center = new Vector3(0, (top + rules.hull_min.y) / 2, 0);
            body.stepOffset = rules.step_height;
            body.slopeLimit = Mathf.Acos(rules.min_ground_normal) * Mathf.Rad2Deg;
            body.minMoveDistance = 0;
        }

        void SnapToGround(ref RingerMovementRules rules, LayerMask solids) {
            var reach = rules.snap_distance - rules.hull_min.y;
            if (Physics.Raycast(transform.position, Vector3.down, reach, solids.value, QueryTriggerInteraction.Ignore))
                body.Move(Vector3.down * rules.snap_distance);
        }

        /// <summary>While the button is held below a ledge that is in reach, climbs straight up. False if it does not.</summary>
        bool Mantle(ref RingerMovementRules rules, LayerMask solids, float seconds) {
            if ((Command.buttons & RINGER_BUTTON_MANTLE) == 0) return false;
            var width = 2 * rules.hull_max.x;
            var ahead = Quaternion.Euler(0, Conversions.TurnYaw(Command.yaw), 0) * Vector3.forward;
            var above = transform.position + ahead * (0.75f * width) + Vector3.up * (rules.hull_min.y + rules.mantle_height);
            if (!Physics.Raycast(above, Vector3.down, rules.mantle_height, solids.value, QueryTriggerInteraction.Ignore)) return false;
            var speed = (rules.mantle_height + width) * 1000 / Math.Max(rules.mantle_ms, 1);
            body.Move((Vector3.up + ahead) * (speed * seconds));
            State.velocity = (ahead * speed).ToRinger();
            State.pitch = Command.pitch;
            State.yaw = Command.yaw;
            SetFlag(RINGER_BODY_GROUNDED, false);
            Face();
            return true;
        }

        internal void Drive(ref RingerMovementRules rules, LayerMask solids, CollisionScene ladders, float seconds) {
            body.enabled = State.IsAlive;
            if (!State.IsAlive) return;
            var start = transform.position;
            var isUnderRoof = (State.flags & RINGER_BODY_CROUCHED) != 0 &&
                              Physics.Raycast(start + Vector3.up * rules.crouch_top, Vector3.up, rules.hull_max.y - rules.crouch_top,
                                              solids.value, QueryTriggerInteraction.Ignore);
            Fit(ref rules, rules.no_crouch == 0 && (Command.up < 0 || isUnderRoof));
            if (Mantle(ref rules, solids, seconds)) return;
            if (ladders != null && Motor.Climb(ladders, ref rules, ref State, ref Command, seconds, out var climbed)) {
                body.Move(climbed.ToUnity());
                Face();
                return;
            }
            var steered = Command;
            if (Command.AimsDownSights) steered.wish *= World.Rules.GetWeapon(State.weapon)?.sights_speed ?? 1;
            var offset = Motor.Steer(ref rules, ref State, ref steered, seconds).ToUnity();
            var walks = (State.flags & RINGER_BODY_GROUNDED) != 0;
            // Pressing down keeps the feet on a slope or a stair.
            var met = body.Move(walks ? offset - Vector3.up * (offset.magnitude + 0.01f) : offset);
            if (walks && !body.isGrounded && rules.model == RINGER_MODEL_KINEMATIC) SnapToGround(ref rules, solids);
            var moved = ((transform.position - start) / seconds).ToRinger();
            if (walks && (met & CollisionFlags.Sides) != 0) State.velocity = new RingerVec3(moved.x, 0, moved.z);
            if ((met & (State.velocity.y > 0 ? CollisionFlags.Above : CollisionFlags.Below)) != 0) State.velocity.y = 0;
            SetFlag(RINGER_BODY_GROUNDED, body.isGrounded && State.velocity.y <= 0);
            Face();
        }
    }
}
