/* Shared libraries, on Windows and elsewhere. */
#ifndef RINGER_Q3_NATIVE_H
#define RINGER_Q3_NATIVE_H

#include "ringer.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define RQ3_NATIVE_EXTENSION ".dll"
#define RQ3_EXPORT __declspec(dllexport)
#else
#define RQ3_NATIVE_EXTENSION ".so"
#define RQ3_EXPORT
#endif

/* To be cast to the function's own type. */
typedef void (*Rq3Function)(void);

/* Null, with the system's reason, on failure. */
void *rq3_native_open(const char *path, RingerError *error);
void rq3_native_close(void *library);

/* Null if the library exports nothing of this name. */
Rq3Function rq3_native_find(void *library, const char *name);

/* Whether this process already has it open. */
bool rq3_native_is_open(const char *path);

/* The file that this module was loaded from, or "". */
void rq3_native_own_path(char *path, size_t size);

#endif
