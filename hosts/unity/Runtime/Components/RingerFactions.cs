using System;
using UnityEngine;

namespace Ringer {
    /// <summary>Makes it a team game, and says how the teams stand at its start. Later, call Session.SetRelation.</summary>
    [RequireComponent(typeof(RingerWorld))]
    public sealed class RingerFactions : MonoBehaviour {
        public enum Relation : uint {
            Hostile = Native.RINGER_RELATION_HOSTILE,
            Neutral = Native.RINGER_RELATION_NEUTRAL,
            Friendly = Native.RINGER_RELATION_FRIENDLY,
        }

        [Serializable]
        public struct Pair {
            [Range(0, 255)] public int team;
            [Tooltip("-1 for every other team.")]
            [Range(-1, 255)] public int other;
            public Relation relation;
        }

        public bool friendlyFire;
        [Tooltip("Teams are hostile unless the rules file or these say otherwise. A later pair overrides an earlier one.")]
        public Pair[] pairs = new Pair[0];

        internal void AddTo(Rules rules) {
            rules.SetTeams(true, friendlyFire);
            foreach (var pair in pairs)
                rules.SetRelation((uint)pair.team, pair.other < 0 ? Native.RINGER_NONE : (uint)pair.other, (uint)pair.relation);
        }
    }
}
