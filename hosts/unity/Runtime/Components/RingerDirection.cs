using System.Collections.Generic;
using UnityEngine;

namespace Ringer {
    /// <summary>Something that is asked of the bot on the same object, for as long as it is enabled.</summary>
    [RequireComponent(typeof(RingerAgent))]
    public abstract class RingerDirection : MonoBehaviour {
        static readonly List<RingerDirection> Enabled = new List<RingerDirection>();

        RingerAgent agent;

        /// <summary>Before each frame's thinking, so a change to a field takes effect at once.</summary>
        internal abstract void Give(RingerWorld world, ulong bot);
        internal abstract void Withdraw(Session session, ulong bot);

        internal static void GiveAll(RingerWorld world) {
            foreach (var direction in Enabled)
                if (world.Seats(direction.agent) && direction.agent.Bot != 0) direction.Give(world, direction.agent.Bot);
        }

        /// <summary>RINGER_NONE for nobody, for someone who is not in the game, and for the bot itself.</summary>
        internal uint IdOf(RingerWorld world, RingerAgent other) =>
            other != null && other != agent && world.Seats(other) ? other.State.id : Native.RINGER_NONE;

        internal static float YawOf(Transform facing) => Conversions.TurnYaw(facing.eulerAngles.y);

        protected void OnEnable() {
            agent = GetComponent<RingerAgent>();
            Enabled.Add(this);
        }

        protected void OnDisable() {
            Enabled.Remove(this);
            var world = agent.World;
            if (world != null && world.Seats(agent) && agent.Bot != 0 && !world.Session.IsClosed) Withdraw(world.Session, agent.Bot);
        }
    }
}
