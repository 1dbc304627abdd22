// The tile set, the board's shape and the word graph, which the host fills in once.
import { reserve } from "./scratch.as";

export const RACK_SIZE = 7;
export const MAX_SIZE = 21;
export const TILE_KINDS = 33;
export const BLANK = 0;
export const BLANKED = 0x80;

/** Equities are whole thousandths of a point. */
export const POINT = 1000;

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
export let bingoBonus: i32 = 0;
export let wordGraph: usize = 0;
/** In WordSmog, the word map, which then judges every word. Otherwise 0. */
export let anagramMap: usize = 0;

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
