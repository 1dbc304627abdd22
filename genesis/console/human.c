#include "human.h"

#include "../engine/log.h"
#include "../engine/referee.h"
#include "../engine/search.h"
#include "screen.h"

enum { MENU_PLAY, MENU_HINT, MENU_EXCHANGE, MENU_PASS, MENU_RECALL, MENU_ITEMS };

static const char *const menu[MENU_ITEMS] = {"PLAY", "HINT", "EXCHANGE", "PASS", "RECALL"};

static Draft draft;
static Move move;
static const Rack *rack;
static char message[48];

static i16 wrapped(i16 value, i16 count) { return value < 0 ? count - 1 : value >= count ? 0 : value; }

static i16 step_of(u16 buttons, u16 back, u16 on) { return buttons & on ? 1 : buttons & back ? -1 : 0; }

/* The first slot with this tile among those that are `used` or not, or NOWHERE. */
static i16 slot_of(u8 tile, u16 used) {
  for (i16 slot = 0; slot < rack->count; slot++) {
    if (rack->tiles[slot] == (tile & BLANKED ? BLANK : tile) && (draft.used >> slot & 1) == used) return slot;
  }
  return NOWHERE;
}

static void select_next_tile(void) {
  for (u16 tried = 0; tried < rack->count; tried++) {
    draft.slot = wrapped(draft.slot + 1, rack->count);
    if (!(draft.used >> draft.slot & 1)) return;
  }
}

static void recall(void) {
  for (u8 *tile = draft.placed[0]; tile < draft.placed[0] + SIZE * SIZE; tile++) *tile = 0;
  draft.used = draft.picked = draft.slot = 0;
}

static bool is_free(void) { return !tiles_of(&lanes[draft.row])[draft.column] && !draft.placed[draft.row][draft.column]; }

/* Returns false if the person thinks better of it. */
static bool choose_blank_letter(u8 *square) {
  show_message("BLANK: PAD CHOOSES  A:OK  B:CANCEL", GOLD);
  for (i16 letter = 0;;) {
    *square = (letter + 1) | BLANKED;
    show_game(&draft);
    u16 buttons = wait_for_buttons(FOREVER);
    if (buttons & (BUTTON_A | BUTTON_B)) return buttons & BUTTON_A;
    letter = wrapped(letter + step_of(buttons, LEFT | UP, RIGHT | DOWN), LETTERS);
  }
}

static void place_or_take_back(void) {
  u8 *square = &draft.placed[draft.row][draft.column];
  if (*square) {
    draft.used ^= 1 << (draft.slot = slot_of(*square, true));
    *square = 0;
    return;
  }
  if (!is_free() || draft.used >> draft.slot & 1) return;
  *square = rack->tiles[draft.slot];
  if (*square == BLANK && !choose_blank_letter(square)) {
    *square = 0;
    return;
  }
  draft.used |= 1 << draft.slot;
  select_next_tile();
  for (i16 *along = draft.is_down ? &draft.row : &draft.column; *along + 1 < SIZE && !is_free();) ++*along;
}

/* Lays the best play on the board, and returns what to say of it. */
static const char *give_hint(void) {
  show_message("THINKING...", GREY);
  const Move *best = find_best_move();
  recall();
  if (best->kind == PASS) return "HINT: PASS";
  char *end = write_text(message, "HINT: EXCHANGE ");
  for (u16 at = 0; at < best->length; at++) {
    u8 tile = best->tiles[at];
    if (best->kind == EXCHANGE) *end++ = letter_of(tile, '?');
    if (best->kind == EXCHANGE || !tile) continue;
    draft.is_down = best->lane >= SIZE;
    draft.row = draft.is_down ? best->start + at : best->lane;
    draft.column = draft.is_down ? best->lane - SIZE : best->start + at;
    draft.placed[draft.row][draft.column] = tile;
    draft.used |= 1 << slot_of(tile, false);
  }
  *end = 0;
  select_next_tile();
  return best->kind == EXCHANGE ? message : 0;
}

/* Returns whether `move` is now an exchange. */
static bool choose_exchange(void) {
  recall();
  show_message("A:PICK  START:EXCHANGE  B:CANCEL", GOLD);
  for (u16 buttons = 0; !(buttons & (START | BUTTON_B));) {
    show_game(&draft);
    buttons = wait_for_buttons(FOREVER);
    draft.slot = wrapped(draft.slot + step_of(buttons, LEFT, RIGHT), rack->count);
    if (buttons & BUTTON_A) draft.picked ^= 1 << draft.slot;
    if (buttons & BUTTON_B) draft.picked = 0;
  }
  move = (Move){.kind = EXCHANGE};
  for (u16 slot = 0; slot < rack->count; slot++) {
    if (draft.picked >> slot & 1) move.tiles[move.length++] = rack->tiles[slot];
  }
  draft.picked = 0;
  return move.length > 0;
}

static i16 choose_from_menu(void) {
  for (i16 item = 0;;) {
    char *end = message;
    for (i16 other = 0; other < MENU_ITEMS; other++) end = write_text(write_text(end, other == item ? " >" : "  "), menu[other]);
    show_message(message, GOLD);
    u16 buttons = wait_for_buttons(FOREVER);
    if (buttons & (BUTTON_A | START)) return item;
    if (buttons & BUTTON_B) return NOWHERE;
    item = wrapped(item + step_of(buttons, LEFT | UP, RIGHT | DOWN), MENU_ITEMS);
  }
}

static void show_draft(const char *remark) {
  show_game(&draft);
  if (remark) return show_message(remark, WHITE);
  if (!draft.used || read_play(draft.placed, &move)) return show_message("A:PLACE B:TILE C:TURN START:MENU", GREY);
  write_text(write_number(message, move.score), " POINTS. START TO PLAY");
  show_message(message, MINT);
}

const Move *ask_for_move(void) {
  rack = &game.racks[game.on_turn];
  recall();
  draft.row = draft.column = CENTRE;
  draft.is_down = false;
  for (const char *remark = 0;;) {
    show_draft(remark);
    remark = 0;
    u16 buttons = wait_for_buttons(FOREVER);
    draft.row = wrapped(draft.row + step_of(buttons, UP, DOWN), SIZE);
    draft.column = wrapped(draft.column + step_of(buttons, LEFT, RIGHT), SIZE);
    if (buttons & BUTTON_A) place_or_take_back();
    if (buttons & BUTTON_B) select_next_tile();
    if (buttons & BUTTON_C) draft.is_down = !draft.is_down;
    switch (buttons & START ? choose_from_menu() : NOWHERE) {
      case MENU_PLAY:
        if (!(remark = read_play(draft.placed, &move))) return &move;
        break;
      case MENU_HINT:
        remark = give_hint();
        break;
      case MENU_EXCHANGE:
        if (!may_exchange()) remark = "FEWER THAN 7 TILES IN THE BAG";
        else if (choose_exchange()) return &move;
        break;
      case MENU_PASS:
        move = (Move){.kind = PASS};
        return &move;
      case MENU_RECALL:
        recall();
    }
  }
}
