#include "search.h"

#include "shadow.h"

typedef struct {
  Lane *lane;
  u16 position;
  i16 bound;
} Anchor;

u16 anchors_found, anchors_walked;

static Anchor anchors[LANES * SIZE];
static Scope scope;

static void offer_exchanges(void) {
  for (const Part *part = parts + 1; part < parts + part_count; part++) {
    if (part->leave_value < best_move.equity) continue;
    Move exchange = {.kind = EXCHANGE, .length = part->count, .equity = part->leave_value};
    for (u16 at = 0; at < part->count; at++) exchange.tiles[at] = part->held[at];
    offer_move(&exchange);
  }
}

static void list_anchors(void) {
  anchors_found = anchors_walked = 0;
  for (Lane *lane = lanes; lane < lanes + LANES; lane++) {
    for (u16 position = 0; position < SIZE; position++) {
      if (lane->squares[position].is_anchor) anchors[anchors_found++] = (Anchor){lane, position, 0};
    }
  }
}

static void walk_every_anchor(void) {
  scope.blank_letters = ANY_LETTER;
  scope.starts = UINT16_MAX;
  for (u16 index = 0; index < part_count; index++) {
    scope.next_tiles[index] = parts[part_count - 1 - index].tiles;
    scope.is_wanted[index] = index > 0;
  }
  for (; anchors_walked < anchors_found; anchors_walked++) {
    walk_from(anchors[anchors_walked].lane, anchors[anchors_walked].position, &scope);
  }
}

/* Takes anchors best first, until the bound falls below the move in hand. */
static void walk_promising_anchors(void) {
  Anchor *end = anchors + anchors_found;
  start_shadows();
  for (Anchor *anchor = anchors; anchor < end; anchor++) anchor->bound = bound_anchor(anchor->lane, anchor->position);
  while (end > anchors) {
    Anchor *best = anchors;
    for (Anchor *anchor = anchors; anchor < end; anchor++) {
      if (anchor->bound > best->bound) best = anchor;
    }
    if (best->bound < best_move.equity) return;
    if (scope_anchor(best->lane, best->position, &scope)) {
      anchors_walked++;
      walk_from(best->lane, best->position, &scope);
    }
    *best = *--end;
  }
}

const Move *find_best_move(void) {
  list_parts(&game.racks[game.on_turn], game.bag_count == 0, rack_points(&game.racks[!game.on_turn]));
  forget_best_move();
  if (may_exchange()) offer_exchanges();
  list_anchors();
  if (USES_SHADOW) walk_promising_anchors();
  else walk_every_anchor();
  return &best_move;
}
