// From "TYPE[:key=value,…]" to a player. A type's code is loaded only when it is named.
import { at, quote, UsageError } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import type { Engine } from "../movegen/engine.ts";
import { SKILLS } from "./levels/skills.ts";
import type { Player, PlayerContext, PlayerType } from "./player.ts";

export const HUMAN = "human";

const LEVEL_TYPES = Object.keys(SKILLS);
const BOT_TYPES = ["greedy", "hasty", "random", "sim", "neural", "best", "exec", ...LEVEL_TYPES];
const ALIASES = new Map([["hastybot", "hasty"], ["champion", "best"]]);

export interface PlayerSpec {
  /** As the user wrote it. */
  readonly name: string;
  readonly type: string;
  /** What follows the colon. */
  readonly settings: string;
}

/** Plain data, so it can cross to a worker. */
export interface PreparedPlayer {
  readonly name: string;
  readonly type: string;
  readonly setup: unknown;
}

export function parsePlayerSpec(name: string): PlayerSpec {
  const [, written, settings = ""] = /^([^:]*)(?::(.*))?$/s.exec(name.trim())!;
  const type = ALIASES.get(written.toLowerCase()) ?? written.toLowerCase();
  if (type === HUMAN || BOT_TYPES.includes(type)) return { name, type, settings };
  const known = [...BOT_TYPES, "champion", HUMAN];
  throw new UsageError(`Unknown player ${quote(written)}${suggestion(written, known)}`);
}

/** The `key=value` pairs, each read by its parser. */
export function parseSettings(
  { type, settings }: PlayerSpec,
  parsers: PlayerType["options"],
): Record<string, unknown> {
  if (type === "exec") return { command: settings };
  const options: Record<string, unknown> = {};
  for (const setting of settings.split(",").filter((text) => text.trim() !== "")) {
    const [, written, value] = /^([^=]*)(?:=(.*))?$/s.exec(setting)!;
    const key = written.trim().toLowerCase();
    if (!Object.hasOwn(parsers, key)) {
      const hint = suggestion(key, Object.keys(parsers)) || "; it takes none";
      throw new UsageError(`Unknown option ${quote(written)} of the player ${type}${hint}`);
    }
    if (value === undefined) throw new UsageError(`Write the option as ${type}:${key}=VALUE`);
    options[key] = at(`${type}:${key}`, () => parsers[key](value.trim()));
  }
  return options;
}

async function loadType(type: string): Promise<PlayerType> {
  if (type === HUMAN) throw new UsageError('A human can play only in "play" and "serve"');
  if (LEVEL_TYPES.includes(type)) {
    return (await import(new URL("./levels/person.ts", import.meta.url).href)).levelType(type);
  }
  return (await import(new URL(`./${type}.ts`, import.meta.url).href)).default;
}

export async function preparePlayer(
  spec: PlayerSpec,
  context: PlayerContext,
): Promise<PreparedPlayer> {
  const type = await loadType(spec.type);
  const setup = await type.prepare(parseSettings(spec, type.options), context);
  return { name: spec.name, type: spec.type, setup };
}

export async function createPlayer(prepared: PreparedPlayer, engine: Engine): Promise<Player> {
  return await (await loadType(prepared.type)).create(prepared.setup, engine);
}
