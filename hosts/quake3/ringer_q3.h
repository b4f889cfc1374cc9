/* Ringer's bots inside a native Quake 3 game module.
 *
 * The adapter stands between the server and the game's entry point. It takes the `ringer` console command, keeps the
 * bots' client slots, and runs the bots in the server's bot frame. Everything else it passes on. Call it only on the
 * server's thread. */
#ifndef RINGER_Q3_H
#define RINGER_Q3_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RingerQ3 RingerQ3;

/* The function that the server gave to `dllEntry`. */
typedef intptr_t (*RingerQ3Server)(intptr_t call, ...);
/* The game's own `vmMain`. No call has more than three arguments. */
typedef intptr_t (*RingerQ3Game)(int call, int first, int second, int third);

/* Call it just before dispatching `GAME_INIT`. Null if memory has run out. */
RingerQ3 *ringer_q3_create(RingerQ3Server server, RingerQ3Game game);

/* Call it just after dispatching `GAME_SHUTDOWN`. The bots stay on the server, and the next adapter takes them over. */
void ringer_q3_destroy(RingerQ3 *adapter);

/* Call it wherever the game calls `trap_LocateGameData`, with the same arguments. */
void ringer_q3_locate(RingerQ3 *adapter, void *entities, int entity_count, int entity_size, void *clients,
                      int client_size);

/* For a mod whose items are not numbered as in Quake 3, Team Arena or OpenArena. Call it before dispatching `GAME_INIT`
 * with `&bg_itemlist->classname, bg_numItems, sizeof *bg_itemlist`. The list must outlive the adapter. */
void ringer_q3_name_items(RingerQ3 *adapter, const void *first_class_name, int count, size_t stride);

/* For demos: call it wherever the game calls `trap_SendServerCommand` or `trap_SetConfigstring`, with the number of
 * that system call and its two arguments. */
void ringer_q3_note_call(RingerQ3 *adapter, int call, int number, const char *text);

/* Give it every call that the server makes to `vmMain`, and return what it returns. */
intptr_t ringer_q3_dispatch(RingerQ3 *adapter, int call, int first, int second, int third);

#ifdef __cplusplus
}
#endif

#endif
