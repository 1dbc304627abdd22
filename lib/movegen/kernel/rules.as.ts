// The tile set, the board's shape and the word graph, which the host fills in once.
import { MAX_BOARD_SIZE } from "../../rules/layout.ts";
import { BLANKED, MAX_LETTERS } from "../../rules/tiles.ts";
import { reserve } from "./scratch.as";

export { RACK_SIZE } from "../../rules/rack.ts";
export { BLANK, BLANKED } from "../../rules/tiles.ts";
export { POINT } from "../leave_table.ts";

export const MAX_SIZE = MAX_BOARD_SIZE;
export const TILE_KINDS = MAX_LETTERS + 1;

/** A set of letters has bit 0 for tile 1. */
export const ANY_LETTER: u32 = 0xffffffff;

/** A byte for each tile code, so a blanked letter finds 0. */
export const tilePoints = reserve(256);
export const tileVowels = reserve(TILE_KINDS);
export const letterMultipliers = reserve(MAX_SIZE * MAX_SIZE);
export const wordMultipliers = reserve(MAX_SIZE * MAX_SIZE);

export let size: i32 = 0;
export let startSquare: i32 = 0;
export let symmetric: bool = false;
export let letterCount: i32 = 0;
export let blankCount: i32 = 0;
export let highestPoints: i32 = 0;
/** Those worth more than a point. */
export let dearLetters: u32 = 0;
export let bingoBonus: i32 = 0;
export let wordGraph: usize = 0;
/** In WordSmog, the word map, which then judges every word. Otherwise 0. */
export let anagramMap: usize = 0;

/** Once the tables above are filled. */
export function setRules(
  boardSize: i32,
  start: i32,
  isSymmetric: bool,
  letters: i32,
  blanks: i32,
  bonus: i32,
  graph: usize,
): void {
  size = boardSize;
  startSquare = start;
  symmetric = isSymmetric;
  letterCount = letters;
  blankCount = blanks;
  bingoBonus = bonus;
  wordGraph = graph;
  for (let tile = 0; tile <= letters; tile++) highestPoints = max(highestPoints, pointsOf(tile));
  for (let tile = 1; tile <= letters; tile++) {
    if (pointsOf(tile) > 1) dearLetters |= letterBit(tile);
  }
}

export function allowAnagrams(map: usize): void {
  anagramMap = map;
}

export function pointsOf(tile: i32): i32 {
  return load<u8>(tilePoints + tile);
}

export function letterOf(tile: i32): i32 {
  return tile & ~BLANKED;
}

export function letterBit(letter: i32): u32 {
  return <u32> 1 << (letter - 1);
}
