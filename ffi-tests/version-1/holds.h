// What the programs of this folder share. Its "ringer.h" is the copy beside it.
#include "ringer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOLDS(claim) ((claim) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #claim), exit(1)))
#define OK(call) HOLDS((call) == RINGER_STATUS_OK)
