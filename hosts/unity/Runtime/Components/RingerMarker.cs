using UnityEngine;

namespace Ringer {
    /// <summary>Tells the bots of something in the level. Your game still makes it work.</summary>
    public sealed class RingerMarker : MonoBehaviour {
        public enum Kind : uint {
            Spawn = Native.RINGER_ENTITY_SPAWN,
            Item = Native.RINGER_ENTITY_ITEM,
            Pad = Native.RINGER_ENTITY_PAD,
            Teleporter = Native.RINGER_ENTITY_TELEPORTER,
            Hazard = Native.RINGER_ENTITY_HAZARD,
        }

        public Kind kind;
        [Tooltip("Of a spawn: 0 anyone, 1 red, 2 blue.")]
        [Range(0, 255)] public int team;
        [Tooltip("Of an item, as in the rules.")]
        public string className = "";
        [Tooltip("The box of a pad, teleporter or hazard, along the world's axes.")]
        public Vector3 size = new Vector3(2, 1, 2);
        [Tooltip("The top of a pad's arc, or a teleporter's exit.")]
        public Transform target;
        public float damagePerSecond = 100;

        internal void AddTo(Builder builder) {
            var entity = RingerEntity.Create();
            var leadsTo = target != null ? target : transform;
            entity.kind = (uint)kind;
            entity.team = (uint)team;
            entity.position = transform.position.ToRinger();
            entity.min = entity.position - size.ToRinger() * 0.5f;
            entity.max = entity.position + size.ToRinger() * 0.5f;
            entity.target = leadsTo.position.ToRinger();
            entity.yaw = Conversions.TurnYaw(leadsTo.eulerAngles.y);
            entity.damage_per_second = damagePerSecond;
            builder.AddEntity(entity, className);
        }

        void OnDrawGizmos() {
            Gizmos.color = kind == Kind.Hazard ? Color.red : Color.cyan;
            if (kind == Kind.Spawn || kind == Kind.Item) Gizmos.DrawWireSphere(transform.position, 0.3f);
            else Gizmos.DrawWireCube(transform.position, size);
            if (target != null) Gizmos.DrawLine(transform.position, target.position);
        }
    }
}
