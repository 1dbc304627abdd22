// Learns the win table. A static player ignores the score, so one game's swing from a turn to its
// end tells the result for every spread that the turn could have had.
import { type Batch, batches, clamp, sum } from "../../base/numbers.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { Infer } from "../../base/schema.ts";
import { parseWinTable, winChance } from "../../evaluation/win_table.ts";
import { writeMaybeGzipped } from "../../host/gzip.ts";
import { Pool } from "../../host/pool.ts";
import type { Engine } from "../../movegen/engine.ts";
import { RACK_SIZE } from "../../rules/rack.ts";
import { Calibration } from "../calibration.ts";
import { Controls } from "../controls.ts";
import type { WinTableSchema } from "../record_schema.ts";
import type { RunFolder } from "../run_folder.ts";
import type { Swings, SwingSetup } from "./swing_worker.ts";

const MAX_SPREAD = 400;
/** One more on each side, for the swings that no spread of the table makes up. */
const SWING_BINS = 2 * MAX_SPREAD + 3;
const GAMES_A_JOB = 50;
const GAMES_A_CHECKPOINT = 50_000;
const MAX_FRESH_GAMES = 20_000;

export interface WinTableTraining {
  readonly engine: Engine;
  readonly folder: RunFolder;
  readonly out: string;
  readonly games: number;
  readonly seed: number;
  readonly threads: number;
  readonly reporter: Reporter;
}

export type WinTableRecord = Infer<typeof WinTableSchema>;

function formatTable(counts: Float32Array): string {
  const lines: string[] = [];
  for (let start = 0; start < counts.length; start += SWING_BINS) {
    const row = counts.subarray(start, start + SWING_BINS);
    const cells = [sum(row)];
    let wins = row[SWING_BINS - 1];
    for (let tying = SWING_BINS - 2; tying > 0; wins += row[tying--]) {
      cells.push(2 * wins + row[tying]);
    }
    lines.push(cells.join(" "));
  }
  return `${lines.join("\n")}\n`;
}

export async function trainWinTable(training: WinTableTraining): Promise<WinTableRecord> {
  const { engine, folder, out, seed, reporter } = training;
  const stored = await folder.load<{ games: number }>();
  const rows = engine.rules.tiles.total - RACK_SIZE;
  const [counts] = stored?.arrays ?? [new Float32Array(rows * SWING_BINS)];
  const games = Math.max(training.games, stored?.state.games ?? 0);
  const freshGames = Math.min(games, MAX_FRESH_GAMES);
  const controls = new Controls(folder, reporter);
  const status = { trainer: "win-table", generation: 1, generations: 1 };
  const worker = new URL("./swing_worker.ts", import.meta.url);
  using pool = new Pool<SwingSetup, Batch, Swings>(worker, { engine, seed }, training.threads);
  const forEachTurn = async (
    { start, end }: Batch,
    visit: (unseen: number, spread: number, final: number) => void,
  ): Promise<void> => {
    for await (const swings of pool.map(batches(start, end, GAMES_A_JOB))) {
      for (let at = 0; at < swings.length; at += 3) {
        visit(swings[at], swings[at + 1], swings[at + 2]);
      }
      reporter.progress("Playing", start = Math.min(end, start + GAMES_A_JOB), games + freshGames);
      await controls.attend({
        ...status,
        phase: start > games ? "assessing" : "generating",
        games: { done: start, total: games + freshGames },
      });
    }
  };
  for (const stretch of batches(stored?.state.games ?? 0, games, GAMES_A_CHECKPOINT)) {
    await forEachTurn(stretch, (unseen, spread, final) => {
      counts[
        (unseen - 1) * SWING_BINS + clamp(final - spread + MAX_SPREAD + 1, 0, SWING_BINS - 1)
      ]++;
    });
    await folder.save({ state: { games: stretch.end }, arrays: [counts] });
  }
  const text = formatTable(counts);
  await writeMaybeGzipped(out, text);
  const table = parseWinTable(text, out);
  const calibration = new Calibration();
  await forEachTurn({ start: games, end: games + freshGames }, (unseen, spread, final) => {
    calibration.add(winChance(table, spread, unseen), (1 + Math.sign(final)) / 2);
  });
  const record: WinTableRecord = {
    type: "win-table",
    games,
    path: out,
    freshGames,
    calibration: calibration.bins(),
  };
  await controls.publish([record]);
  await controls.show({ ...status, phase: "stopped", generation: 2 });
  return record;
}
