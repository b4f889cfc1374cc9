using System;
using UnityEngine;

namespace Ringer {
    /// <summary>What a character joins with. Firing, reloading and damage are still your game's, which keeps the State up to date.</summary>
    [RequireComponent(typeof(RingerAgent)), DisallowMultipleComponent]
    public sealed class RingerLoadout : MonoBehaviour {
        [Serializable]
        public struct Weapon {
            [Tooltip("As in the rules.")]
            [Range(0, Native.RINGER_MAX_WEAPONS - 1)] public int number;
            [Tooltip("Besides a full magazine; negative for endless.")]
            public int ammo;
        }

        [Tooltip("The first is in its hands.")]
        public Weapon[] weapons = new Weapon[0];

        /// <summary>Gives it just these weapons, loaded and cool, and the rules' health, armour and shield. Call it for a respawn.</summary>
        public void Refill(Rules rules) {
            ref var state = ref GetComponent<RingerAgent>().State;
            var vitals = rules.Vitals;
            state.health = vitals.spawn_health;
            state.armor = vitals.spawn_armor;
            state.shield = vitals.shield;
            state.weapons = state.reloading = 0;
            state.weapon_wait_ms = 0;
            state.heat = 0;
            foreach (var weapon in weapons) {
                state.Arm((uint)weapon.number, weapon.ammo);
                state.SetMagazine((uint)weapon.number, rules.GetWeapon((uint)weapon.number)?.magazine ?? 0);
            }
            if (weapons.Length > 0) state.weapon = (uint)weapons[0].number;
        }
    }
}
