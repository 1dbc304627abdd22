/* The cartridge's engine as a batch program: native ROM FIRST_SEED GAMES prints the games' log. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/log.h"
#include "engine/search.h"

void log_line(const char *text) { puts(text); }

static const Pack *load_pack(const char *path) {
  static u16 words[MAX_ROM_BYTES / 2];
  FILE *file = fopen(path, "rb");
  if (!file) return 0;
  size_t count = fread(words, 2, MAX_ROM_BYTES / 2, file);
  fclose(file);
  for (u16 *word = words; word < words + count; word++) *word = ((u8 *)word)[0] << 8 | ((u8 *)word)[1];
  return count > (PACK_ADDRESS + sizeof(Pack)) / 2 ? (const Pack *)(words + PACK_ADDRESS / 2) : 0;
}

int main(int count, char **arguments) {
  if (count != 4 || !(pack = load_pack(arguments[1]))) {
    fputs("usage: native ROM FIRST_SEED GAMES\n", stderr);
    return 2;
  }
  open_search();
  for (u32 seed = strtoul(arguments[2], 0, 10), games = strtoul(arguments[3], 0, 10); games > 0; games--) {
    start_game(seed++);
    while (!game.is_over) {
      const Move *move = find_best_move();
      log_figure("anchors", anchors_found);
      log_figure("walked", anchors_walked);
      make_move(move);
    }
    log_line("over");
  }
  log_line("done");
  return 0;
}
