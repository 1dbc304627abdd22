/* The data that lib/rom/pack.ts puts after the code. It is all 16-bit words, most significant
   first, so that another machine only has to swap each pair of bytes. */
#ifndef PACK_H
#define PACK_H

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int16_t i16;

enum { SIZE = 15, RACK_SIZE = 7, LETTERS = 26, KINDS = LETTERS + 1, BLANK = 0, BLANKED = 0x80 };
enum { PACK_ADDRESS = 0x6000, NAME_LENGTH = 16, LEVELS = 16, MAX_TILES = 128 };

typedef struct {
  u16 high, low;
} Long;

typedef struct {
  Long magic;
  /* If `batch_games` is not 0, the ROM plays that many games at once, with no title and no pad. */
  Long first_seed;
  u16 batch_games;
  u16 is_profiled;
  /* Offsets in words from the start of the pack. */
  Long symbols, graph, root, popular, filter, rank_steps, leaves[RACK_SIZE];
  u16 filter_mask;
  u16 name[NAME_LENGTH];
  u16 counts[KINDS], points[KINDS], vowels[KINDS];
  Long keys[KINDS];
  u16 letter_multipliers[SIZE][SIZE], word_multipliers[SIZE][SIZE];
  /* What each 4-bit code adds to the guess at a leave of five tiles, then of six. */
  i16 levels[2][LEVELS];
} Pack;

extern const Pack *pack;

static inline u32 long_value(const Long *number) { return (u32)number->high << 16 | number->low; }

static inline const u16 *pack_section(const Long *offset) {
  return (const u16 *)pack + long_value(offset);
}

#endif
