/* The plain GADDAG walk, which finds every play. The tests hold the search with shadows to it. */
#ifndef WALK_H
#define WALK_H

#include "best.h"

/* Offers each play that belongs to this anchor. */
void walk_from(Lane *lane, u16 anchor);

#endif
