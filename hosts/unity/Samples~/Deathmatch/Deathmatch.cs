using Ringer;
using UnityEngine;
using static Ringer.Native;

/// <summary>Four bots with rifles in a yard. Add it to an object in a new scene, and press Play.</summary>
public sealed class Deathmatch : MonoBehaviour {
    const uint Rifle = 1;
    const string RulesText = @"
        preset = 'character'
        units_per_metre = 1
        movement = { half_width = 0.5, bottom = -1, top = 1, eye_height = 0.8, run_speed = 7 }
        vitals = { spawn_health = 100, knockback = 0 }
        timing = { commands_run_in_slot_order = false }
        weapon = [{ number = 1, damage = 12, refire_ms = 200, range = 60, ammo_per_shot = 0 }]";

    static readonly Vector3[] Spawns = {
        new Vector3(-12, 1.1f, -12), new Vector3(12, 1.1f, 12), new Vector3(-12, 1.1f, 12), new Vector3(12, 1.1f, -12),
    };

    RingerWorld world;

    void Awake() {
        AddBlock(new Vector3(0, -0.5f, 0), new Vector3(32, 1, 32));
        for (var side = -1; side <= 1; side += 2) {
            AddBlock(new Vector3(16 * side, 1.5f, 0), new Vector3(1, 3, 32));
            AddBlock(new Vector3(0, 1.5f, 16 * side), new Vector3(32, 3, 1));
            AddBlock(new Vector3(6 * side, 1.5f, 3 * side), new Vector3(2, 3, 10));
        }
        foreach (var spawn in Spawns) AddBot(spawn);
        Camera.main.transform.position = new Vector3(0, 30, -22);
        Camera.main.transform.rotation = Quaternion.Euler(55, 0, 0);

        world = gameObject.AddComponent<RingerWorld>();
        world.rulesFile = new TextAsset(RulesText);
        world.rewindSeconds = 10;
        world.replayFile = "deathmatch.replay";
        world.Stepped += Play;
        gameObject.AddComponent<RingerGizmos>();
    }

    static void AddBlock(Vector3 centre, Vector3 size) {
        var block = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
        block.position = centre;
        block.localScale = size;
    }

    static void AddBot(Vector3 spawn) {
        new GameObject("Spawn").AddComponent<RingerMarker>().transform.position = spawn;
        var capsule = GameObject.CreatePrimitive(PrimitiveType.Capsule);
        capsule.transform.position = spawn;
        Destroy(capsule.GetComponent<Collider>());
        var bot = capsule.AddComponent<RingerAgent>();
        bot.skill = 4;
        bot.State.Arm(Rifle, -1);
        bot.State.weapon = Rifle;
    }

    // All that changes is in each character's State, so a rewind needs no more help.
    void Play() {
        var rifle = world.Rules.GetWeapon(Rifle).Value;
        foreach (var bot in world.Characters) {
            if (bot == null) continue;
            bot.State.weapon_wait_ms = Mathf.Max(bot.State.weapon_wait_ms - Mathf.RoundToInt(1000 * Time.fixedDeltaTime), 0);
            if (!bot.Command.Attacks || bot.State.weapon_wait_ms > 0) continue;
            if (bot.State.IsAlive) Fire(bot, rifle);
            else Respawn(bot);
        }
    }

    void Respawn(RingerAgent bot) {
        bot.State.life = RINGER_LIFE_ALIVE;
        bot.State.health = world.Rules.Vitals.spawn_health;
        bot.Teleport(Spawns[(bot.State.id + bot.State.teleports) % Spawns.Length]);
        world.Frame.Announce(RINGER_EVENT_TELEPORT, bot.State.id, bot.State.origin);
    }

    void Fire(RingerAgent shooter, RingerWeaponRules rifle) {
        shooter.State.weapon_wait_ms = (int)rifle.refire_ms;
        world.Frame.Announce(RINGER_EVENT_FIRE, shooter.State.id, shooter.State.origin, weapon: Rifle);
        var eye = shooter.transform.position + Vector3.up * world.Rules.Movement.eye_height;
        if (!Physics.Raycast(eye, shooter.Command.view.ToUnity(), out var hit, rifle.range)) return;
        Debug.DrawLine(eye, hit.point, Color.yellow, 0.1f);
        if (!hit.collider.TryGetComponent(out RingerAgent victim) || victim == shooter || !victim.State.IsAlive) return;

        victim.State.health -= (int)rifle.damage;
        world.Frame.Announce(RINGER_EVENT_DAMAGE, victim.State.id, victim.State.origin, shooter.State.id, amount: (int)rifle.damage);
        if (victim.State.health > 0) return;
        victim.State.life = RINGER_LIFE_DEAD;
        victim.State.weapon_wait_ms = (int)world.Rules.Vitals.respawn_delay_ms;
        shooter.State.score++;
        world.Frame.Announce(RINGER_EVENT_DEATH, victim.State.id, victim.State.origin, other: shooter.State.id);
    }

    void OnGUI() {
        if (GUILayout.Button("Rewind 3 s")) world.Rewind(3);
        foreach (var bot in world.Characters)
            if (bot != null) GUILayout.Label($"Bot {bot.State.id + 1}: {bot.State.score}");
    }
}
