// The positions that a match goes on from, and the one engine that they all call for.
import { InputError } from "../base/errors.ts";
import { settingOf } from "../game/setting.ts";
import { MOST_STARTS, startOf } from "../match/starts.ts";
import type { Engine } from "../movegen/engine.ts";
import type { Position } from "../rules/position.ts";
import { type EngineFlags, Engines } from "./engines.ts";
import { forEachPosition, type PositionFlags } from "./positions.ts";

/** A position that cannot be used is refused, and the rest go on. */
export async function readStarts(
  path: string,
  flags: EngineFlags,
): Promise<{ engine: Engine; starts: Position[] }> {
  const starts: Position[] = [];
  let first: { engine: Engine; setting: string } | undefined;
  let isOverLimit = false;
  const reading = { ...flags, after: [] as string[] } as PositionFlags;
  await forEachPosition([path], reading, async ({ position, lexicon, choice }) => {
    isOverLimit ||= starts.length === MOST_STARTS;
    if (isOverLimit) return;
    const setting = JSON.stringify(settingOf(position.rules, choice.lexicon));
    first ??= { engine: await new Engines(flags).open(position.rules, lexicon, Infinity), setting };
    if (setting !== first.setting) {
      throw new InputError(
        `A match has one lexicon and one set of rules: ${first.setting}, not ${setting}`,
      );
    }
    starts.push(startOf(first.engine, position));
  });
  if (isOverLimit) {
    throw new InputError(`${path}: More than ${MOST_STARTS} positions to start from`);
  }
  if (!first || starts.length === 0) throw new InputError(`${path}: No position to start from`);
  return { engine: first.engine, starts };
}
