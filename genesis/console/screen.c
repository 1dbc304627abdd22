#include "screen.h"

#include "../engine/log.h"

/* A television may hide the outermost eight pixels. */
enum { BOARD_X = 8, BOARD_Y = 8, PANEL_X = 192, PANEL_COLUMNS = 15, MESSAGE_Y = 207, MESSAGE_COLUMNS = 38 };
enum { PLAYER_HEIGHT = 29, BAG_Y = 68, HISTORY_Y = 82, LINE_HEIGHT = 10, HISTORY_LINES = 12 };

static const Colour player_colours[] = {GOLD, SKY};

static i16 human;
/* What is on the screen: the board by rows, then the racks. */
static Look shown[SIZE * SIZE + 2 * RACK_SIZE];
static u8 is_new[SIZE][SIZE + 1];
static char history[HISTORY_LINES][2 * PANEL_COLUMNS + 2];
static u16 history_players[HISTORY_LINES], history_count;
static char text[48];

static Look tile_look(u8 tile, Colour face) {
  return (Look){letter_of(tile, ' '), tile & BLANKED ? RED : INK, face, TILE_EDGE};
}

static void paint_centred(u16 y, const char *words, Colour ink) {
  u16 length = write_text(text, words) - text;
  paint_text((SCREEN_WIDTH - GLYPH_WIDTH * length) / 8 * 4, y, text, length, ink);
}

void show_title(u16 choice) {
  static char name[NAME_LENGTH + 12];
  for (u16 at = 0; at < 8; at++) {
    Look look = tile_look("TILEPIPE"[at] - 'A' + 1, at < 4 ? TILE : GOLD);
    paint_square(100 + 16 * at, 52, &look);
  }
  char *end = write_text(name, "LEXICON: ");
  for (u16 at = 0; at < NAME_LENGTH; at++) *end++ = pack->name[at];
  paint_centred(82, name, WHITE);
  paint_centred(120, choice == 0 ? "> PLAY THE COMPUTER  " : "  PLAY THE COMPUTER  ", choice == 0 ? GOLD : GREY);
  paint_centred(136, choice == 1 ? "> WATCH TWO COMPUTERS" : "  WATCH TWO COMPUTERS", choice == 1 ? GOLD : GREY);
  paint_centred(176, "PRESS START", WHITE);
}

static void forget_new_tiles(void) {
  for (u8 *square = is_new[0]; square < is_new[0] + sizeof is_new; square++) *square = false;
}

void show_new_game(i16 seat) {
  human = seat;
  history_count = 0;
  forget_new_tiles();
  for (Look *look = shown; look < shown + sizeof shown / sizeof *shown; look++) look->letter = 0;
  clear_screen();
  show_game(0);
}

static Look square_look(i16 row, i16 column, const Draft *draft) {
  u8 tile = tiles_of(&lanes[row])[column];
  const Square *square = &lanes[row].squares[column];
  Look look = {row == CENTRE && column == CENTRE ? '*' : ' ', WHITE, FELT, NIGHT};
  if (tile) look = tile_look(tile, is_new[row][column] ? GOLD : TILE);
  else if (draft && draft->placed[row][column]) look = tile_look(draft->placed[row][column], MINT);
  else if (square->word_multiplier > 1) look.face = square->word_multiplier == 2 ? PINK : BRICK;
  else if (square->letter_multiplier > 1) look.face = square->letter_multiplier == 2 ? SKY : BLUE;
  if (!draft || draft->row != row || draft->column != column) return look;
  if (look.edge == NIGHT) look.letter = draft->is_down ? '^' : '>';
  look.edge = WHITE;
  return look;
}

static inline void repaint_square(u16 x, u16 y, Look *old, Look look) {
  if (look.letter == old->letter && look.face == old->face && look.edge == old->edge) return;
  *old = look;
  paint_square(x, y, old);
}

