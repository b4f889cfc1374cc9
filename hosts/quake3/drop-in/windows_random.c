/* Rust imports ProcessPrng from a DLL that Wine 8 lacks, and a server passes over a module that it cannot load. The
 * linker takes this one in its place, which asks the same generator by its older name. */
#include "native.h"

#ifdef _WIN32
#include <windows.h>

#include <ntsecapi.h>

BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) { return RtlGenRandom(bytes, (ULONG)length); }

#ifdef __i386__
/* Here Rust calls through the import table's own entry. */
BOOL(WINAPI *rq3_process_prng)(PBYTE, SIZE_T) __asm__("__imp_ProcessPrng") = ProcessPrng;
#endif
#endif
