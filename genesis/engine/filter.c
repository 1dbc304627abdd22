#include "filter.h"

enum { MEMO_SIZE = 256 };

typedef struct {
  u32 key;
  /* Inverted, so that an entry that was never written rules nothing out. */
  u32 ruled_out;
} Memo;

typedef struct {
  const u8 *start;
  /* Of a word's offset in bytes. */
  u32 mask;
  Memo *memos;
} Filter;

u32 letter_keys[KINDS];

static const u16 *patterns;
static Filter short_words, long_words;
static Memo memos[2][MEMO_SIZE];

void open_filters(void) {
  u32 short_bytes = letter_bits[pack->filter_size];
  patterns = pack_section(&pack->filter);
  short_words = (Filter){(const u8 *)(patterns + PATTERNS), short_bytes - 2, memos[0]};
  long_words = (Filter){short_words.start + short_bytes, 2 * short_bytes - 2, memos[1]};
  for (u16 letter = 1; letter < KINDS; letter++) letter_keys[letter] = long_value(&pack->keys[letter]);
}

static const Filter *filter_of(u16 length) { return length < RACK_SIZE ? &short_words : &long_words; }

/* The key's low bits pick a word, and its high bits a pattern, which a word of the lexicon clears there. */
static inline bool passes(const u8 *start, u32 mask, u32 key) {
  u16 word = *(const u16 *)(start + (key & mask));
  return word != UINT16_MAX && !(word & patterns[(u16)(key >> 16) >> PATTERN_SHIFT]);
}

bool may_spell(u32 key, u16 length) {
  const Filter *filter = filter_of(length);
  return length > LONGEST_FILTERED || passes(filter->start, filter->mask, key);
}

u32 missing_letters(u32 key, u16 length) {
  if (length > LONGEST_FILTERED) return ANY_LETTER;
  const Filter *filter = filter_of(length);
  Memo *memo = &filter->memos[(u16)key & (MEMO_SIZE - 1)];
  if (memo->key == key) return ANY_LETTER & ~memo->ruled_out;
  const u8 *start = filter->start;
  u32 letters = 0, mask = filter->mask;
  for (const u32 *letter = letter_keys + KINDS; letter > letter_keys + 1; letters += letters) {
    if (passes(start, mask, key + *--letter)) letters++;
  }
  memo->key = key;
  memo->ruled_out = ~letters;
  return letters;
}