static void show_board(const Draft *draft) {
  Look *old = shown;
  for (i16 row = 0; row < SIZE; row++) {
    for (i16 column = 0; column < SIZE; column++, old++) {
      repaint_square(BOARD_X + SQUARE_WIDTH * column, BOARD_Y + SQUARE_HEIGHT * row, old, square_look(row, column, draft));
    }
  }
}

/* Pads or cuts the text that ends at `end`, so that the number ends at the panel's edge. */
static void end_with_number(char *start, char *end, i16 number) {
  static char digits[8];
  char *place = start + PANEL_COLUMNS - (write_number(digits, number) - digits);
  while (end < place) *end++ = ' ';
  write_text(write_text(place - 1, " "), digits);
}

static void show_player(i16 player, const Draft *draft) {
  const Rack *rack = &game.racks[player];
  u16 y = BOARD_Y + PLAYER_HEIGHT * player;
  char *end = write_text(text, player == game.on_turn && !game.is_over ? ">" : " ");
  end = write_text(end, player == human ? "YOU" : human != NOWHERE ? "COMPUTER" : player == 0 ? "GOLD" : "BLUE");
  end_with_number(text, end, game.scores[player]);
  paint_text(PANEL_X, y, text, PANEL_COLUMNS, player_colours[player]);
  bool is_hidden = human != NOWHERE && player != human && !game.is_over;
  for (i16 slot = 0; slot < RACK_SIZE; slot++) {
    Look look = {' ', INK, NIGHT, NIGHT};
    if (slot < rack->count) look = is_hidden ? tile_look(0, FELT) : tile_look(rack->tiles[slot], TILE);
    if (draft && player == human) {
      if (draft->used >> slot & 1) look = tile_look(0, NIGHT);
      if (draft->picked >> slot & 1) look.face = MINT;
      if (draft->slot == slot) look.edge = WHITE, look.face = look.face == TILE ? GOLD : look.face;
    }
    repaint_square(PANEL_X + GLYPH_WIDTH + 16 * slot, y + LINE_HEIGHT, &shown[SIZE * SIZE + RACK_SIZE * player + slot], look);
  }
}

void show_game(const Draft *draft) {
  show_board(draft);
  show_player(0, draft);
  show_player(1, draft);
  end_with_number(text, write_text(text, " BAG"), game.bag_count);
  paint_text(PANEL_X, BAG_Y, text, PANEL_COLUMNS, GREY);
}

static char *describe_play(char *line, const Move *play) {
  line = write_text(write_coordinate(line, play), " ");
  for (u16 at = 0; at < play->length; at++) {
    u16 position = play->start + at;
    bool is_down = play->lane >= SIZE;
    is_new[is_down ? position : play->lane][is_down ? play->lane - SIZE : position] = play->tiles[at] != 0;
    *line++ = letter_of(play->tiles[at] | tiles_of(&lanes[play->lane])[position], ' ');
  }
  return line;
}

void note_move(const Move *move) {
  if (history_count == HISTORY_LINES) {
    for (u16 line = 0; line + 1 < HISTORY_LINES; line++) {
      write_text(history[line], history[line + 1]);
      history_players[line] = history_players[line + 1];
    }
    history_count--;
  }
  char *line = history[history_count], *end;
  history_players[history_count++] = game.on_turn;
  forget_new_tiles();
  if (move->kind == PLAY) end = describe_play(line, move);
  else end = move->kind == PASS ? write_text(line, "PASS") : write_number(write_text(line, "EXCHANGE "), move->length);
  end_with_number(line, end, move->score);
  for (u16 at = 0; at < history_count; at++) {
    paint_text(PANEL_X, HISTORY_Y + LINE_HEIGHT * at, history[at], PANEL_COLUMNS, player_colours[history_players[at]]);
  }
}

void show_message(const char *message, Colour ink) { paint_text(BOARD_X, MESSAGE_Y, message, MESSAGE_COLUMNS, ink); }
