#include "parts.h"

#include "filter.h"

Part parts[MAX_PARTS];
u16 part_count;
u16 strides[KINDS];
i16 byte_strides[KINDS];

/* `copies` counts the new tile too. */
static void add_tile(Part *part, const Part *parent, u8 tile, u16 copies) {
  const Long *steps = (const Long *)pack_section(&pack->rank_steps);
  u16 at = parent->count, points = tile_points[tile];
  *part = *parent;
  part->tiles |= letter_bits[tile];
  part->held[part->count++] = tile;
  part->key += letter_keys[tile];
  part->total_points += points;
  const Part *others = (const Part *)((const u8 *)parent - times(copies - 1, byte_strides[tile]));
  part->rank = others->rank + long_value(&steps[(u16)((tile * 8 + others->count) * 8 + copies)]);
  for (; at > 0 && part->points[at - 1] < points; at--) part->points[at] = part->points[at - 1];
  part->points[at] = points;
}

/* Small leaves are stored whole. A larger one is guessed from those one tile smaller, and four bits
   correct the guess. lib/rom/leaves.ts does the same sums. */
static i16 value_of(const Part *part) {
  const u16 *table = pack_section(&pack->leaves[part->count]);
  if (part->count <= LONGEST_EXACT_LEAVE) return table[part->rank];
  i16 sum = 0;
  for (u16 at = 0; at < part->count; at++) sum += without(part, part->held[at])->value;
  i16 guess = part->count == 5 ? sum >> 2 : (int32_t)sum * 13 >> 6;
  u16 code = table[part->rank >> 2] >> 4 * (part->rank & 3) & (LEVELS - 1);
  return guess + pack->levels[part->count - 5][code];
}

void list_parts(const Rack *rack, bool is_bag_empty, u16 opponent_points) {
  part_count = 1;
  for (u16 held = 0, copies = 0; held < rack->count; held++) {
    u8 tile = rack->tiles[held];
    copies = held > 0 && tile == rack->tiles[held - 1] ? copies + 1 : 1;
    if (copies == 1) strides[tile] = part_count, byte_strides[tile] = part_count * sizeof(Part);
    Part *part = &parts[part_count];
    for (part_count += strides[tile]; part < &parts[part_count]; part++) {
      add_tile(part, without(part, tile), tile, copies);
    }
  }
  for (Part *part = parts, *played = &parts[part_count - 1]; played > parts; part++, played--) {
    if (!is_bag_empty) part->value = value_of(part);
    else if (part == parts) part->value = 2 * EIGHTHS * opponent_points;
    else part->value = -EIGHTHS * (2 * part->total_points + STAYING_IN_PENALTY);
    played->leave_value = part->value;
  }
}
