// What a program or a user's bot holds. It has no logic of its own: it joins the layers above, and
// checks what it is given, which they take on trust.
import { analyse } from "../../analysis/analyse.ts";
import { Analyst, shippedModelFor } from "../../analysis/analyst.ts";
import { analysisFields } from "../../analysis/record.ts";
import { type GameReview, reviewGame } from "../../analysis/review/game.ts";
import { defaultsWithTime } from "../../analysis/review/turn.ts";
import { InputError, quote } from "../../base/errors.ts";
import { checkNumbers, decimal, wholeNumber } from "../../base/options.ts";
import { freshSeed, Random } from "../../base/random.ts";
import { type Reporter, SILENT } from "../../base/reporter.ts";
import { Evaluator } from "../../evaluation/evaluator.ts";
import { chanceOf } from "../../evaluation/head.ts";
import { type Model, openModel } from "../../evaluation/model.ts";
import { parseCgp } from "../../formats/cgp.ts";
import { positionUnder, settingOfCgp } from "../../formats/cgp_setting.ts";
import { transcriptOfRecord } from "../../formats/game_record_reader.ts";
import { recordOfPosition } from "../../formats/position_record_writer.ts";
import { type GamePosition, positionsOfGame } from "../../game/game_positions.ts";
import { readNamedMove } from "../../game/named_move.ts";
import { settingOf } from "../../game/setting.ts";
import { type Transcript, transcriptOfGame } from "../../game/transcript.ts";
import { Threads } from "../../host/threads.ts";
import { wordJudge } from "../../lexicon/judge.ts";
import { parseLetters, searchWords } from "../../lexicon/word_search.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../../movegen/generator.ts";
import { leaveValue } from "../../movegen/leave_table.ts";
import { rateMove } from "../../movegen/rate_move.ts";
import { emptyBoard } from "../../rules/board.ts";
import { Game } from "../../rules/game.ts";
import { moveFault, type WordJudge } from "../../rules/legality.ts";
import { leaveAfter, type Move } from "../../rules/move.ts";
import { moveLabel } from "../../rules/notation.ts";
import {
  bagSize,
  bareView,
  checkTileCounts,
  type Position,
  unseenTiles,
} from "../../rules/position.ts";
import { formatRack, parseRack, type Rack, rackOf } from "../../rules/rack.ts";
import type { Rules } from "../../rules/rules.ts";
import { formatWord, parseWord } from "../../rules/tiles.ts";
import { inferLeave, type Posterior } from "../../search/infer/inference.ts";
import { createPlayer } from "../loading.ts";
import type { Player } from "../player.ts";
import { parsePlayerSpec, preparePlayer } from "../registry.ts";
import type {
  AnalyseOptions,
  AnyGame,
  Findings,
  JudgedMove,
  ReviewOptions,
  ToolkitOptions,
} from "./types.ts";

const USUAL_SECONDS = 1;
const COUNT = wholeNumber(1);
const SECONDS = decimal(0.001, 1e6);
const LIMITS = {
  top: COUNT,
  iterations: COUNT,
  seconds: SECONDS,
  solverSeconds: SECONDS,
  seed: wholeNumber(0),
  seat: wholeNumber(0, 1),
};

/**
 * One lexicon with its rules, and all that can be asked of it. Get one from `openToolkit` and
 * declare it with `using`, since the threads of an analysis would keep the program running.
 */
export class Toolkit {
  /** For the parts of the library that take one. */
  readonly engine: Engine;
  /** The tiles, the board and the numbers of the game. */
  readonly rules: Rules;
  /** How many threads an analysis or a match takes. */
  readonly threads: number;
  /** Hears warnings and progress. */
  readonly reporter: Reporter;
  readonly #isWord: WordJudge;
  readonly #modelPath?: string;
  readonly #opened = new DisposableStack();
  #model?: Promise<Model | undefined>;
  #evaluator?: Promise<Evaluator>;
  #analyst?: Analyst;

  /** Over an engine that is open already. It works on the caller's thread unless given `threads`. */
  constructor(
    engine: Engine,
    options: Pick<ToolkitOptions, "threads" | "model" | "reporter"> = {},
  ) {
    checkNumbers(options, { threads: wholeNumber(1, 256) });
    this.engine = engine;
    this.rules = engine.rules;
    this.threads = options.threads ?? 1;
    this.reporter = options.reporter ?? SILENT;
    this.#isWord = wordJudge(engine.lexicon.graph, engine.rules.variant);
    this.#modelPath = options.model;
  }

