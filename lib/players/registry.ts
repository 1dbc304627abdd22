// From "TYPE[:key=value,…]" to a player that is prepared, and that loading.ts can seat.
import { at, InputError, quote, UsageError } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import { type Engine, openEngine } from "../movegen/engine.ts";
import { useWordMap } from "../movegen/word_map.ts";
import { ENGLISH, tileSetOfLexicon } from "../rules/tile_sets.ts";
import { HUMAN, LEVEL_TYPES, loadType, MODULE_SPEC, type PreparedPlayer } from "./loading.ts";
import type { Options, PlayerContext, PlayerType } from "./player.ts";

const BOT_TYPES = ["greedy", "hasty", "random", "sim", "neural", "best", "exec", ...LEVEL_TYPES];
const ALIASES = new Map([["hastybot", "hasty"], ["champion", "best"]]);

const someText = (text: string): string => {
  if (text === "") throw new UsageError("Expected a value after the =");
  return text;
};

/** What every bot takes. */
const COMMON_OPTIONS = { name: someText, lexicon: someText };

/** A command may hold commas of its own, so only these are options, and only before it. */
const BEFORE_COMMAND = /^(?:(?:name|lexicon)=[^,]*,)*/i;

export interface PlayerSpec {
  /** As the user wrote it. */
  readonly name: string;
  /** One of ours, or the path or URL of a module. */
  readonly type: string;
  /** What follows the colon. */
  readonly settings: string;
}

export function parsePlayerSpec(name: string): PlayerSpec {
  const [, written, settings = ""] = /^([^:]*)(?::(.*))?$/s.exec(name.trim())!;
  const type = ALIASES.get(written.toLowerCase()) ?? written.toLowerCase();
  if (type === HUMAN || BOT_TYPES.includes(type)) return { name, type, settings };
  const module = MODULE_SPEC.exec(name.trim());
  if (module) return { name, type: module[1], settings: module[2] ?? "" };
  const known = [...BOT_TYPES, "champion", HUMAN];
  throw new UsageError(`Unknown player ${quote(written)}${suggestion(written, known)}`);
}

/** The options, apart from an `exec:` player's command. */
function listedIn({ type, settings }: PlayerSpec): string {
  return type === "exec" ? BEFORE_COMMAND.exec(settings)![0] : settings;
}

/** For a caller that needs it before the player can be prepared. */
export function commonOption(
  spec: PlayerSpec,
  key: keyof typeof COMMON_OPTIONS,
): string | undefined {
  const last = new RegExp(`^(?:.*,)?\\s*${key}\\s*=([^,]*)`, "is");
  return last.exec(listedIn(spec))?.[1].trim() || undefined;
}

/** The `key=value` pairs, each read by its parser. */
export function parseSettings(
  spec: PlayerSpec,
  parsers: PlayerType["options"],
): Record<string, unknown> {
  const { type, settings } = spec;
  const listed = listedIn(spec);
  const options: Record<string, unknown> = {};
  if (type === "exec") options.command = settings.slice(listed.length);
  for (const setting of listed.split(",").filter((text) => text.trim() !== "")) {
    const [, written, value] = /^([^=]*)(?:=(.*))?$/s.exec(setting)!;
    const key = written.trim().toLowerCase();
    if (!Object.hasOwn(parsers, key)) {
      const hint = suggestion(key, Object.keys(parsers));
      throw new UsageError(`Unknown option ${quote(written)} of the player ${type}${hint}`);
    }
    if (value === undefined) throw new UsageError(`Write the option as ${type}:${key}=VALUE`);
    options[key] = at(`${type}:${key}`, () => parsers[key](value.trim()));
  }
  return options;
}

export async function preparePlayer(
  spec: PlayerSpec,
  context: PlayerContext,
): Promise<PreparedPlayer> {
  const type = await loadType(spec.type);
  const { name = spec.name, lexicon, ...options } = parseSettings(spec, {
    ...type.options,
    ...COMMON_OPTIONS,
  }) as Options<typeof COMMON_OPTIONS>;
  const engine = lexicon === undefined ? undefined : await ownEngine(lexicon, context);
  const setup = await type.prepare(options, { ...context, engine: engine ?? context.engine });
  return { name, engine, type: spec.type, setup };
}

/** Under the game's rules, with the leaves that lie beside it. Nothing for the game's own. */
async function ownEngine(
  lexicon: string,
  { engine: { rules, switchedOff, wordMap, lexicon: usual }, reporter }: PlayerContext,
): Promise<Engine | undefined> {
  if (lexicon === usual.path || lexicon.toLowerCase() === usual.name.toLowerCase()) {
    return undefined;
  }
  const [own, games = ENGLISH] = [lexiconNameOf(lexicon), usual.name].map(tileSetOfLexicon);
  if (own && own !== games && own.name !== rules.tiles.name) {
    throw new InputError(
      `${lexiconNameOf(lexicon)} is played with the ${own.name} tiles, and the game with the ` +
        `${rules.tiles.name} ones; name the game's lexicon with --lexicon`,
    );
  }
  const engine = await openEngine(rules, { lexicon, switchedOff, reporter, keepTiles: true });
  if (wordMap[0] !== 0) await useWordMap(engine, reporter);
  return engine;
}
