// Seats a prepared player on this thread. A type's code is loaded only when it is named.
import { UsageError } from "../base/errors.ts";
import type { Engine } from "../movegen/engine.ts";
import { SKILLS } from "./levels/skills.ts";
import type { Player, PlayerType } from "./player.ts";

export const HUMAN = "human";

export const LEVEL_TYPES = Object.keys(SKILLS);

/** The path or URL of a user's module, which may hold colons of its own, and then its options. */
export const MODULE_SPEC = /^(.+?\.m?[jt]s)(?::(.*))?$/is;

/** Plain data, so it can cross to a worker. */
export interface PreparedPlayer {
  /** Its `name=`, or else as the user wrote it. */
  readonly name: string;
  /** With its `lexicon=`, if that is not the game's. */
  readonly engine?: Engine;
  readonly type: string;
  readonly setup: unknown;
}

export function isModule(type: string): boolean {
  return MODULE_SPEC.test(type);
}

export async function loadType(type: string): Promise<PlayerType> {
  if (type === HUMAN) throw new UsageError('A human can play only in "play" and "serve"');
  if (isModule(type)) {
    return (await import(new URL("./toolkit/bot.ts", import.meta.url).href)).moduleType(type);
  }
  if (LEVEL_TYPES.includes(type)) {
    return (await import(new URL("./levels/person.ts", import.meta.url).href)).levelType(type);
  }
  return (await import(new URL(`./${type}.ts`, import.meta.url).href)).default;
}

export async function createPlayer(prepared: PreparedPlayer, engine: Engine): Promise<Player> {
  return await (await loadType(prepared.type)).create(prepared.setup, prepared.engine ?? engine);
}
