/* Bloom filters of the letters of words, in any order. A key is the sum of its letters' keys.
   They never rule out a word, and they rule out nothing longer than LONGEST_FILTERED. */
#ifndef FILTER_H
#define FILTER_H

#include "graph.h"

/* The blank's is 0. */
extern u32 letter_keys[KINDS];

void open_filters(void);
bool may_spell(u32 key, u16 length);
/* The letters that may spell a word of this length with those of the key. */
u32 missing_letters(u32 key, u16 length);

#endif
