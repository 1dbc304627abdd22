#include "ranking.h"

#include "filter.h"

PointClass point_classes[RACK_SIZE + 1];
Ranking rankings[HIGHEST_RANKED_MULTIPLIER][RACK_SIZE + 1];

/* Each list has a mark before it and one after. */
static Choice choices[HIGHEST_RANKED_MULTIPLIER * (MAX_PARTS + 2 * RACK_SIZE)];

static void class_tiles(const Part *rack) {
  PointClass *class = point_classes;
  for (u16 at = 0; at < rack->count; at++) {
    if (at > 0 && rack->points[at] == rack->points[at - 1]) continue;
    *class = (PointClass){0, rack->points[at]};
    for (const u8 *tile = rack->held; tile < rack->held + rack->count; tile++) {
      if (tile_points[*tile] == class->points) class->tiles |= letter_bits[*tile];
    }
    class++;
  }
  class->tiles = 0;
}

/* Asking about a blank is slow, so only the best parts with one are asked about. */
static i16 best_word_of(const Choice *choice) {
  for (; *choice != NO_CHOICE; choice++) {
    Part *part = part_of(*choice);
    if (part->may_be_word && part->tiles & 1 && !has_two_blanks(part)) {
      part->may_be_word = missing_letters(part->key, part->count) != 0;
    }
    if (part->may_be_word) break;
  }
  return worth_of(*choice);
}

/* Ranks the parts at `end` for a multiplier that is one higher, and returns the new end. They are
   nearly in order already, which suits an insertion sort. */
static Choice *rank_next(Ranking *ranking, const Choice *lower, Choice *end) {
  *end++ = INT32_MAX;
  ranking->choices = end;
  for (; *lower != NO_CHOICE; lower++) {
    Choice choice = *lower + ((u32)(u16)(EIGHTHS * part_of(*lower)->total_points) << 16), *place = end++;
    for (; place[-1] < choice; place--) *place = place[-1];
    *place = choice;
  }
  *end++ = NO_CHOICE;
  ranking->best = worth_of(*ranking->choices);
  ranking->best_word = best_word_of(ranking->choices);
  return end;
}

void rank_rack(void) {
  enum { MOST_OF_A_SIZE = 35 };
  static Choice by_size[RACK_SIZE + 1][MOST_OF_A_SIZE + 1];
  Choice *ends[RACK_SIZE + 1], *end = choices;
  const Part *rack = whole_rack();
  class_tiles(rack);
  for (u16 count = 1; count <= rack->count; count++) ends[count] = by_size[count];
  for (Part *part = parts + 1; part <= rack; part++) {
    part->may_be_word = part->count > 1 && (part->tiles & 1 || may_spell(part->key, part->count));
    *ends[part->count]++ = (u32)part->leave_value << 16 | (u16)((u8 *)part - (u8 *)parts);
  }
  for (u16 count = 1, most_points = 0; count <= rack->count; count++) {
    const Choice *lower = by_size[count];
    *ends[count] = NO_CHOICE;
    most_points += rack->points[count - 1];
    for (u16 level = 0; level < HIGHEST_RANKED_MULTIPLIER; level++) {
      Ranking *ranking = &rankings[level][count];
      ranking->count = count;
      ranking->most_points = most_points;
      end = rank_next(ranking, lower, end);
      lower = ranking->choices;
    }
  }
}
