using System;

namespace Ringer {
    /// <summary>A game as numbers. A session copies them when it is made.</summary>
    public sealed unsafe class Rules : NativeObject {
        /// <summary>From one of RINGER_PRESET_*.</summary>
        public Rules(uint preset, RingerSpace space) {
            IntPtr made;
            RingerError error;
            var status = Native.ringer_rules_create(preset, &space, &made, &error);
            Adopt(status, made, &error);
        }

        /// <summary>From the bytes of a TOML file.</summary>
        public Rules(byte[] toml, RingerSpace space) {
            IntPtr made;
            RingerError error;
            fixed (byte* bytes = Utf8.Pinnable(toml)) {
                var status = Native.ringer_rules_create_from_toml(bytes, (UIntPtr)toml.Length, &space, &made, &error);
                Adopt(status, made, &error);
            }
        }

        public RingerMovementRules Movement {
            get {
                RingerMovementRules it;
                using (var call = Enter()) call.Check(Native.ringer_rules_get_movement(call.Pointer, &it, (uint)sizeof(RingerMovementRules)));
                return it;
            }
            set {
                using (var call = Enter()) call.Check(Native.ringer_rules_set_movement(call.Pointer, &value));
            }
        }

        public RingerVitalRules Vitals {
            get {
                RingerVitalRules it;
                using (var call = Enter()) call.Check(Native.ringer_rules_get_vitals(call.Pointer, &it, (uint)sizeof(RingerVitalRules)));
                return it;
            }
            set {
                using (var call = Enter()) call.Check(Native.ringer_rules_set_vitals(call.Pointer, &value));
            }
        }

        /// <summary>Says who is against whom, and leaves the mode's name as it is.</summary>
        public void SetTeams(bool teams, bool friendlyFire = false) {
            RingerModeRules mode;
            using (var call = Enter()) {
                call.Check(Native.ringer_rules_get_mode(call.Pointer, &mode, (uint)sizeof(RingerModeRules)));
                mode.teams = teams ? 1u : 0u;
                mode.friendly_fire = friendlyFire ? 1u : 0u;
                call.Check(Native.ringer_rules_set_mode(call.Pointer, &mode));
            }
        }

        /// <summary>How two teams stand at the start: one of RINGER_RELATION_*. `other` may be RINGER_NONE, for every other.</summary>
        public void SetRelation(uint team, uint other, uint relation) {
            using (var call = Enter()) call.Check(Native.ringer_rules_set_relation(call.Pointer, team, other, relation));
        }

        /// <summary>Null if the rules have no weapon of that number.</summary>
        public RingerWeaponRules? GetWeapon(uint number) {
            RingerWeaponRules it;
            using (var call = Enter())
                if (!call.Found(Native.ringer_rules_get_weapon(call.Pointer, number, &it, (uint)sizeof(RingerWeaponRules)))) return null;
            return it;
        }

        public void SetWeapon(uint number, RingerWeaponRules weapon) {
            using (var call = Enter()) call.Check(Native.ringer_rules_set_weapon(call.Pointer, number, &weapon));
        }

        /// <summary>Adds or replaces an item, and gives its kind.</summary>
        public uint SetItem(string className, RingerItemRules item) {
            uint kind;
            using (var call = Enter())
            fixed (byte* name = Utf8.Encode(className)) {
                item.class_name = name;
                call.Check(Native.ringer_rules_set_item(call.Pointer, &item, &kind));
            }
            return kind;
        }

        /// <summary>The kind by which frames name an item. Look it up once, since this makes garbage.</summary>
        public uint FindItem(string className) {
            uint kind;
            using (var call = Enter())
            fixed (byte* name = Utf8.Encode(className)) call.Check(Native.ringer_rules_find_item(call.Pointer, name, &kind));
            return kind;
        }

        protected override uint Destroy() => Native.ringer_rules_destroy(handle);
        protected override uint GetError(RingerError* error) => Native.ringer_rules_get_error(handle, error);
    }
}
