/* The GADDAG. A state is a run of arcs in rising order of letter, and letter 0 is the separator.
   An arc is a word: 9 bits of link, a bit for the last arc, a bit for a word's end, and a letter. */
#ifndef GRAPH_H
#define GRAPH_H

#include "pack.h"

enum { ARC_LETTER = ARC_ACCEPTS - 1 };

/* Links below FAR_LINKS are the top of an offset that goes on in a second word. Those below
   NEAR_LINKS index a table of popular states. The rest count words back from the arc. */
typedef const u16 *Arc;

/* A set of letters has bit 1 for A. */
#define ANY_LETTER 0x7fffffeUL

extern Arc graph_start, graph_root, popular_states[NEAR_LINKS];
/* The 68000 shifts slowly, one bit at a time. */
extern u32 letter_bits[32];

static inline Arc next_arc(Arc arc) { return arc + (*arc < FAR_LINKS << LINK_SHIFT ? 2 : 1); }

/* The first arc of the state that this one leads to, or 0. */
static inline Arc follow(Arc arc) {
  u16 link = *arc >> LINK_SHIFT;
  if (link < FAR_LINKS) return graph_start + ((u32)link << 16 | arc[1]);
  return link < NEAR_LINKS ? popular_states[link] : arc - (link - NEAR_LINKS + 1);
}

static inline Arc find_arc(Arc arc, u16 letter) {
  if (!arc) return 0;
  while ((*arc & ARC_LETTER) < letter && !(*arc & ARC_IS_LAST)) arc = next_arc(arc);
  return (*arc & ARC_LETTER) == letter ? arc : 0;
}

void open_graph(void);
/* The arc of `first`, after reading tiles backwards from `last`; or 0. */
Arc walk_back(Arc state, const u8 *first, const u8 *last);
/* Whether the letters whose keys add up to this may spell a word. Only for FILTERED lengths. */
bool may_spell(u32 key);

#endif
