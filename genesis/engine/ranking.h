/* The rack in the order that bounds need: its tiles by their points, and its parts by their worth. */
#ifndef RANKING_H
#define RANKING_H

#include "parts.h"

enum { HIGHEST_RANKED_MULTIPLIER = 3, NO_WORTH = INT16_MIN };

/* The rack's tiles that score the same. */
typedef struct {
  u32 tiles;
  u16 points;
} PointClass;

/* A part's worth, then its offset in bytes, so that choices sort as numbers. The worth is its leave's
   value plus what its tiles score on plain squares, in a word with the ranking's multiplier. */
typedef int32_t Choice;

#define NO_CHOICE INT32_MIN

typedef struct {
  /* The parts of `count` tiles, best first, up to NO_CHOICE. */
  const Choice *choices;
  u16 count;
  /* The best worth of them all, and of those that may be words by themselves; or NO_WORTH. */
  i16 best, best_word;
  /* The most points that one of them has. */
  u16 most_points;
} Ranking;

/* Highest first, up to one with no tiles. */
extern PointClass point_classes[RACK_SIZE + 1];
/* By word multiplier less one, then by count. */
extern Ranking rankings[HIGHEST_RANKED_MULTIPLIER][RACK_SIZE + 1];

/* After `list_parts`. */
void rank_rack(void);

static inline i16 worth_of(Choice choice) { return choice >> 16; }
static inline Part *part_of(Choice choice) { return (Part *)((u8 *)parts + (i16)choice); }

/* One of `tiles` must be on the rack. */
static inline const PointClass *best_class_of(u32 tiles) {
  const PointClass *class = point_classes;
  while (!(class->tiles & tiles)) class++;
  return class;
}

#endif
