#include "search.h"

#include "filter.h"
#include "shadow.h"
#include "walk.h"

u16 anchors_found, anchors_walked;

void open_search(void) {
  open_graph();
  if (USES_SHADOW) open_filters();
}

static void offer_exchanges(void) {
  for (const Part *part = parts + 1; part < parts + part_count; part++) {
    if (part->leave_value < best_move.equity) continue;
    Move exchange = {.kind = EXCHANGE, .length = part->count, .equity = part->leave_value};
    for (u16 at = 0; at < part->count; at++) exchange.tiles[at] = part->held[at];
    offer_move(&exchange);
  }
}

static u16 walk_every_anchor(void) {
  for (Lane *lane = lanes; lane < lanes + LANES; lane++) {
    for (u16 position = 0; position < SIZE; position++) {
      if (lane->squares[position].is_anchor) walk_from(lane, position);
    }
  }
  return anchors_found;
}

const Move *find_best_move(void) {
  list_parts(&game.racks[game.on_turn], game.bag_count == 0, rack_points(&game.racks[!game.on_turn]));
  forget_best_move();
  if (may_exchange()) offer_exchanges();
  anchors_found = 0;
  for (const Lane *lane = lanes; lane < lanes + LANES; lane++) anchors_found += lane->anchor_count;
  anchors_walked = USES_SHADOW ? search_spans() : walk_every_anchor();
  return &best_move;
}
