// A user's program, written against every export of the release's lib/mod.ts. It prints one line.
import {
  type Engine,
  type EngineOptions,
  formatCgp,
  formatGcg,
  formatMove,
  Game,
  type GameRecord,
  generatorOf,
  inferLeave,
  InputError,
  type Move,
  moveFault,
  openEngine,
  openWinTable,
  parseCgp,
  parseMoveOnBoard,
  type Position,
  positionOfCgp,
  positionsOfGame,
  Random,
  type RatedMove,
  readGcg,
  recordOfTranscript,
  type Rules,
  type SimOptions,
  Simulator,
  type Solution,
  Solver,
  STANDARD_RULES,
  type Transcript,
  useWordMap,
} from "../../lib/mod.ts";

const { tiles, layout } = STANDARD_RULES;

// Users build these by hand too, so a field that is added to any of them must be optional.
const rules: Rules = {
  tiles,
  layout,
  variant: "classic",
  bingoBonus: 50,
  exchangeMinimum: 7,
  scorelessLimit: 6,
  endScoring: "split",
};
const pass: RatedMove = { move: { kind: "pass" }, score: 0, equity: 0 };
const play: Move & { kind: "play" } = {
  kind: "play",
  row: 7,
  column: 6,
  down: false,
  tiles: [3, 1, 20],
};

const shown = (
  { move, score, equity }: RatedMove,
) => [formatMove(tiles, move), score, equity.toFixed(3)];

function chance() {
  const random = new Random(1, 2);
  return [
    random.uint32(),
    random.float(),
    random.below(9),
    random.shuffle([1, 2, 3]),
    random.weighted([1, 2]),
  ];
}

function refusal(work: () => unknown): string | undefined {
  try {
    work();
  } catch (error) {
    if (error instanceof InputError) return error.name;
  }
}

async function smallLexicon() {
  const options: EngineOptions = {
    lexicon: "small.kwg",
    leaves: "english.klv2.gz",
    switchedOff: ["shadow"],
    reporter: { warn(_: string) {}, progress(_: string, _done: number, _total: number) {} },
  };
  const engine: Engine = await openEngine(rules, options);
  const cgp = parseCgp(
    "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 AEESSTT/Q 0/10 1 lex small;",
  );
  const { board, rack, opponentRack, scores, scorelessTurns } = positionOfCgp(cgp, engine.rules);
  const position: Position = {
    rules,
    board,
    rack,
    opponentRack,
    scores,
    scorelessTurns,
    history: [{ kind: "play", play, score: 10 }],
  };
  const generator = generatorOf(engine);
  const faultOf = (text: string) =>
    typeof moveFault(position, parseMoveOnBoard(tiles, board, text));
  return {
    name: engine.lexicon.name,
    parsed: [cgp.rows[7], cgp.racks, cgp.scores, cgp.scorelessTurns, cgp.operations.get("lex")],
    written: formatCgp(position, [["mine", "1"]]),
    board: [board.tileCount, board.layout.size, [...board.squares.slice(111, 114)]],
    moves: [generator.all(position).length, generator.top(position, 3, engine.leaves).map(shown)],
    topScoring: generator.topScoring(position).map(shown),
    faults: ["8G CATS", "1A SEA", "-Z", "-"].map(faultOf),
    phony: typeof moveFault(position, parseMoveOnBoard(tiles, board, "8G ...S"), () => false),
    refusal: refusal(() => parseCgp("nonsense")),
    inWorker: await bestInWorker(engine, position),
  };
}

async function bestInWorker(engine: Engine, position: Position): Promise<unknown> {
  const source = `import { generatorOf } from "${import.meta.resolve("../../lib/mod.ts")}";
    onmessage = ({ data }) => postMessage(generatorOf(data.engine).best(data.position));`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), {
    type: "module",
  });
  worker.postMessage({ engine, position });
  const { data } = await new Promise<MessageEvent<RatedMove>>((resolve) =>
    worker.onmessage = resolve
  );
  worker.terminate();
  return shown(data);
}

