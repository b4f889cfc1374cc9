#ifndef ALLOCATIONS_H
#define ALLOCATIONS_H

long allocations_so_far(void);

#endif
