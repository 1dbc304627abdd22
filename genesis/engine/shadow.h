/* Shadow pruning. A span is a stretch of a lane that one word could fill; its bound puts the best
   tiles on its best squares. Invariant: no play has a higher equity than its span's bound. */
#ifndef SHADOW_H
#define SHADOW_H

#include "walk.h"

/* After `list_parts`. */
void start_shadows(void);
/* At least the equity of any play of this anchor that could reach `best_move`'s. */
i16 bound_anchor(Lane *lane, u16 anchor);
/* Narrows the walk to the parts of the rack that could reach it. False if there are none. */
bool scope_anchor(Lane *lane, u16 anchor, Scope *scope);

#endif
