// What the generated structs need to be used from safe code.
using System;

namespace Ringer {
    public partial struct RingerSpace {
        /// <summary>Y up, left-handed, metres.</summary>
        public static RingerSpace Unity => Of(Native.RINGER_UP_Y, Native.RINGER_HANDEDNESS_LEFT, 1);

        public static RingerSpace Of(uint up, uint handedness, float unitsPerMetre) {
            var space = Create();
            space.up = up;
            space.handedness = handedness;
            space.units_per_metre = unitsPerMetre;
            return space;
        }
    }

    public partial struct RingerVec3 {
        public RingerVec3(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public float Length => (float)Math.Sqrt(Dot(this));
        public float Dot(RingerVec3 other) => x * other.x + y * other.y + z * other.z;
        public static RingerVec3 operator +(RingerVec3 a, RingerVec3 b) => new RingerVec3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static RingerVec3 operator -(RingerVec3 a, RingerVec3 b) => new RingerVec3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static RingerVec3 operator *(RingerVec3 a, float scale) => new RingerVec3(a.x * scale, a.y * scale, a.z * scale);
        public override string ToString() => FormattableString.Invariant($"({x}, {y}, {z})");
    }

    public unsafe partial struct RingerPlayer {
        public bool IsAlive => life == Native.RINGER_LIFE_ALIVE;

        public int GetAmmo(uint number) {
            fixed (int* all = ammo) return all[Checked(number)];
        }

        /// <summary>Gives it the weapon, with this much ammunition; negative for endless.</summary>
        public void Arm(uint number, int rounds) {
            fixed (int* all = ammo) all[Checked(number)] = rounds;
            weapons |= 1u << (int)number;
        }

        public int GetMagazine(uint number) {
            fixed (int* all = magazines) return all[Checked(number)];
        }

        public void SetMagazine(uint number, int rounds) {
            fixed (int* all = magazines) all[Checked(number)] = rounds;
        }

        static uint Checked(uint number) {
            if (number >= Native.RINGER_MAX_WEAPONS) throw new ArgumentOutOfRangeException(nameof(number));
            return number;
        }
    }

    public unsafe partial struct RingerPathRequest {
        /// <summary>What it pays to cross a kind of area: 0.1 to 100 times its time, or RINGER_COST_FORBIDDEN.</summary>
        public void SetAreaCost(uint kind, float cost) {
            if (kind >= Native.RINGER_MAX_AREA_KINDS) throw new ArgumentOutOfRangeException(nameof(kind));
            fixed (float* all = area_costs) all[kind] = cost;
        }
    }

    public unsafe partial struct RingerRemark {
        /// <summary>It makes garbage.</summary>
        public string Line {
            get { fixed (byte* letters = text) return Utf8.Decode(letters); }
        }
    }

    public partial struct RingerCommand {
        public bool Attacks => (buttons & Native.RINGER_BUTTON_ATTACK) != 0;
        public bool Reloads => (buttons & Native.RINGER_BUTTON_RELOAD) != 0;
        public bool AimsDownSights => (buttons & Native.RINGER_BUTTON_SIGHTS) != 0;
        public bool Strikes => (buttons & Native.RINGER_BUTTON_MELEE) != 0;
        public bool Throws => (buttons & Native.RINGER_BUTTON_THROW) != 0;
    }
}
