/* The GADDAG walk from one anchor, and the best move that any walk has found. */
#ifndef WALK_H
#define WALK_H

#include "parts.h"

/* Which plays a walk looks for. One that is left out must be worse than `best_move`. */
typedef struct {
  /* By part: the tiles that may be added to it (bit 0 is the blank), and whether it may be all. */
  u32 next_tiles[MAX_PARTS];
  u8 is_wanted[MAX_PARTS];
  u32 blank_letters;
  /* The positions where a word may start, a bit each. */
  u16 starts;
} Scope;

extern Move best_move;

void forget_best_move(void);
/* Keeps the better move. Ties are settled by the moves alone, whatever the order of search. */
void offer_move(const Move *move);
/* Where a play that belongs to this anchor can start at the earliest. */
u16 leftmost_start(Lane *lane, u16 anchor);
void walk_from(Lane *lane, u16 anchor, const Scope *scope);

#endif
