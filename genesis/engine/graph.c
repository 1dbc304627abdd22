#include "graph.h"

const Pack *pack;
Arc graph_root, root_arcs[KINDS], linked_states[NEAR_LINKS];
u32 letter_bits[32];

void open_graph(void) {
  const Long *popular = (const Long *)pack_section(&pack->popular);
  Arc start = pack_section(&pack->graph);
  graph_root = start + long_value(&pack->root);
  for (u16 link = 0; link < FAR_LINKS; link++) linked_states[link] = start + ((u32)link << 16);
  /* The first of the popular links is left at 0, for an arc that leads nowhere. */
  for (u16 link = FAR_LINKS + 1; link < NEAR_LINKS; link++) {
    linked_states[link] = start + long_value(popular++);
  }
  for (u16 letter = 0; letter < 32; letter++) letter_bits[letter] = (u32)1 << letter;
  for (u16 letter = 0; letter < KINDS; letter++) root_arcs[letter] = find_arc(graph_root, letter);
}

Arc walk_back(Arc state, const u8 *first, const u8 *last) {
  for (;;) {
    Arc arc = state == graph_root ? root_arcs[*last & ARC_LETTER] : find_arc(state, *last & ARC_LETTER);
    if (!arc || last-- == first) return arc;
    state = follow(arc);
  }
}

u32 letters_of(Arc state) {
  u32 letters = 0;
  for (Arc arc = state; arc; arc = *arc & ARC_IS_LAST ? 0 : next_arc(arc)) letters |= letter_bits[*arc & ARC_LETTER];
  return letters & ANY_LETTER;
}
