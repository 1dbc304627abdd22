import { anyText, oneOf, wholeNumber } from "../lib/base/options.ts";
import { bench, type BenchRecord, type Spread } from "../lib/bench/bench.ts";
import { Magpie } from "../lib/bench/magpie.ts";
import { WORKLOADS, workloadsOf } from "../lib/bench/workloads.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { engineOf, NO_SHADOW_FLAG } from "../lib/cli/engines.ts";
import { ENGINE_FLAGS, FORMAT_FLAG, optionalFlag, repeatedFlag } from "../lib/cli/flags.ts";
import { forEachInput } from "../lib/cli/inputs.ts";
import { reporter } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { positionOfRecord, type PositionRecord } from "../lib/formats/position_record.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { TECHNIQUES } from "../lib/movegen/tuning.ts";
import type { Position } from "../lib/rules/position.ts";
import { printable } from "../lib/terminal/style.ts";
import { drawTable } from "../lib/terminal/table.ts";

const PEER_LEXICA = ["NWL23", "CSW24"];
const PEER_ROUNDS = 5;

function draw({ lexicon, signature, peer, workloads }: BenchRecord): string[] {
  const range = (spread: Spread | undefined, places: number): string =>
    spread
      ? `${spread.median.toFixed(places)} (${spread.min.toFixed(places)} to ${
        spread.max.toFixed(places)
      })`
      : "";
  return [
    printable(`${lexicon}, signature ${signature}${peer ? `, peer with ${peer}` : ""}`),
    ...drawTable(
      ["Workload", "Unit", "A CPU second", ...peer ? ["Peer", "Ratio"] : []],
      workloads.map((workload) => [
        workload.name,
        workload.unit,
        range(workload.perSecond, 0),
        ...peer ? [range(workload.peerPerSecond, 0), range(workload.ratio, 2)] : [],
      ]),
    ),
    "",
  ];
}

/** Those of the file's positions that are for this lexicon, or name none. */
async function endgamesIn(path: string, { lexicon: { name }, rules }: Engine): Promise<Position[]> {
  const positions: Position[] = [];
  await forEachInput([path], {}, (input) => {
    const { position, lexicon = name } = positionOfRecord(
      ("record" in input ? input.record : {}) as PositionRecord,
    );
    if (lexicon === name) positions.push({ ...position, rules });
  });
  return positions;
}

const command = defineCommand({
  name: "bench",
  // Deno lets only a program with every permission read a peer's CPU time from /proc.
  needs: ["net", "run", "ffi"],
  summary: "Time a fixed workload, and print a signature of its results",
  examples: [
    "tilepipe bench",
    "tilepipe bench --peer ../MAGPIE/bin/magpie",
    "tilepipe bench --only selfplay --without word-map",
  ],
  flags: {
    peer: optionalFlag(
      "PATH",
      `a MAGPIE binary to time in turns, on ${PEER_LEXICA.join(" and ")}`,
      anyText,
    ),
    rounds: optionalFlag(
      "N",
      `times to run each workload (default: 1, or ${PEER_ROUNDS} with a peer)`,
      wholeNumber(1, 20),
    ),
    only: repeatedFlag(WORKLOADS.join("|"), "run just this workload", oneOf(...WORKLOADS)),
    without: repeatedFlag(
      "TECHNIQUE",
      `switch off one of ${TECHNIQUES.join(", ")}`,
      oneOf(...TECHNIQUES),
    ),
    endgames: optionalFlag("FILE", "solve these positions in place of the built-in ones", anyText),
    ...NO_SHADOW_FLAG,
    ...ENGINE_FLAGS,
    ...FORMAT_FLAG,
  },
  async run(flags): Promise<void> {
    const { peer: path, only, rounds = path === undefined ? 1 : PEER_ROUNDS } = flags;
    for (
      const lexicon of flags.lexicon === undefined && path !== undefined
        ? PEER_LEXICA
        : [flags.lexicon]
    ) {
      const engine = await engineOf({ ...flags, lexicon }, Infinity);
      using peer = path === undefined
        ? undefined
        : await Magpie.open(path, engine.lexicon.name, reporter);
      const endgames = flags.endgames === undefined
        ? undefined
        : await endgamesIn(flags.endgames, engine);
      const workloads = (await workloadsOf(engine, endgames)).filter(({ name }) =>
        only.length === 0 || only.includes(name)
      );
      const record = await bench(engine, workloads, rounds, reporter, peer);
      writeRecord(flags.format, record, () => draw(record));
    }
  },
});

export default command;
if (import.meta.main) await runCommand(command);
