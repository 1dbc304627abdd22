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

extern Arc graph_root, root_arcs[KINDS];
/* By link: where a far one counts from, or the popular state. */
extern Arc linked_states[NEAR_LINKS];
/* The 68000 shifts slowly, one bit at a time. */
extern u32 letter_bits[32];

/* Only the low five bits of `letter` count. */
static inline bool has_letter(u32 letters, u16 letter) {
#ifdef __m68k__
  /* The compiler would shift. */
  __asm__ goto("btst %1,%0\n\tjne %l[has]" : : "d"(letters), "d"(letter) : "cc" : has);
  return false;
has:
  return true;
#else
  return letters >> (letter & ARC_LETTER) & 1;
#endif
}

static inline Arc next_arc(Arc arc) { return arc + (*arc < FAR_LINKS << LINK_SHIFT ? 2 : 1); }

/* The first arc of the state that this one leads to, or 0. */
static inline Arc follow(Arc arc) {
  u16 word = *arc;
  if (word >= NEAR_LINKS << LINK_SHIFT) return arc - (i16)((word >> LINK_SHIFT) - (NEAR_LINKS - 1));
  Arc state = linked_states[(i16)(word >> LINK_SHIFT)];
  return word < FAR_LINKS << LINK_SHIFT ? state + arc[1] : state;
}

static inline Arc find_arc(Arc arc, u16 letter) {
  if (!arc) return 0;
  for (;; arc++) {
    u16 word = *arc;
    if ((word & ARC_LETTER) >= letter) return (word & ARC_LETTER) == letter ? arc : 0;
    if (word & ARC_IS_LAST) return 0;
    if (word < FAR_LINKS << LINK_SHIFT) arc++;
  }
}

/* The first arc from here on that has one of the letters, or 0. Leaves those that may yet follow. */
static inline Arc find_any_arc(Arc arc, u32 *letters) {
  u16 word;
  while (word = *arc, !has_letter(*letters, word)) {
    if (word & ARC_IS_LAST) return 0;
    arc++;
    if (word < FAR_LINKS << LINK_SHIFT) arc++;
  }
  *letters = word & ARC_IS_LAST ? 0 : *letters & -letter_bits[(word & ARC_LETTER) + 1];
  return arc;
}

void open_graph(void);
/* The arc of `first`, after reading tiles backwards from `last`; or 0. */
Arc walk_back(Arc state, const u8 *first, const u8 *last);
/* The letters of a state's arcs. `state` may be 0. */
u32 letters_of(Arc state);

#endif
