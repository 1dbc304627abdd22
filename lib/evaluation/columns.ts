// The columns of a model's input, version 1: their names, order and meaning.
import { RACK_SIZE } from "../rules/rack.ts";
import { MAX_LETTERS } from "../rules/tiles.ts";

/** These make the baseline's three numbers of a size with the other inputs. */
export const [LOGIT_SCALE, SLOPE_SCALE, LEAD_SCALE] = [1 / 4, 10, 1 / 200];

/**
 * Each name has a run of columns: its width, then its meaning. All is seen from the mover's side,
 * after the move and before the draw. The pool is the tiles that the mover cannot see.
 */
const RUNS = {
  // The baseline, which the network's outputs correct. With the bag empty it comes from two static
  // moves, and not from the win table.
  logit: [1, "the logit of the win table's chance, / 4"],
  slope: [1, "what one point adds to that logit, × 10"],
  lead: [1, "the spread plus the leave's value, / 200"],

  standing: [1, "tanh(logit)"],
  wideStanding: [1, "tanh(logit / 3)"],
  closeness: [1, "exp(−logit²)"],
  farAhead: [1, "tanh(logit − 1), or 0 if that is less"],
  farBehind: [1, "tanh(−logit − 1), or 0 if that is less"],

  exactBag: [16, "1 at the bag's size after the draw, from 0 to 15"],
  roughBag: [6, "how near that size is to 15, 30, … 90: 1 there, and 0 from 15 away"],

  tilesPlayed: [RACK_SIZE + 1, "1 at the count of tiles placed, from 0 to 7"],
  score: [1, "the move's score, up to 100, / 50"],
  scoreless: [1, "for an exchange or a pass, the run of scoreless turns / its limit"],

  lastTilesPlayed: [RACK_SIZE + 1, "1 at the count of tiles last placed; at 0 for an exchange"],
  lastScore: [1, "the last play's score, up to 60, / 40"],
  lastExchanged: [1, "the count of tiles last exchanged, / 7"],
  lastPassed: [1, "1 if the last turn was neither a play nor an exchange"],

  // These are 0 with the bag empty.
  leaveBalance: [1, "0.5 for each vowel kept, less 0.35 for each consonant"],
  leaveValue: [1, "the leave's static value, / 15"],
  drawGain: [1, "`poolGain` in points × the tiles to draw, / 8"],
  poolGain: [1, "how much better a tile from the pool suits the leave than a full bag's, / 3"],
  poolSpread: [1, "the standard deviation of the leave's value with that tile, / 8"],
  bingoChance: [1, "with five or six tiles kept, the chance of drawing a seven-letter word, × 3"],
  leavePoints: [1, "the leave's tile points, / 10"],

  leaveTiles: [MAX_LETTERS + 1, "by tile, the copies kept; with the bag empty, after two moves"],
  poolTiles: [MAX_LETTERS + 1, "by tile, its share of the pool less that of a full bag, × 12"],
  poolVowels: [1, "that surplus for all vowels, × 6"],
  poolPoints: [1, "the pool's mean tile points less a full bag's, × 2"],
  poolImbalance: [1, "`poolVowels` squared"],
  poolBlanks: [1, "the blanks in the pool, / 2"],

  // With the bag empty: the opponent's best static reply, then the mover's best static move.
  moverStuck: [1, "1 if the mover then has no play"],
  opponentStuck: [1, "1 if the opponent has no play"],
  moverTilesLeft: [1, "the mover's tiles after those moves, / 3"],
  opponentTilesLeft: [1, "the opponent's tiles after those moves, / 3"],
  moverPointsLeft: [1, "the mover's tile points after those moves, / 6"],
  opponentPointsLeft: [1, "the opponent's tile points after those moves, / 6"],
  over: [1, "1 if those moves end the game"],
  notOver: [1, "1 if they do not"],

  // What the board offers, while the bag has tiles. Each is a sum over rows and columns of the best
  // chance there, given as √(sum + ¼) − ½. The two players' runs are alike. A row or column
  // with no room for a word along it counts for nothing, even if it has a hook.
  opponentShortPlays: [12, "plays of up to 3 tiles, by likely score: from 15, 20, … 70"],
  opponentLongPlays: [12, "plays of 4 to 6 tiles, by likely score: from 15, 20, … 70"],
  opponentBingos: [
    12,
    "bingos through 0, 1 or more tiles, each by word multiplier: 1 to 4 or more",
  ],
  opponentHooks: [8, "one tile that forms a cross word, by score: from 12, 18, … 54"],
  moverShortPlays: [12, "as `opponentShortPlays`, for the mover's next rack"],
  moverLongPlays: [12, "as `opponentLongPlays`, for the mover's next rack"],
  moverBingos: [12, "as `opponentBingos`, for the mover's next rack"],
  moverHooks: [8, "as `opponentHooks`, for the mover's next rack"],
  floaters: [MAX_LETTERS, "by letter, the opponent's bingos through that letter alone"],
} as const;

export type FeatureName = keyof typeof RUNS;

export interface FeatureRun {
  readonly name: FeatureName;
  readonly start: number;
  readonly width: number;
  readonly meaning: string;
}

let end = 0;

export const FEATURE_RUNS: readonly FeatureRun[] = Object.entries(RUNS).map((
  [name, [width, meaning]],
) => ({ name: name as FeatureName, start: (end += width) - width, width, meaning }));

export const FEATURES: number = end;

function byName(field: "start" | "width"): Readonly<Record<FeatureName, number>> {
  const entries = FEATURE_RUNS.map((run) => [run.name, run[field]]);
  return Object.fromEntries(entries);
}

/** Each run's first column. */
export const AT: Readonly<Record<FeatureName, number>> = byName("start");
export const WIDTH: Readonly<Record<FeatureName, number>> = byName("width");
