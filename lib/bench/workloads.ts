// Fixed pieces of work, each with a count of what was done and a digest of what came of it.
import { crc32 } from "node:zlib";
import { Random } from "../base/random.ts";
import { openWinTable } from "../evaluation/win_table.ts";
import { type PlayedGame, startMatch } from "../match/match.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import { copyBoard } from "../rules/board.ts";
import { Game } from "../rules/game.ts";
import { bagSize, type Position } from "../rules/position.ts";
import { candidatesOf } from "../search/sim/candidates.ts";
import { Simulator } from "../search/sim/simulator.ts";
import { Solver } from "../search/solve/solver.ts";

export const WORKLOADS = ["selfplay", "movegen", "sim", "endgame"] as const;

/** Whether it is one of these, whose results make the signature and which a peer can run too. */
export function isSigned(name: string): boolean {
  return WORKLOADS.some((signed) => signed === name);
}

export const SIM = { top: 8, plies: 2, iterations: 500 };

export const SEED = 1;
const GAMES = 1000;
const SAMPLE_GAMES = 40;
const SIM_TURNS = [3, 7, 11];

/** Small enough that any solver finishes them. */
const ENDGAME_TILES = 7;
const ENDGAMES = 12;

export interface Workload {
  readonly name: string;
  readonly unit: string;
  /** Games for self-play, and positions for the others. */
  readonly games?: number;
  readonly positions: readonly Position[];
  run(): Promise<{ count: number; results: unknown[] }>;
}

export function signatureOf(results: unknown): string {
  return crc32(JSON.stringify(results)).toString(16).padStart(8, "0");
}

export async function playGames(
  play: (index: number) => Promise<PlayedGame>,
  count: number,
): ReturnType<Workload["run"]> {
  const results: unknown[] = [];
  for (let index = 0; index < count; index++) {
    const { board, scores } = (await play(index)).game;
    results.push([crc32(board.squares), scores]);
  }
  return { count, results };
}

export function samplePositions(engine: Engine): Position[][] {
  return Array.from({ length: SAMPLE_GAMES }, (_, index) => {
    const game = new Game(engine.rules, new Random(SEED, index));
    const positions: Position[] = [];
    while (game.end === "unfinished") {
      positions.push({ ...game.position(), board: copyBoard(game.board), history: [] });
      game.apply(generatorOf(engine).best(game.position()).move);
    }
    return positions;
  });
}

export async function workloadsOf(
  engine: Engine,
  endgames?: readonly Position[],
): Promise<Workload[]> {
  const generator = generatorOf(engine);
  const games = samplePositions(engine);
  const hasty = { name: "hasty", type: "hasty", setup: {} };
  const play = await startMatch({ engine, players: [hasty, hasty], seed: SEED, pairs: false });
  const simulator = new Simulator({ engine, winTable: await openWinTable() });
  const simPositions = SIM_TURNS.flatMap((turn, game) => games[game].slice(turn, turn + 1));
  endgames ??= games.flatMap((positions) =>
    positions.find((position) =>
      bagSize(position) === 0 &&
      position.rack.length + position.opponentRack.length <= ENDGAME_TILES
    ) ?? []
  ).slice(0, ENDGAMES);
  return [{
    name: "selfplay",
    unit: "games",
    games: GAMES,
    positions: [],
    run: () => playGames(play, GAMES),
  }, {
    name: "movegen",
    unit: "positions",
    positions: games.flat(),
    run(): ReturnType<Workload["run"]> {
      const results = this.positions.map((position) => generator.listAll(position));
      return Promise.resolve({ count: results.length, results });
    },
  }, {
    name: "sim",
    unit: "iterations",
    positions: simPositions,
    async run(): ReturnType<Workload["run"]> {
      const results: number[] = [];
      for (const position of this.positions) {
        const tallies = await simulator.simulate(
          position,
          candidatesOf(engine, position, SIM.top),
          { ...SIM, seed: SEED },
        );
        results.push(...tallies.map(({ equity }) => Math.round(1000 * equity.value)).sort());
      }
      return { count: results.length * SIM.iterations, results };
    },
  }, {
    name: "endgame",
    unit: "positions",
    positions: endgames,
    async run(): ReturnType<Workload["run"]> {
      // A new solver, so that no round finds the last one's answers in its table.
      using solver = await Solver.open(engine);
      const results: number[] = [];
      for (const position of this.positions) {
        results.push((await solver.solve(position)).moves[0].value);
      }
      return { count: results.length, results };
    },
  }];
}
