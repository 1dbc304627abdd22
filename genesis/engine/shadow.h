/* Shadow pruning. Every span gets a bound, and spans are tried best first until the bound falls below
   the move in hand. */
#ifndef SHADOW_H
#define SHADOW_H

#include "span.h"

/* After `list_parts`. Returns for how many anchors it had to read the graph. */
u16 search_spans(void);

#endif
