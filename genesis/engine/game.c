#include "game.h"

#include "log.h"

Game game;

/* Marsaglia's xorshift. */
static u16 random_below(u16 limit) {
  game.chance ^= game.chance << 13;
  game.chance ^= game.chance >> 17;
  game.chance ^= game.chance << 5;
  return (u32)(u16)(game.chance >> 16) * limit >> 16;
}

static void refill(Rack *rack) {
  while (rack->count < RACK_SIZE && game.bag_count > 0) {
    u16 place = random_below(game.bag_count), at = rack->count++;
    u8 tile = game.bag[place];
    game.bag[place] = game.bag[--game.bag_count];
    for (; at > 0 && rack->tiles[at - 1] > tile; at--) rack->tiles[at] = rack->tiles[at - 1];
    rack->tiles[at] = tile;
  }
}

static void take_tile(Rack *rack, u8 tile) {
  u16 at = 0;
  while (rack->tiles[at] != tile) at++;
  for (rack->count--; at < rack->count; at++) rack->tiles[at] = rack->tiles[at + 1];
}

u16 rack_points(const Rack *rack) {
  u16 points = 0;
  for (u16 at = 0; at < rack->count; at++) points += tile_points[rack->tiles[at]];
  return points;
}

void start_game(u32 seed) {
  clear_board();
  game.on_turn = game.scoreless_turns = game.is_over = game.bag_count = 0;
  /* Multiplying spreads seeds that are close together. The state must not be 0. */
  game.chance = (seed + 1) * 0x9e3779b1UL;
  game.chance = (game.chance ^ game.chance >> 16) * 0x85ebca6bUL | 1;
  for (u16 tile = 0; tile < KINDS; tile++) {
    for (u16 copy = 0; copy < pack->counts[tile]; copy++) game.bag[game.bag_count++] = tile;
  }
  for (u16 player = 0; player < 2; player++) {
    game.scores[player] = game.racks[player].count = 0;
    refill(&game.racks[player]);
  }
  log_figure("game", seed);
}

static void count_the_end(u16 last) {
  game.is_over = true;
  if (game.racks[last].count == 0) {
    i16 bonus = 2 * rack_points(&game.racks[!last]);
    log_count(last, &game.racks[!last], bonus, game.scores[last] += bonus);
    return;
  }
  for (u16 player = last, counted = 0; counted < 2; player = !player, counted++) {
    i16 penalty = -rack_points(&game.racks[player]);
    log_count(player, &game.racks[player], penalty, game.scores[player] += penalty);
  }
}

void make_move(const Move *move) {
  u16 player = game.on_turn;
  Rack *rack = &game.racks[player];
  log_move(player, move, game.scores[player] += move->score);
  for (u16 at = 0; at < move->length; at++) {
    u8 tile = move->tiles[at];
    if (tile || move->kind == EXCHANGE) take_tile(rack, tile & BLANKED ? BLANK : tile);
  }
  refill(rack);
  if (move->kind == PLAY) place_play(move);
  for (u16 at = 0; at < move->length && move->kind == EXCHANGE; at++) game.bag[game.bag_count++] = move->tiles[at];
  game.scoreless_turns = move->kind == PLAY ? 0 : game.scoreless_turns + 1;
  game.on_turn = !player;
  if (rack->count == 0 || game.scoreless_turns == SCORELESS_LIMIT) count_the_end(player);
}
