// The planes of a model's input, version 1: their names, order and meaning. A cell is a byte, as in
// an image: a fourth of the size of floats, in a file, in a pipe and on the way to a GPU.
import type { Rules } from "../rules/rules.ts";

/** The byte for "yes", and for a chance of 1. */
export const FULL = 255;
export const [POINTS_STEP, PREMIUM_STEP, CROSS_SCORE_STEP] = [25, 85, 4];

/** A width: one plane for each letter of the tile set. */
const BY_LETTER = "letters";

/**
 * Each name has a run of planes: its width, then its meaning. The board is as the move leaves it.
 * A run of two is for plays across, then for plays down.
 */
const RUNS = {
  empty: [1, "255 on an empty square"],
  blanks: [1, "255 under a blank"],
  points: [1, "the points of the tile there, × 25"],
  letterPremium: [1, "on an empty square, its letter multiplier less 1, × 85"],
  wordPremium: [1, "on an empty square, its word multiplier less 1, × 85"],

  thisPlay: [1, "255 under the tiles of the move itself"],
  lastPlay: [1, "255 under those of the opponent's turn before it"],
  playBefore: [1, "255 under those of the mover's turn before that"],

  crossed: [2, "255 on an empty square where a tile would form a cross word"],
  crossScore: [2, "there, what the board's tiles would score in that word, × 4"],
  leaveHooks: [2, "there, 255 if the leave has a letter that fits"],
  moverHooks: [2, "there, the chance that the mover has such a letter after the draw, × 255"],
  opponentHooks: [2, "there, the chance that the opponent has such a letter, × 255"],

  letters: [BY_LETTER, "by letter, 255 where it stands, as a tile or as a blank"],
  acrossChecks: [BY_LETTER, "by letter, 255 where it makes a valid cross word in a play across"],
  downChecks: [BY_LETTER, "the same for a play down"],
} as const;

export type PlaneName = keyof typeof RUNS;

export interface PlaneRun {
  readonly name: PlaneName;
  readonly start: number;
  readonly width: number;
  readonly meaning: string;
}

/** Planes, rows and columns. */
export type PlaneShape = readonly [number, number, number];

/** For a tile set of so many letters. */
export function planeRuns(letters: number): PlaneRun[] {
  let end = 0;
  return Object.entries(RUNS).map(([name, [given, meaning]]) => {
    const width = given === BY_LETTER ? letters : given;
    return { name: name as PlaneName, start: (end += width) - width, width, meaning };
  });
}

export function planeCount(letters: number): number {
  return planeRuns(letters).reduce((count, { width }) => count + width, 0);
}

export function planeShapeOf({ tiles, layout: { size } }: Rules): PlaneShape {
  return [planeCount(tiles.letters.length - 1), size, size];
}

/** Each run's first plane, as far as that is the same for every tile set. */
export const PLANE_AT = Object.fromEntries(
  planeRuns(0).map(({ name, start }) => [name, start]),
) as Readonly<Record<Exclude<PlaneName, "acrossChecks" | "downChecks">, number>>;
