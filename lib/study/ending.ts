// A line's count of leftover tiles follows from its moves, so it is kept up as they change.
import type { Overrides } from "../game/setting.ts";
import { endAdjustments, otherSeat } from "../rules/ending.ts";
import { formatRack, type Rack } from "../rules/rack.ts";
import { type Course, courseOf } from "./course.ts";
import { entryOf, isCount } from "./entries.ts";
import type { Entry, Study } from "./study.ts";
import { lineOf, withLine } from "./tree.ts";

/** Time penalties come last. A count that still holds stays as it was written. */
export function withEnding(study: Study, id: number, overrides: Overrides): Study {
  const line = lineOf(study, id);
  const counted = line.entries.filter(isCount);
  const times = line.entries.filter(({ kind }) => kind === "time");
  const moves = line.entries.filter((entry) => !isCount(entry) && entry.kind !== "time");
  const course = courseOf(study, { ...line, entries: moves }, overrides);
  if (course.fault) return study;
  const count = countOf(course, counted);
  const note = [moves.at(-1), ...count === counted ? [] : counted]
    .flatMap((entry) => entry?.note ?? []).join("\n");
  if (note && moves.length > 0) moves[moves.length - 1] = { ...moves.at(-1)!, note };
  const entries = [...moves, ...count, ...times];
  const lines = study.lines.map((other) =>
    other.parent === id ? { ...other, from: Math.min(other.from, line.from + moves.length) } : other
  );
  return withLine({ ...study, lines }, { ...line, entries });
}

function countOf({ steps, transcript }: Course, written: Entry[]): Entry[] {
  const { rules, end } = transcript;
  const { rackSizes, offBoard, onTurn } = steps.at(-1)!;
  const out = ([0, 1] as const).find((seat) => rackSizes[seat] <= 0);
  const racks: [Rack, Rack] = [...transcript.racks];
  if (out !== undefined) {
    const holder = otherSeat(out);
    racks[out] = [];
    if (racks[holder].length !== rackSizes[holder]) racks[holder] = offBoard;
    const move = `(${formatRack(rules.tiles, racks[holder])})`;
    if (written[0]?.player === out && written[0].move === move) return written;
  } else if (end !== "stalemate") return [];
  else if (racks.some((rack, seat) => rack.length !== rackSizes[seat])) return written;
  return endAdjustments(rules, racks, out ?? otherSeat(onTurn)).map(
    ({ kind, player, tiles, score }) =>
      entryOf(rules.tiles, { player, rack: racks[player], action: { kind, tiles }, score }),
  );
}
