// From games and positions to rows, on this thread.
import { InputError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { FEATURES } from "../evaluation/columns.ts";
import { Encoder, type EncoderName, encoderNameOf, type Inputs } from "../evaluation/encoder.ts";
import { finalSpread } from "../evaluation/evaluator.ts";
import { chanceOf, finalRating, type Rating, ratingOf, slopeOf } from "../evaluation/head.ts";
import { type Model, openRunner, type Runner } from "../evaluation/model.ts";
import { markPlay } from "../evaluation/plane_writer.ts";
import type { WinTable } from "../evaluation/win_table.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import { rateMove } from "../movegen/rate_move.ts";
import { type Move, sameMove } from "../rules/move.ts";
import { scorePlay } from "../rules/scoring.ts";
import { type Course, courseOf, lucksOf, type Source, type Step } from "./course.ts";
import { Luck, SHOWN_LUCK } from "./luck.ts";
import { TD_TARGETS, temporalDifferences } from "./td.ts";
import {
  allocateRows,
  MOVE_HEAD,
  MOVE_KINDS,
  type RowLayout,
  rowLayout,
  type Rows,
} from "./tensors.ts";
import { checkSymmetric, transposedMove, transposedPosition } from "./transpose.ts";

// Streams of chance.
const [SAMPLING, TRANSPOSING] = [0, 1];

/** Plain data, so it can cross to a worker. The engine must have its word map. */
export interface RowPlan {
  readonly engine: Engine;
  readonly winTable: WinTable;
  readonly encoder: EncoderName;
  /** Gives `rating`, and through it `td`. If absent, the win table does. */
  readonly model?: Model;
  /** The share of turns to keep. */
  readonly sample?: number;
  /** Rows for so many of the best static moves too. */
  readonly top?: number;
  /** Each game both ways, or half of the games, by chance, only transposed. */
  readonly transpose?: "both" | "half";
  readonly seed?: number;
}

/** A move to be encoded. One that is not kept is there for the targets of those before it. */
interface Entry {
  readonly game: number;
  readonly isTransposed: boolean;
  readonly course: Course;
  readonly index: number;
  readonly rated: RatedMove;
  readonly isPlayed: boolean;
  readonly isKept: boolean;
  /** Among the inputs, where those that are kept come first. */
  row: number;
}

export class RowMaker {
  readonly layout: RowLayout;
  /** So far: turns that gave no row because the record does not show them in full. */
  unknownTurns = 0;
  readonly #plan: RowPlan;
  readonly #encoder: Encoder;
  readonly #run: Runner;
  readonly #luck: Luck;

  static async open(plan: RowPlan): Promise<RowMaker> {
    const { engine, winTable, model, transpose } = plan;
    if (transpose) checkSymmetric(engine.rules.layout);
    const encoder = await Encoder.open(
      model?.planeShape ? "planes" : plan.encoder,
      engine,
      winTable,
    );
    return new RowMaker(plan, encoder, model ? await openRunner(model) : baselineRatings);
  }

  private constructor(plan: RowPlan, encoder: Encoder, run: Runner) {
    this.layout = rowLayout(plan.engine.rules, plan.encoder);
    this.#plan = plan;
    this.#encoder = encoder;
    this.#run = run;
    this.#luck = new Luck(plan.engine);
  }

  /** In the order of the sources and their turns. A source that is unsound goes to `refuse`. */
  async rowsOf(
    sources: readonly Source[],
    refuse?: (error: InputError, source: Source) => void,
  ): Promise<Rows> {
    const entries = sources.flatMap((source) => {
      try {
        return this.#entriesOf(source);
      } catch (error) {
        if (!refuse || !(error instanceof InputError)) throw error;
        refuse(error, source);
        return [];
      }
    });
    const kept = entries.filter(({ isKept }) => isKept);
    [...kept, ...entries.filter(({ isKept }) => !isKept)].forEach((entry, row) => entry.row = row);
    const rows = allocateRows(this.layout, kept.length);
    if (kept.length === 0) return rows;
    const { features, planes } = this.#encode(entries, rows);
    const ratings = await this.#run(features, planes);
    for (const entry of kept) this.#describe(rows, entry, ratings[entry.row]);
    for (const name of ["result", "spread", "td", "luck", "nextScores"] as const) {
      rows[name].fill(NaN);
    }
    const played = entries.filter(({ isPlayed, course }) => isPlayed && course.finalScores);
    this.#writeTargets(rows, played, ratings, features);
    return rows;
  }

  #entriesOf(source: Source): Entry[] {
    const { engine, transpose, seed = 0, sample = 1 } = this.#plan;
    const { number: game } = source;
    const given = courseOf(source, engine.rules);
    this.unknownTurns += given.unknownTurns ?? 0;
    const ways = transpose === "both"
      ? [false, true]
      : [transpose === "half" && new Random(seed, game, TRANSPOSING).below(2) === 1];
    const sampling = new Random(seed, game, SAMPLING);
    const areKept = given.steps.map(() => sample >= 1 || sampling.float() < sample);
    const choices = given.steps.map((step, index) => this.#movesOf(step, areKept[index]));
    const entries: Entry[] = [];
    for (const isTransposed of ways) {
      const course = isTransposed ? { ...given, steps: given.steps.map(transposedStep) } : given;
      for (const [index, { move }] of given.steps.entries()) {
        for (const choice of choices[index]) {
          const rated = isTransposed ? { ...choice, move: transposedMove(choice.move) } : choice;
          const isPlayed = choice.move === move;
          const isKept = areKept[index];
          entries.push({ game, isTransposed, course, index, rated, isPlayed, isKept, row: 0 });
        }
      }
    }
    return entries;
  }

  /** The move that was made comes first. No model is ever asked about one that ends the game. */
  #movesOf({ position, move, candidates, isFit }: Step, isKept: boolean): RatedMove[] {
    if (!isFit) return [];
    const { engine, top = move ? 0 : 1 } = this.#plan;
    const moves = move ? [{ ...rateMove(engine, position, move), move }] : [];
    if (isKept && (candidates || top > 0)) {
      const best = candidates ?? generatorOf(engine).top(position, top);
      moves.push(...best.filter((other) => !move || !sameMove(other.move, move)));
    }
    return moves.filter((rated) => finalSpread(position, rated) === undefined);
  }

  /** Fills in the rows' inputs, and returns those of all entries, as the model needs them. */
  #encode(entries: readonly Entry[], rows: Rows): Inputs {
    const { model } = this.#plan;
    const count = entries.length;
    const isWhole = count === rows.count;
    const features = isWhole ? rows.features : new Float32Array(count * FEATURES);
    const modelPlanes = model && encoderNameOf(model) === "planes" && !(isWhole && rows.planes)
      ? this.#encoder.allocate(count).planes
      : undefined;
    const full = { count, features, planes: modelPlanes ?? rows.planes };
    const bare = modelPlanes ? full : { count, features };
    for (let first = 0, end = 0; first < count; first = end) {
      const { course, index, isKept, row } = entries[first];
      while (entries[end]?.course === course && entries[end].index === index) end++;
      const moves = entries.slice(first, end).map(({ rated }) => rated);
      this.#encoder.write(course.steps[index].position, moves, isKept ? full : bare, row);
    }
    if (!isWhole) rows.features.set(features.subarray(0, rows.features.length));
    if (modelPlanes) rows.planes?.set(modelPlanes.subarray(0, rows.planes.length));
    return full;
  }

  /** All but the inputs and the targets. */
  #describe(rows: Rows, entry: Entry, { win, draw, loss, spread }: Rating): void {
    const { row, course, index, rated: { move, score, equity } } = entry;
    const { turn, player, position } = course.steps[index];
    rows.game[row] = entry.game;
    rows.turn[row] = turn;
    rows.player[row] = player;
    rows.played[row] = Number(entry.isPlayed);
    rows.transposed[row] = Number(entry.isTransposed);
    rows.score[row] = score;
    rows.equity[row] = equity;
    rows.rating[4 * row] = win;
    rows.rating[4 * row + 1] = draw;
    rows.rating[4 * row + 2] = loss;
    rows.rating[4 * row + 3] = spread;
    writeMove(rows.move, row * (MOVE_HEAD + position.rules.layout.size), move);
  }

  #writeTargets(
    rows: Rows,
    played: readonly Entry[],
    ratings: readonly Rating[],
    features: Float32Array,
  ): void {
    const next = new Int32Array(played.length).fill(-1);
    const [luck, finalSpreads] = [new Float32Array(played.length), new Int32Array(played.length)];
    let [latest, draws] = [[-1, -1], [0]];
    for (const [link, { course, index }] of played.entries()) {
      const { steps, finalScores } = course;
      const { player } = steps[index];
      if (course !== played[link - 1]?.course) {
        latest = [-1, -1];
        draws = lucksOf(this.#luck, steps);
      }
      if (latest[player] >= 0) next[latest[player]] = link;
      latest[player] = link;
      luck[link] = draws[index] - SHOWN_LUCK * (draws[index - 1] ?? 0);
      finalSpreads[link] = finalScores![player] - finalScores![1 - player];
    }
    const td = temporalDifferences(
      { next, luck, finalSpreads },
      played.map(({ row }) => ratings[row]),
      (link) => slopeOf(features, played[link].row * FEATURES),
    );
    for (const [link, { isKept, row, course, index }] of played.entries()) {
      if (!isKept) continue;
      rows.result[row] = chanceOf(finalRating(finalSpreads[link]));
      rows.spread[row] = finalSpreads[link];
      rows.luck[row] = luck[link];
      for (let at = 0; at < TD_TARGETS; at++) {
        rows.td[row * TD_TARGETS + at] = td[link * TD_TARGETS + at];
      }
      writeNextTurns(rows, row, course.steps, index);
    }
  }
}

