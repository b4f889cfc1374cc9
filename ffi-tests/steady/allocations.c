/* Counts the library's allocations, on every thread. The linker routes them through here. */
#include "allocations.h"

#include <stddef.h>

static long allocations;

long allocations_so_far(void) { return __atomic_load_n(&allocations, __ATOMIC_RELAXED); }

static void count_one(void) { __atomic_add_fetch(&allocations, 1, __ATOMIC_RELAXED); }

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
int __real_posix_memalign(void **out, size_t alignment, size_t size);

void *__wrap_malloc(size_t size) { return count_one(), __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) { return count_one(), __real_calloc(count, size); }
void *__wrap_realloc(void *old, size_t size) { return count_one(), __real_realloc(old, size); }
int __wrap_posix_memalign(void **out, size_t alignment, size_t size) {
    return count_one(), __real_posix_memalign(out, alignment, size);
}
