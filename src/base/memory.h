/* memory.h: the core allocates as the other libraries do. */
#include "common/memory.h"