function baselineRatings(features: Float32Array): Rating[] {
  const noCorrection = new Float32Array(3);
  return Array.from(
    { length: features.length / FEATURES },
    (_, row) => ratingOf(features, row * FEATURES, noCorrection, 0),
  );
}

function transposedStep(step: Step): Step {
  const { position, move } = step;
  return { ...step, position: transposedPosition(position), move: move && transposedMove(move) };
}

function writeMove(bytes: Uint8Array, at: number, move: Move): void {
  bytes[at] = MOVE_KINDS.indexOf(move.kind);
  if (move.kind === "pass") return;
  move.tiles.forEach((tile, index) => bytes[at + MOVE_HEAD + index] = tile);
  if (move.kind === "exchange") return;
  bytes[at + 1] = move.row;
  bytes[at + 2] = move.column;
  bytes[at + 3] = Number(move.down);
}

function writeNextTurns(rows: Rows, row: number, steps: readonly Step[], index: number): void {
  for (let side = 0; side < 2; side++) {
    const seat = steps[index].player ^ 1 ^ side;
    let later = index + 1;
    while (later < steps.length && steps[later].player !== seat) later++;
    const { move, position } = steps[later] ?? {};
    rows.nextScores[2 * row + side] = 0;
    if (move?.kind !== "play") continue;
    const { rules, board } = position;
    rows.nextScores[2 * row + side] = scorePlay(rules, board, move);
    markPlay(rows.nextSquares, (2 * row + side) * board.squares.length, rules.layout, move, 1);
  }
}