  /** Whether it may be played, in either case. It throws for a letter that no tile has. */
  isWord(word: string): boolean {
    return this.#isWord(parseWord(this.rules.tiles, word));
  }

  /** The words that use all these letters, in alphabetical order. "?" is a blank. */
  anagrams(letters: string): string[] {
    const { rules: { tiles }, lexicon } = this.engine;
    const words: string[] = [];
    const query = { letters: parseLetters(tiles, letters) };
    searchWords(lexicon.graph, query, (word) => words.push(formatWord(tiles, word)));
    return words;
  }

  /** The tiles of a text such as "aeinrs?". */
  rack(text: string): Rack {
    return parseRack(this.rules.tiles, text);
  }

  /** Tiles as text, such as "?AEINRS". */
  letters(tiles: Rack): string {
    return formatRack(this.rules.tiles, tiles);
  }

  /** The tiles that stay on the mover's rack. */
  leave(position: Position, move: Move): Rack {
    return leaveAfter(position.rack, move);
  }

  /** What keeping these tiles is worth, in points. None, or all seven, are worth 0. */
  leaveValue(leave: Rack | string): number {
    const tiles = typeof leave === "string" ? this.rack(leave) : rackOf(leave);
    return leaveValue(this.engine.leaves, tiles);
  }

  /** The position of a CGP or, given only a rack, the opening position. */
  position(cgpOrRack: string): Position {
    if (!cgpOrRack.includes("/")) {
      const opening = bareView(this.rules, emptyBoard(this.rules.layout), this.rack(cgpOrRack));
      checkTileCounts(opening);
      return opening;
    }
    const cgp = parseCgp(cgpOrRack);
    const named = settingOfCgp(cgp);
    const setting = named.lexicon ? named : { ...this.#setting(), ...named };
    return this.#checked(positionUnder(cgp, setting, {}));
  }

  /** The position on one line, as every command reads it. */
  cgp(position: Position): string {
    return recordOfPosition(position, this.engine.lexicon.name).cgp;
  }

  /** How many tiles are left to draw. */
  bagSize(position: Position): number {
    return bagSize(position);
  }

  /** The tiles that are in the bag or on the opponent's rack. */
  unseen(position: Position): Rack {
    return unseenTiles(position);
  }

  /** The `top` moves by static equity, best first, or else all. A few are found far faster. */
  moves(position: Position, top?: number): RatedMove[] {
    this.#checked(position);
    const generator = generatorOf(this.engine);
    if (top === undefined) return generator.all(position);
    if (!Number.isInteger(top) || top < 1) checkNumbers({ top }, LIMITS);
    return top === 1 ? [generator.best(position)] : generator.top(position, top);
  }

  /**
   * A move with its score and equity. As text it is such as "8D WO.D", "8d word", "exchange abc" or
   * "pass". It throws an `InputError` that says why if the move is not legal.
   */
  move(position: Position, move: Move | string): RatedMove {
    const read = typeof move === "string"
      ? readNamedMove(this.#checked(position), move, this.#isWord)
      : move;
    const fault = this.fault(position, read);
    if (fault) throw new InputError(fault);
    return rateMove(this.engine, position, read);
  }

  /** Why the move is not legal, its words included; nothing if it is. */
  fault(position: Position, move: Move | string): string | undefined {
    this.#checked(position);
    if (typeof move !== "string") return moveFault(position, move, this.#isWord);
    try {
      this.move(position, move);
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  /** The move as people read it: "8D WORD", "exchange ABC" or "pass". */
  label(position: Position, move: Move): string {
    return moveLabel(this.rules.tiles, position.board, move);
  }

  /** The network's estimate for each of these moves, in their order. It does no search. */
  async rate(position: Position, moves: readonly RatedMove[]): Promise<JudgedMove[]> {
    const evaluator = await (this.#evaluator ??= this.#openEvaluator());
    const ratings = await evaluator.rate([{ position: this.#checked(position), moves }]);
    return ratings.map((rating, at) => (
      { ...moves[at], win: chanceOf(rating), spread: rating.spread }
    ));
  }

  /** What the opponent is likely to have kept, by their moves in the position's history. */
  infer(position: Position, seed: number = 0): Posterior {
    return inferLeave(this.engine, this.#checked(position), { random: new Random(seed) });
  }

  /** The best moves, as `tilepipe analyse` finds them: simulated or, late in a game, solved. */
  async analyse(position: Position, options: AnalyseOptions = {}): Promise<Findings> {
    checkNumbers(options, LIMITS);
    const { iterations, top, seed = 0, signal, moves = [] } = options;
    const { seconds = iterations === undefined ? USUAL_SECONDS : undefined } = options;
    const solverSeconds = seconds ?? USUAL_SECONDS;
    const named = moves.map((move) => this.move(position, move));
    const request = { seconds, solverSeconds, iterations, top, named, seed, signal };
    const analysis = await analyse(this.#consult(), this.#checked(position), request);
    const isEndgame = bagSize(position) === 0;
    return {
      moves: analysis.moves.map(({ rated, win, winError, spread, solved }) => (
        { ...rated, win, winError, spread, line: isEndgame ? solved?.line : undefined }
      )),
      method: analysis.method,
      exact: analysis.exact,
      summary: analysisFields(position, { ...analysis, moves: analysis.moves.slice(0, 1) })
        .analysis.summary,
    };
  }

  /** A game that is dealt and ready for its first move. A seed always deals the same tiles. */
  newGame(seed: number = freshSeed()): Game {
    return new Game(this.rules, new Random(seed));
  }

  /** Any game as `formatGcg` and `recordOfTranscript` take it. `names` are for a `Game`'s seats. */
  transcript(game: AnyGame, names: [string, string] = ["Player 1", "Player 2"]): Transcript {
    if ("events" in game) return game;
    if ("type" in game) return transcriptOfRecord(game);
    const [first, second] = names.map((name) => ({ name }));
    const setting = settingOf(game.rules, this.engine.lexicon.name);
    return transcriptOfGame(game, { id: "game", ...setting, players: [first, second] });
  }

  /** The position before each turn, with the move that was made. */
  positions(game: AnyGame): GamePosition[] {
    return positionsOfGame(this.transcript(game));
  }

  /** Each turn against the best move, as `tilepipe review` finds it, by this toolkit's lexicon. */
  async review(game: AnyGame, options: ReviewOptions = {}): Promise<GameReview> {
    checkNumbers(options, LIMITS);
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const settings = {
      ...defaultsWithTime(options.solverSeconds),
      ...Object.fromEntries(given),
      sharesThreads: true,
    };
    const transcript = this.#checked(this.transcript(game));
    return await reviewGame(this.#consult(), transcript, settings, this.reporter);
  }

  /** Any player that `--player` can name, such as "neural" or "best:time=0.1". */
  async player(spec: string): Promise<Player> {
    const { engine, reporter } = this;
    const prepared = await preparePlayer(parsePlayerSpec(spec), { engine, reporter });
    const player = await createPlayer(prepared, engine);
    this.#opened.defer(() => player[Symbol.dispose]?.());
    return player;
  }

  /** Ends its threads, and those of its players. */
  [Symbol.dispose](): void {
    this.#opened.dispose();
  }

  #setting(): ReturnType<typeof settingOf> {
    return settingOf(this.rules, this.engine.lexicon.name);
  }

  /** The kernels would misread other tiles or another board. */
  #checked<Subject extends { rules: Rules }>(subject: Subject): Subject {
    const [theirs, ours] = [subject.rules, this.rules];
    if (theirs === ours || gameOf(theirs) === gameOf(ours)) return subject;
    throw new InputError(
      `This is played with ${gameOf(theirs)}, and the toolkit with ${gameOf(ours)}`,
    );
  }

  #openModel(): Promise<Model | undefined> {
    const { engine, reporter } = this;
    const path = this.#modelPath;
    return this.#model ??= path === undefined
      ? shippedModelFor(engine)
      : openModel(engine, { path, reporter });
  }

  async #openEvaluator(): Promise<Evaluator> {
    // Opened by name, our own model says why it does not suit.
    return await Evaluator.open(
      this.engine,
      await this.#openModel() ?? await openModel(this.engine),
    );
  }

  #consult(): Analyst {
    if (this.#analyst) return this.#analyst;
    const threads = this.#opened.use(new Threads(this.threads));
    const analyst = new Analyst(this.engine, threads, { openModel: () => this.#openModel() });
    return this.#analyst = this.#opened.use(analyst);
  }
}

function gameOf({ tiles, layout, variant }: Rules): string {
  return `the ${tiles.name} tiles, the board ${quote(layout.name)} and ${variant} rules`;
}
