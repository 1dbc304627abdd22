// A training run's page. It reads the run's folder, so it works with or without the trainer.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { positionOfRecord } from "../../formats/position_record_reader.ts";
import { writeFile } from "../../host/files.ts";
import { parseMove } from "../../rules/notation.ts";
import { boardView, placementsOf } from "../../session/board_view.ts";
import { checkControl, readControl, RUN_FILES } from "../../train/controls.ts";
import { bodyLimit, type Hono, streamSSE } from "../hono.ts";
import { pageRoutes } from "../pages.ts";
import { RunReader } from "./run_reader.ts";
import type { RunNews } from "./run_view.ts";

const MAX_BODY_BYTES = 1024;
const READ_MILLISECONDS = 500;

const PAGE = {
  name: "dashboard",
  title: "tilepipe training",
  stylesheets: ["../page/board.css", "../page/chart.css", "./page/dashboard.css"].map((path) =>
    new URL(path, import.meta.url)
  ),
};

/** When `ending` aborts, each open page is sent the run once more, and its stream ends. */
export async function dashboardRoutes(
  path: string,
  folder: string,
  ending?: AbortSignal,
): Promise<Hono> {
  const reader = new RunReader(folder);
  const routes = await pageRoutes(path, PAGE);
  routes.get("/api/run", async (context) => context.json(await reader.run()));
  // Pushed, since a tab in the background asks too seldom to see a run end before its server does.
  routes.get("/api/run/events", (context) =>
    streamSSE(context, async (stream) => {
      let sent = "";
      while (!stream.aborted) {
        const isLast = ending?.aborted;
        const news: RunNews = await reader.run().catch(({ message }) => ({ fault: message }));
        const data = JSON.stringify(news);
        if (data !== sent) await stream.writeSSE({ data: sent = data });
        if (isLast) return;
        await sleep(READ_MILLISECONDS, undefined, { signal: ending }).catch(() => {});
      }
    }));
  routes.get("/api/run/board/:index", async (context) => {
    const truth = await reader.truth();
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
