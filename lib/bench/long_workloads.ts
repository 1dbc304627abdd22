// What users wait longest for. These are timed only when asked for, and are no part of the
// signature, as a time limit or a new model can change what they find.
import { Analyst } from "../analysis/analyst.ts";
import { reviewGame } from "../analysis/review/game.ts";
import { REVIEW_DEFAULTS } from "../analysis/review/turn.ts";
import { SILENT } from "../base/reporter.ts";
import { Threads } from "../host/threads.ts";
import { type Match, startMatch, transcriber } from "../match/match.ts";
import type { Engine } from "../movegen/engine.ts";
import { parsePlayerSpec, preparePlayer } from "../players/registry.ts";
import { bagSize } from "../rules/position.ts";
import { Solver } from "../search/solve/solver.ts";
import { playGames, samplePositions, SEED, type Workload } from "./workloads.ts";

export const LONG_WORKLOADS = ["network", "review", "hard-endgame"] as const;

const NETWORK_PLAYER = "neural:top-k=12,margin=15";
const NETWORK_GAMES = 200;
const REVIEWED_GAMES = 2;
const HARD = { tiles: 13, count: 10, seconds: 4 };

async function matchOf(engine: Engine, spec: string): Promise<Match> {
  const player = await preparePlayer(parsePlayerSpec(spec), { engine, reporter: SILENT });
  return { engine, players: [player, player], seed: SEED, pairs: false };
}

export async function longWorkload(
  engine: Engine,
  name: typeof LONG_WORKLOADS[number],
): Promise<Workload> {
  if (name === "network") {
    const play = await startMatch(await matchOf(engine, NETWORK_PLAYER));
    return { name, unit: "games", positions: [], run: () => playGames(play, NETWORK_GAMES) };
  }
  return name === "review" ? await reviewWorkload(engine) : hardEndgameWorkload(engine);
}

async function reviewWorkload(engine: Engine): Promise<Workload> {
  const match = await matchOf(engine, "hasty:temperature=2");
  using play = await startMatch(match);
  const games = await Array.fromAsync({ length: REVIEWED_GAMES }, (_, index) => play(index));
  return {
    name: "review",
    unit: "turns",
    positions: [],
    async run(): ReturnType<Workload["run"]> {
      using threads = new Threads(1);
      using analyst = new Analyst(engine, threads);
      const results: unknown[] = [];
      for (const game of games.map(transcriber(match))) {
        const { turns } = await reviewGame(analyst, game, REVIEW_DEFAULTS);
        results.push(...turns.map((turn) => "best" in turn && turn.best.move));
      }
      return { count: results.length, results };
    },
  };
}

/** Both racks are full or nearly so. One that is not proved in time still counts its time. */
function hardEndgameWorkload(engine: Engine): Workload {
  const positions = samplePositions(engine).flatMap((game) =>
    game.find((position) =>
      bagSize(position) === 0 && position.rack.length + position.opponentRack.length >= HARD.tiles
    ) ?? []
  ).slice(0, HARD.count);
  return {
    name: "hard-endgame",
    unit: "proofs",
    positions,
    async run(): ReturnType<Workload["run"]> {
      using solver = await Solver.open(engine);
      const results: number[] = [];
      for (const position of positions) {
        const { exact, moves } = await solver.solve(position, { seconds: HARD.seconds });
        if (exact) results.push(moves[0].value);
      }
      return { count: results.length, results };
    },
  };
}
