// The modules that the engine loads by a computed address. A bundle must know them beforehand.
import { InputError } from "../../../base/errors.ts";
import { PROJECT } from "../../../host/browser/places.ts";

const MODULES: Record<string, () => Promise<unknown>> = {
  "analysis/groundwork_worker.ts": () => import("../../../analysis/groundwork_worker.ts"),
  "game/lexicon_guesser.ts": () => import("../../../game/lexicon_guesser.ts"),
  "lexicon/compile.ts": () => import("../../../lexicon/compile.ts"),
  "lexicon/kwg_check.ts": () => import("../../../lexicon/kwg_check.ts"),
  "movegen/custom_engine.ts": () => import("../../../movegen/custom_engine.ts"),
  "movegen/leave_values.ts": () => import("../../../movegen/leave_values.ts"),
  "movegen/word_map.ts": () => import("../../../movegen/word_map.ts"),
  "players/best.ts": () => import("../../../players/best.ts"),
  "players/greedy.ts": () => import("../../../players/greedy.ts"),
  "players/hasty.ts": () => import("../../../players/hasty.ts"),
  "players/levels/person.ts": () => import("../../../players/levels/person.ts"),
  "players/neural.ts": () => import("../../../players/neural.ts"),
  "players/random.ts": () => import("../../../players/random.ts"),
  "players/sim.ts": () => import("../../../players/sim.ts"),
  "search/sim/horizon.ts": () => import("../../../search/sim/horizon.ts"),
  "search/sim/sim_worker.ts": () => import("../../../search/sim/sim_worker.ts"),
  "search/solve/solver_worker.ts": () => import("../../../search/solve/solver_worker.ts"),
  "session/bot_worker.ts": () => import("../../../session/bot_worker.ts"),
};

/** The bundler puts this in the place of each such `import()`. */
export async function importByAddress(address: string): Promise<unknown> {
  const path = address.replace(`file://${PROJECT}/lib/`, "");
  if (Object.hasOwn(MODULES, path)) return await MODULES[path]();
  throw new InputError(`This needs ${path}, which only the command line has`);
}
