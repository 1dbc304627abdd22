import { once } from "node:events";
import { AnalysisService } from "../lib/analysis/service.ts";
import { InputError } from "../lib/base/errors.ts";
import { anyText } from "../lib/base/options.ts";
import type { Infer } from "../lib/base/schema.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import { FORMAT_FLAG, optionalFlag, THREADS_FLAG } from "../lib/cli/flags.ts";
import { INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { interruption } from "../lib/cli/interrupt.ts";
import { complain } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { overridesOf } from "../lib/cli/overrides.ts";
import { SERVER_FLAGS, startServer } from "../lib/cli/servers.ts";
import { openTable, SESSION_FLAGS } from "../lib/cli/sessions.ts";
import { offerInputs, openDesk } from "../lib/cli/studies.ts";
import { LexiconChooser } from "../lib/game/lexicon_choice.ts";
import type { Table } from "../lib/session/table.ts";
import { BOARD_PATH, boardRoutes } from "../lib/web/board/routes.ts";
import { dashboardRoutes } from "../lib/web/dashboard/routes.ts";
import { Hono } from "../lib/web/hono.ts";
import type { Venue } from "../lib/web/play/client.ts";
import { MOST_ANALYSES, playRoutes } from "../lib/web/play/routes.ts";
import type { ServerSchema } from "../lib/web/record_schema.ts";

const USUAL_PORT = 8642;

/** Two people's own links, now and whenever two others sit down. */
function announceLinks(table: Table, linkOf: Venue["linkOf"]): Infer<typeof ServerSchema>["links"] {
  let said = "";
  const announce = (): Infer<typeof ServerSchema>["links"] => {
    const { session: { sitters, humanSeats }, people: { keys } } = table;
    if (humanSeats.length < 2) return undefined;
    const links = sitters.map(({ name, person }) => ({ name, url: linkOf(keys[person]) }));
    const lines = links.map(({ name, url }) => `${name} plays at ${url}`).sort();
    if (`${lines}` !== said) lines.forEach(complain);
    said = `${lines}`;
    return links;
  };
  table.listen(announce);
  return announce();
}

const serve = defineCommand({
  name: "serve",
  operands: "[inputs...]",
  needs: ["net", "run", "ffi"],
  summary: `Play and analyse in the browser, or watch a training run (port ${USUAL_PORT})`,
  examples: [
    "tilepipe serve",
    "tilepipe serve game.gcg",
    "tilepipe serve --lexicon NWL23 --player best --challenge double",
    "tilepipe serve --run runs/net --port 0",
  ],
  flags: {
    run: optionalFlag("DIR", "show this training run; with --player, at /dashboard", anyText),
    ...SESSION_FLAGS,
    encoding: INPUT_FLAGS.encoding,
    ...SERVER_FLAGS,
    ...THREADS_FLAG,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { run } = flags;
    if (
      run !== undefined && !await Deno.stat(run).then(({ isDirectory }) => isDirectory, () => false)
    ) {
      throw new InputError(`${run}: No such folder`);
    }
    const routes = new Hono();
    const plays = run === undefined || flags.player.length > 0 || flags.resume !== undefined;
    using service = new AnalysisService({ threads: flags.threads, spare: MOST_ANALYSES });
    await using desk = await openDesk(flags, service);
    const shown = inputs.length > 0 ? await offerInputs(desk, inputs, flags) : undefined;
    if (inputs.length > 0 && !shown) return;
    routes.route("/", await boardRoutes(desk));
    await using table = plays ? await openTable(flags) : undefined;
    const linkOf = (key: string): string => {
      const link = new URL(url);
      link.searchParams.set("key", key);
      return Object.assign(link, { pathname: "/", hash: "" }).href;
    };
    if (table) {
      const engines = new Engines(flags);
      const chooser = new LexiconChooser(await overridesOf(flags));
      const engineOf: Venue["engineOf"] = ({ game, choice }) =>
        engines.open(game.rules, choice.lexicon, 0);
      routes.route("/", await playRoutes({ table, service, chooser, engineOf, linkOf }));
    }
    for (const path of run === undefined ? [] : plays ? ["/dashboard"] : ["/", "/dashboard"]) {
      routes.route("/", await dashboardRoutes(path, run!));
    }
    const stopped = once(interruption(), "abort");
    const { url } = startServer(routes, flags, USUAL_PORT, shown && BOARD_PATH + shown);
    complain(`Listening on ${url}`);
    // Someone who came to analyse gets a game, and its file, only by opening its page.
    if (!shown) table?.begin({ isPaused: true });
    await table?.saved;
    const links = table && announceLinks(table, linkOf);
    writeRecord(
      flags.format,
      { type: "server", url, game: table?.path, links } satisfies Infer<typeof ServerSchema>,
      () => ["Stop it with Ctrl-C."],
    );
    await stopped;
  },
});

export default serve;
if (import.meta.main) await runCommand(serve);
