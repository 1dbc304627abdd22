import { printable, UsageError } from "../lib/base/errors.ts";
import { anyText, oneOf, wholeNumber } from "../lib/base/options.ts";
import { bench, type BenchRecord, type Spread } from "../lib/bench/bench.ts";
import { compareCheckouts, type Comparison } from "../lib/bench/checkouts.ts";
import { LONG_WORKLOADS, longWorkload } from "../lib/bench/long_workloads.ts";
import { Magpie } from "../lib/bench/magpie.ts";
import { WORKLOADS, workloadsOf } from "../lib/bench/workloads.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { engineOf, NO_SHADOW_FLAG } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  flagName,
  FORMAT_FLAG,
  optionalFlag,
  repeatedFlag,
  switchFlag,
} from "../lib/cli/flags.ts";
import { forEachInput } from "../lib/cli/inputs.ts";
import { reporter } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import type { PositionRecord } from "../lib/formats/position_record.ts";
import { positionOfRecord } from "../lib/formats/position_record_reader.ts";
import { fileURLToPath } from "../lib/host/paths.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { TECHNIQUES } from "../lib/movegen/tuning.ts";
import type { Position } from "../lib/rules/position.ts";
import { drawTable } from "../lib/terminal/table.ts";

const PEER_LEXICA = ["NWL23", "CSW24"];
const PEER_ROUNDS = 5;
const EVERY_WORKLOAD = [...WORKLOADS, ...LONG_WORKLOADS];

function range(spread: Spread | undefined, places: number = 0): string {
  const [median, min, max] = [spread?.median, spread?.min, spread?.max].map((value) =>
    value?.toFixed(spread!.max < 10 ? 2 : places)
  );
  return min === max ? median ?? "" : `${median} (${min} to ${max})`;
}

function drawComparison({ lexicon, against, workloads }: Comparison): string[] {
  return [
    printable(`${lexicon}, against ${against}`),
    ...drawTable(
      ["Workload", "Unit", "A CPU second", "Other", "Ratio", "Results"],
      workloads.map(({ name, unit, ratio, ratioError, ...workload }) => [
        name,
        unit,
        range(workload.perSecond),
        range(workload.otherPerSecond),
        `${ratio.toFixed(2)}${ratioError === undefined ? "" : ` ± ${ratioError.toFixed(2)}`}`,
        workload.sameResults ? "same" : "differ",
      ]),
    ),
  ];
}

/** The flags as arguments again. */
function argumentsOf(flags: Record<string, unknown>): string[] {
  return Object.entries(flags).flatMap(([key, given]) =>
    [given ?? []].flat().filter((value) => value !== false)
      .map((value) => value === true ? flagName(key) : `${flagName(key)}=${value}`)
  );
}

function draw({ lexicon, signature, peer, workloads }: BenchRecord): string[] {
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
    "tilepipe bench --against ../older-checkout --only sim",
  ],
  flags: {
    peer: optionalFlag(
      "PATH",
      `a MAGPIE binary to time in turns, on ${PEER_LEXICA.join(" and ")}`,
      anyText,
    ),
    against: optionalFlag("DIR", "another checkout of tilepipe to time in turns", anyText),
    rounds: optionalFlag(
      "N",
      `times to run each workload (default: 1, or ${PEER_ROUNDS} with a peer or a checkout)`,
      wholeNumber(1, 20),
    ),
    only: repeatedFlag(
      "WORKLOAD",
      `run just this one of ${EVERY_WORKLOAD.join(", ")}`,
      oneOf(...EVERY_WORKLOAD),
    ),
    all: switchFlag(`also run the long workloads: ${LONG_WORKLOADS.join(", ")}`),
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
    const { peer: path, against, only, all, format, rounds: given, ...shared } = flags;
    const rounds = given ?? ((path ?? against) === undefined ? 1 : PEER_ROUNDS);
    const names: readonly string[] = only.length > 0 ? only : all ? EVERY_WORKLOAD : WORKLOADS;
    if (against !== undefined) {
      if (path !== undefined) throw new UsageError("Give --peer or --against, not both");
      const checkouts = [fileURLToPath(new URL("..", import.meta.url)), against] as const;
      const record = await compareCheckouts(
        checkouts,
        names,
        argumentsOf(shared),
        rounds,
        reporter,
      );
      return writeRecord(format, record, () => drawComparison(record));
    }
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
        names.includes(name)
      );
      for (const name of LONG_WORKLOADS.filter((name) => names.includes(name))) {
        workloads.push(await longWorkload(engine, name));
      }
      const record = await bench(engine, workloads, rounds, reporter, peer);
      writeRecord(flags.format, record, () => draw(record));
    }
  },
});

export default command;
if (import.meta.main) await runCommand(command);
