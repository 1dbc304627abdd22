/* A span is a stretch of a lane that one word could fill. This tries the rack's parts on one. */
#ifndef SPAN_H
#define SPAN_H

#include "ranking.h"

typedef struct Span {
  struct Span *next;
  /* Of the letters played through. */
  u32 key;
  /* The parts that have a tile for each empty square. */
  const Ranking *ranking;
  Lane *lane;
  /* Invariant: no play has a higher equity than this plus its part's worth in the ranking. */
  i16 base;
  u8 first, last;
} Span;

/* Offers every play on the span that could reach `best_move`. False if the graph was not needed. */
bool try_span(const Span *span);

#endif