async function simulation(engine: Engine, position: Position) {
  const candidates = [...generatorOf(engine).top(position, 3), pass];
  let rounds = 0;
  const options: SimOptions = {
    plies: 2,
    iterations: 60,
    seed: 1,
    seconds: 600,
    stop: "99",
    kept: [pass],
    beliefs: undefined,
    signal: new AbortController().signal,
    onRound: (tallies) => void (rounds += tallies.length),
  };
  using simulator = new Simulator({ engine, winTable: await openWinTable() }, 1);
  const tallies = await simulator.simulate(position, candidates, options);
  const posterior = inferLeave(engine, position, {
    random: new Random(1),
    particles: 50,
    temperature: 2,
    turns: 1,
  });
  const [{ leave, chance }] = posterior.leaves;
  return {
    tallies: tallies.map((
      { candidate, win, equity, isPruned },
    ) => [shown(candidate), win.count, win.value.toFixed(4), equity.value.toFixed(2), isPruned]),
    sawRounds: rounds > 0,
    inference: [
      posterior.kept,
      posterior.turns,
      leave.length,
      chance > 0,
      posterior.chanceOf(leave) > 0,
    ],
  };
}

async function wholeGame() {
  const engine = await openEngine(STANDARD_RULES);
  await useWordMap(engine);
  const game = new Game(rules, new Random(1), [0, 5]);
  const playUntil = (isDone: () => boolean): void => {
    while (!isDone()) game.apply(generatorOf(engine).best(game.position()).move);
  };
  const branch: Game = game.copy();
  branch.forfeit(play);
  playUntil(() => game.bag.length <= 40);
  const simulated = await simulation(engine, game.position());
  playUntil(() => game.bag.length === 0);
  using solver = await Solver.open(engine, 1);
  const solution: Solution = await solver.solve(game.position(), {
    top: 1,
    named: [pass],
    seconds: 600,
    withoutLines: false,
    signal: new AbortController().signal,
  });
  playUntil(() => game.end !== "unfinished");
  return {
    branch: [branch.onTurn, branch.scorelessTurns, branch.position().history[0].kind, branch.racks],
    fromBag: new Game(rules, new Random(1), [0, 0], Array(20).fill(1)).racks,
    simulated,
    exact: solution.exact,
    values: solution.moves.map((
      { rated, value, line },
    ) => [value, line?.[0].move.kind === rated.move.kind]),
    turns: game.turns.map((
      { player, rack, move, score, total },
    ) => [player, rack.length, formatMove(tiles, move), score, total]),
    end: [
      game.end,
      game.startingScores,
      game.scores,
      game.adjustments.map(({ kind, score }) => [kind, score]),
    ],
  };
}

async function recordedGame() {
  const [first]: Transcript[] = await readGcg(await Deno.readFile("events.gcg"), {
    lexicon: "free",
  }, "utf-8");
  const [again] = await readGcg(formatGcg(first));
  const { header, rules, events, scores, end, racks, warnings } = again;
  const transcript: Transcript = { header, rules, events, scores, end, racks, warnings };
  const record: GameRecord = recordOfTranscript(transcript);
  return {
    record,
    events: events.map(({ player, rack, action, score, total, note }) => ({
      player,
      rack,
      action,
      score,
      total,
      note,
    })),
    positions: positionsOfGame(transcript, true).map((
      { turn, player, position, isRackWhole, event, isWithdrawn },
    ) => (
      { turn, player, cgp: formatCgp(position), isRackWhole, kind: event?.action.kind, isWithdrawn }
    )),
  };
}

console.log(JSON.stringify({
  tiles: [tiles.name, tiles.letters, tiles.counts, tiles.points, tiles.vowels, tiles.total],
  chance: chance(),
  smallLexicon: await smallLexicon(),
  wholeGame: await wholeGame(),
  recordedGame: await recordedGame(),
}));
