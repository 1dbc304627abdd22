/* The words that fill one span with all of one part of the rack. */
#ifndef ANAGRAM_H
#define ANAGRAM_H

#include "best.h"

typedef struct {
  Lane *lane;
  u16 first, last;
  /* Where the walk starts. It is quickest from where the fewest letters fit. */
  u16 pivot;
  /* By position: the letters that may go on each empty square. */
  u32 allowed[SIZE];
  const Part *part;
  /* Of the whole word but for its blanks, and what the first of those may stand for. */
  u32 key, blank_letters;
} Puzzle;

/* For each new rack. */
void forget_words(void);
/* Offers each such play. */
void solve_puzzle(const Puzzle *puzzle);

#endif
