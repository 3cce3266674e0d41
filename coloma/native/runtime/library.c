/* The run time. It follows a game's printed rules, so that the compiler sees their tables. */

#include <stdlib.h>

#include "lookahead.c"
#include "machine.c"
#include "playouts.c"
#include "batch.c"
#include "planning.c"
#include "search.c"
#include "expert.c"
#include "vector.c"
