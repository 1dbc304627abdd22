/* The best move that the search has found so far. */
#ifndef BEST_H
#define BEST_H

#include "parts.h"

extern Move best_move;

void forget_best_move(void);
/* Keeps the better move. Ties are settled by the moves alone, whatever the order of search. */
void offer_move(const Move *move);
/* `placed` has the tiles of `part`, by position, and they make a word from `first` to `last`. */
void offer_play(Lane *lane, u16 first, u16 last, const u8 *placed, const Part *part);

#endif
