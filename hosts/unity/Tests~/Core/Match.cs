using System;
using System.IO;
using Ringer;
using static Ringer.Native;

/// <summary>A deathmatch on the example's mesh, in Unity's space. The frame is all of its state.</summary>
sealed class Match : IDisposable {
    public const uint FrameMs = 20;
    const uint Weapon = 1;

    static readonly RingerVec3[] Spawns = {
        new RingerVec3(-17, 0.1f, -14), new RingerVec3(17, 0.1f, -13), new RingerVec3(-10, 3.1f, 14), new RingerVec3(12, 3.1f, 14),
    };

    public readonly Session Session;
    public readonly Frame Frame = new Frame();
    readonly CollisionScene scene;
    readonly Batch<RingerCommand> commands = new Batch<RingerCommand>();
    readonly RingerWeaponRules weapon;
    readonly float eyeHeight;

    public static Rules ReadRules() => new Rules(File.ReadAllBytes("examples-c/engine/rules.toml"), RingerSpace.Unity);

    public static Level ReadLevel() {
        using (var builder = new Builder(RingerSpace.Unity)) {
            builder.AddObj(File.ReadAllBytes("examples-c/engine/yard.obj"), RingerSpace.Of(RINGER_UP_Y, RINGER_HANDEDNESS_RIGHT, 1));
            var spawn = RingerEntity.Create();
            foreach (var place in Spawns) {
                spawn.position = place;
                builder.AddEntity(spawn);
            }
            return new Level(builder);
        }
    }

    public Match(Level level, Rules rules, string replay = null, uint workers = 1) {
        var settings = RingerSessionSettings.Create();
        settings.workers = workers;
        Session = new Session(level, rules, settings);
        scene = new CollisionScene(level, rules);
        weapon = rules.GetWeapon(Weapon).Value;
        eyeHeight = rules.Movement.eye_height;
        if (replay != null) Session.StartRecording(replay, "yard", exactLog: true);
        for (uint id = 0; id < Spawns.Length; id++) {
            Session.AddBot(id, 5);
            Frame.Players.Add(RingerPlayer.Create());
            Frame.Players[(int)id].id = id;
            Spawn(ref Frame.Players[(int)id]);
        }
    }

    public int Kills {
        get {
            var kills = 0;
            for (var i = 0; i < Frame.Players.Count; i++) kills += Frame.Players[i].score;
            return kills;
        }
    }

    void Spawn(ref RingerPlayer player) {
        player.life = RINGER_LIFE_ALIVE;
        player.health = 100;
        player.origin = Spawns[(player.id + player.teleports++) % Spawns.Length];
        player.Arm(player.weapon = Weapon, -1);
    }

    public void PlayUntil(long timeMs) {
        while (Frame.TimeMs < timeMs) {
            Session.Think(Frame, commands);
            scene.Place(Frame);
            Frame.Events.Clear();
            Frame.TimeMs += FrameMs;
            for (var i = 0; i < commands.Count; i++) Run(ref Frame.Players[(int)commands[i].player], commands[i]);
        }
    }

    void Run(ref RingerPlayer player, RingerCommand command) {
        if (player.IsAlive) scene.Move(ref player, command, FrameMs);
        player.weapon_wait_ms = Math.Max(player.weapon_wait_ms - (int)FrameMs, 0);
        if (!command.Attacks || player.weapon_wait_ms > 0) return;
        if (!player.IsAlive) {
            Spawn(ref player);
            return;
        }
        player.weapon_wait_ms = (int)weapon.refire_ms;
        Frame.Announce(RINGER_EVENT_FIRE, player.id, player.origin, weapon: Weapon);
        var shot = RingerSweep.Create();
        shot.from = player.origin + new RingerVec3(0, eyeHeight, 0);
        shot.to = shot.from + command.view * weapon.range;
        shot.mask |= RINGER_CONTENTS_BODY;
        shot.ignore = player.id;
        var struck = scene.Sweep(shot).player;
        if (struck == RINGER_NONE || !Frame.Players[(int)struck].IsAlive) return;
        ref var victim = ref Frame.Players[(int)struck];
        victim.health -= (int)(weapon.damage * weapon.pellets);
        if (victim.health > 0) return;
        victim.life = RINGER_LIFE_DEAD;
        player.score++;
        Frame.Announce(RINGER_EVENT_DEATH, victim.id, victim.origin, other: player.id);
    }

    public void Dispose() {
        Session.Dispose();
        scene.Dispose();
    }
}
