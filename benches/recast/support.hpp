// Failing and timing, for the programs that run Recast and Detour.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <ctime>

inline void require(bool holds, const char *step) {
    if (holds) return;
    std::fprintf(stderr, "Recast's peer: %s failed\n", step);
    std::exit(1);
}

// The processor time that `work` takes, over all threads.
template <typename Work> double processor_seconds(Work work) {
    timespec started, ended;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &started);
    work();
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &ended);
    return double(ended.tv_sec - started.tv_sec) + double(ended.tv_nsec - started.tv_nsec) / 1e9;
}
