// A training run's page. It reads the run's folder, so it works with or without the trainer.
import { join } from "node:path";
import process from "node:process";
import type { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { InputError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { positionOfRecord } from "../../formats/position_record.ts";
import { isFile, readText, writeFile } from "../../host/files.ts";
import { parseMove } from "../../rules/notation.ts";
import { boardView, placementsOf } from "../../session/board_view.ts";
import { checkControl, readControl, RUN_FILES, type Status } from "../../train/controls.ts";
import type { TruthComparison } from "../../train/position/truth.ts";
import { pageRoutes } from "../pages.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;
const MAX_BODY_BYTES = 1024;
const MOST_LOSS_POINTS = 500;

const PAGE = {
  name: "dashboard",
  title: "tilepipe training",
  stylesheets: ["../page/board.css", "../page/chart.css", "./page/dashboard.css"].map((path) =>
    new URL(path, import.meta.url)
  ),
};

/** Signal 0 only asks. */
function isAlive(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function dashboardRoutes(path: string, folder: string): Promise<Hono> {
  const linesOf = async <Line>(name: string): Promise<Line[]> => {
    const file = join(folder, name);
    const text = await isFile(file) ? await readText(file, MAX_FILE_BYTES) : "";
    return text.split("\n").filter(Boolean).map((line) => parseJson(line) as Line);
  };
  const routes = await pageRoutes(path, PAGE);
  routes.get("/api/run", async (context) => {
    const metrics = await linesOf<{ type: string }>(RUN_FILES.metrics);
    const [status] = await linesOf<Status>(RUN_FILES.status);
    const [truth] = await linesOf<TruthComparison>(RUN_FILES.truth);
    const stride = Math.ceil(metrics.length / MOST_LOSS_POINTS);
    return context.json({
      folder,
      status: status && (isAlive(status.pid) ? status : { ...status, phase: "stopped" }),
      control: await readControl(folder),
      metrics: metrics.filter(({ type }, index) => type !== "loss" || index % stride === 0),
      truth,
    });
  });
  routes.get("/api/run/board/:index", async (context) => {
    const [truth] = await linesOf<TruthComparison>(RUN_FILES.truth);
    const compared = truth?.moves[Number(context.req.param("index"))];
    if (!compared) throw new InputError("No such position");
    const { rules: { tiles }, board } =
      positionOfRecord({ type: "position", cgp: compared.cgp }).position;
    const move = parseMove(tiles, compared.move);
    return context.json({
      board: boardView(tiles, board),
      placements: move.kind === "play" ? placementsOf(tiles, board, move) : [],
    });
  });
  routes.post("/api/run/control", bodyLimit({ maxSize: MAX_BODY_BYTES }), async (context) => {
    const control = checkControl({
      ...await readControl(folder),
      ...Object(parseJson(await context.req.text())),
    });
    await writeFile(join(folder, RUN_FILES.control), JSON.stringify(control));
    return context.json(control);
  });
  return routes;
}
