#include "log.h"

static char line[64];

char *write_text(char *text, const char *more) {
  while ((*text = *more++)) text++;
  return text;
}

/* By subtraction, since the 68000 has no 32-bit division. */
char *write_number(char *text, int32_t number) {
  static const u32 powers[] = {1000000000, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
  if (number < 0) *text++ = '-';
  u32 whole = number < 0 ? -number : number, rest = whole;
  for (const u32 *power = powers; power < powers + 10; power++) {
    if (whole < *power && *power > 1) continue;
    for (*text = '0'; rest >= *power; rest -= *power) ++*text;
    text++;
  }
  return write_text(text, "");
}

char *write_coordinate(char *text, const Move *play) {
  if (play->lane >= SIZE) {
    *text = 'A' + play->lane - SIZE;
    return write_number(text + 1, play->start + 1);
  }
  text = write_number(text, play->lane + 1);
  *text = 'A' + play->start;
  return write_text(text + 1, "");
}

char letter_of(u8 tile, char zero) { return tile == 0 ? zero : (tile & BLANKED ? 'a' : 'A') + (tile & ARC_LETTER) - 1; }

static char *write_tiles(char *text, const u8 *tiles, u16 count, char zero) {
  while (count--) *text++ = letter_of(*tiles++, zero);
  return text;
}

static char *start_event(u16 player) {
  const Rack *rack = &game.racks[player];
  return write_tiles(write_text(line, player == 0 ? ">1: " : ">2: "), rack->tiles, rack->count, '?');
}

static void finish_event(char *text, i16 score, i16 total) {
  write_number(write_text(write_number(write_text(text, score < 0 ? " " : " +"), score), " "), total);
  log_line(line);
}

void log_figure(const char *name, u32 number) {
  write_number(write_text(write_text(line, name), " "), number);
  log_line(line);
}

void log_move(u16 player, const Move *move, i16 total) {
  char *text = write_text(start_event(player), " ");
  text = move->kind == PLAY ? write_text(write_coordinate(text, move), " ") : write_text(text, "-");
  finish_event(write_tiles(text, move->tiles, move->length, move->kind == PLAY ? '.' : '?'), move->score, total);
}

void log_count(u16 player, const Rack *leftover, i16 score, i16 total) {
  char *text = write_tiles(write_text(start_event(player), " ("), leftover->tiles, leftover->count, '?');
  finish_event(write_text(text, ")"), score, total);
}
