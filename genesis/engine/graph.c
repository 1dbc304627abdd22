#include "graph.h"

const Pack *pack;
Arc graph_start, graph_root, popular_states[NEAR_LINKS];
u32 letter_bits[32];

static const u16 *filter;

void open_graph(void) {
  const Long *popular = (const Long *)pack_section(&pack->popular);
  graph_start = pack_section(&pack->graph);
  graph_root = graph_start + long_value(&pack->root);
  filter = pack_section(&pack->filter);
  /* The first of the popular links is left at 0, for an arc that leads nowhere. */
  for (u16 link = FAR_LINKS + 1; link < NEAR_LINKS; link++) {
    popular_states[link] = graph_start + long_value(popular++);
  }
  for (u16 letter = 0; letter < 32; letter++) letter_bits[letter] = (u32)1 << letter;
}

Arc walk_back(Arc state, const u8 *first, const u8 *last) {
  for (;;) {
    Arc arc = find_arc(state, *last & ARC_LETTER);
    if (!arc || last-- == first) return arc;
    state = follow(arc);
  }
}

bool may_spell(u32 key) {
  u16 word = filter[(u16)(key >> 16) & pack->filter_mask], low = key;
  return (word & (u16)letter_bits[low & 15]) && (word & (u16)letter_bits[low >> 4 & 15]) &&
         (word & (u16)letter_bits[low >> 8 & 15]);
}
