#define _GNU_SOURCE
#include "native.h"

#include <stdio.h>
#include <string.h>

/* Its address tells the system which library is meant. */
static const char landmark = 0;

#ifdef _WIN32
#include <windows.h>

/* Windows' loader wants backslashes, and servers mix both kinds. */
static const char *with_backslashes(const char *path, char copy[MAX_PATH]) {
    if (strlen(path) >= MAX_PATH) return path;
    strcpy(copy, path);
    for (char *slash; (slash = strchr(copy, '/'));) *slash = '\\';
    return copy;
}

void *rq3_native_open(const char *path, RingerError *error) {
    char copy[MAX_PATH];
    /* A damaged file would otherwise hold the server up with a dialog box. */
    UINT mode = SetErrorMode(SEM_FAILCRITICALERRORS);
    HMODULE library = LoadLibraryA(with_backslashes(path, copy));
    DWORD code = GetLastError();
    SetErrorMode(mode);
    if (library) return library;
    *error = (RingerError){RINGER_STATUS_FILE, ""};
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
    if (!FormatMessageA(flags, NULL, code, 0, error->message, sizeof error->message, NULL))
        snprintf(error->message, sizeof error->message, "Windows gave error %lu", code);
    error->message[strcspn(error->message, ".\r\n")] = '\0';
    return NULL;
}

void rq3_native_close(void *library) { FreeLibrary(library); }

Rq3Function rq3_native_find(void *library, const char *name) { return (Rq3Function)GetProcAddress(library, name); }

bool rq3_native_is_open(const char *path) {
    char copy[MAX_PATH];
    return GetModuleHandleA(with_backslashes(path, copy)) != NULL;
}

void rq3_native_own_path(char *path, size_t size) {
    HMODULE self;
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (!GetModuleHandleExA(flags, &landmark, &self) || !GetModuleFileNameA(self, path, (DWORD)size)) path[0] = '\0';
    for (char *slash; (slash = strchr(path, '\\'));) *slash = '/';
}

#else
#include <dlfcn.h>

void *rq3_native_open(const char *path, RingerError *error) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library) return library;
    error->status = RINGER_STATUS_FILE;
    snprintf(error->message, sizeof error->message, "%s", dlerror());
    return NULL;
}

void rq3_native_close(void *library) { dlclose(library); }

Rq3Function rq3_native_find(void *library, const char *name) {
    void *symbol = dlsym(library, name);
    /* ISO C has no cast from an object pointer to a function pointer. */
    Rq3Function function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

bool rq3_native_is_open(const char *path) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (library) dlclose(library);
    return library != NULL;
}

void rq3_native_own_path(char *path, size_t size) {
    Dl_info self;
    snprintf(path, size, "%s", dladdr(&landmark, &self) ? self.dli_fname : "");
}
#endif
