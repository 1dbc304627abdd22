/* Every distinct part of the rack. A part's index counts its tiles in mixed radix, so taking a tile
   adds that tile's stride, and the leave of part `i` is part `part_count - 1 - i`. */
#ifndef PARTS_H
#define PARTS_H

#include "board.h"

enum { MAX_PARTS = 1 << RACK_SIZE };

typedef struct {
  u16 count;
  /* In rising order, so blanks come first. */
  u8 tiles[RACK_SIZE + 1];
} Rack;

typedef struct {
  /* The tiles in it, as a set of letters; bit 0 is the blank. */
  u32 tiles;
  /* Its place in the table of leaves, and its key in the filters. */
  u32 rank, key;
  u16 count;
  /* What it is worth kept, and what playing it leaves. */
  i16 value, leave_value;
  u16 total_points;
  /* False if the filter says that it is no word by itself. `rank_rack` sets it. */
  u16 may_be_word;
  /* Highest first. */
  u8 points[RACK_SIZE + 1];
  u8 held[RACK_SIZE + 1];
} Part;

extern Part parts[MAX_PARTS];
extern u16 part_count;
extern u16 strides[KINDS];
/* The same in bytes, which saves a multiplication. */
extern i16 byte_strides[KINDS];

static inline const Part *whole_rack(void) { return &parts[part_count - 1]; }
static inline const Part *without(const Part *part, u16 tile) { return (const Part *)((const u8 *)part - byte_strides[tile]); }
static inline bool has_two_blanks(const Part *part) { return part->count > 1 && part->held[1] == BLANK; }

/* With the bag empty, a leave is worth what it will cost at the end. */
void list_parts(const Rack *rack, bool is_bag_empty, u16 opponent_points);

#endif
