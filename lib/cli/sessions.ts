// A game table from the command line, for `play` and `serve` alike.
import { at, InputError, quote, UsageError } from "../base/errors.ts";
import { anyText, oneOf, wholeNumber } from "../base/options.ts";
import { freshSeed } from "../base/random.ts";
import { CHALLENGE_RULES } from "../game/challenge_rules.ts";
import { parseTimeControl } from "../game/clock.ts";
import { userDataFolder } from "../host/environment.ts";
import { isFile } from "../host/files.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import { HUMAN } from "../players/loading.ts";
import { parsePlayerSpec } from "../players/registry.ts";
import { type GameChoice, MOST_PASSES } from "../session/choice_schema.ts";
import { FolderStore } from "../session/folder_store.ts";
import { usualLexicon } from "../session/menu.ts";
import type { Plan } from "../session/plan.ts";
import { Planner, SOMEONE, type Terms, USUAL_BOT } from "../session/planner.ts";
import { type Entrant, entrantOf } from "../session/seats.ts";
import { readSettings } from "../session/stored_settings.ts";
import { Table } from "../session/table.ts";
import { Engines } from "./engines.ts";
import {
  END_SCORING_FLAG,
  ENGINE_FLAGS,
  type FlagValues,
  optionalFlag,
  repeatedFlag,
  SEED_FLAG,
  valueFlag,
} from "./flags.ts";
import { forEachInput } from "./inputs.ts";
import { type JudgedGame, Lexica } from "./lexicon_choice.ts";
import { reporter } from "./messages.ts";
import { checkOutput, isSameFile } from "./output_guard.ts";
import { overridesOf } from "./overrides.ts";

export const SESSION_FLAGS = {
  player: repeatedFlag(
    "TYPE[:key=value,…]",
    "your opponent, from beginner to champion (default: hasty), or twice for both seats",
    parsePlayerSpec,
  ),
  first: valueFlag(
    "1|2|draw",
    "which player moves first; a lone human is 1",
    oneOf("1", "2", "draw"),
    "draw",
  ),
  challenge: optionalFlag(
    CHALLENGE_RULES.join("|"),
    "the challenge rule (default: void)",
    oneOf(...CHALLENGE_RULES),
  ),
  clock: optionalFlag(
    "MINUTES[+SECONDS]",
    "time for each player, and gained with each move; tournament is 25 (default: none)",
    parseTimeControl,
  ),
  passes: optionalFlag(
    "N",
    "a house rule: so many passes in a row end the game",
    wholeNumber(2, MOST_PASSES),
  ),
  save: optionalFlag(
    "FILE",
    "the GCG to keep the game in (default: a new one in your data folder)",
    anyText,
  ),
  resume: optionalFlag("FILE|last", "go on with a saved game", anyText),
  ...ENGINE_FLAGS,
  ...END_SCORING_FLAG,
  ...SEED_FLAG,
};

type SessionFlags = FlagValues<typeof SESSION_FLAGS> & { threads: number };

/** A lone human with a name is the user, and a plain one is a second person. */
function isOwnName({ player }: SessionFlags): boolean {
  return player.length === 1 && player[0].type === HUMAN && player[0].settings !== "";
}

function entrantsOf(flags: SessionFlags): Entrant[] {
  const entrants = flags.player.map(entrantOf);
  if (entrants.length > 2) throw new UsageError("A game has two players");
  if (entrants.length === 2) return entrants;
  return isOwnName(flags) ? [entrants[0], USUAL_BOT] : [SOMEONE, entrants[0] ?? USUAL_BOT];
}

function termsOf({ challenge: rule, clock: time, passes: passLimit, first }: SessionFlags): Terms {
  return { rule, time, passLimit, first: ({ "1": 0, "2": 1, draw: undefined } as const)[first] };
}

/** The parts of a new game that the flags settle. */
function givenBy(flags: SessionFlags): (keyof GameChoice)[] {
  const settled: Record<keyof GameChoice, unknown> = {
    opponent: flags.player.length > 0 && !isOwnName(flags),
    names: flags.player.some(({ type, settings }) => type === HUMAN && settings !== ""),
    lexicon: flags.lexicon,
    board: flags.board,
    challenge: flags.challenge,
    minutes: flags.clock,
    increment: flags.clock,
    first: flags.first !== "draw",
    passes: flags.passes,
  };
  return (Object.keys(settled) as (keyof GameChoice)[]).filter((field) => settled[field]);
}

async function plannerOf(flags: SessionFlags, store: FolderStore): Promise<Planner> {
  const overrides = await overridesOf(flags);
  const [own, others] = [new Engines(flags), new Engines({})];
  // The leaves that --leaves names are for the first game's lexicon alone.
  let first: string | undefined;
  return new Planner({
    store,
    overrides,
    entrants: flags.player.map(entrantOf),
    given: givenBy(flags),
    threads: flags.threads,
    reporter,
    openEngine(rules, lexicon, searches) {
      first ??= lexiconNameOf(lexicon);
      return (lexiconNameOf(lexicon) === first ? own : others).open(rules, lexicon, searches);
    },
  });
}

async function lastSavedGame(store: FolderStore): Promise<string> {
  const [last] = await store.list();
  if (!last) throw new InputError(`No saved game in ${store.folder}`);
  return last.file;
}

async function readOneGame(path: string, flags: SessionFlags): Promise<JudgedGame> {
  const [lexica, games] = [new Lexica(), [] as JudgedGame[]];
  await forEachInput([path], flags, async (input) => {
    games.push((await lexica.game(input, false))!);
  });
  if (games.length === 0) Deno.exit(1);
  if (games.length > 1) {
    throw new InputError(`${path}: Holds ${games.length} games, and only one can be resumed`);
  }
  return games[0];
}

async function resumedPlan(
  planner: Planner,
  path: string,
  flags: SessionFlags,
): Promise<{ plan: Plan; resumedFrom?: string }> {
  const { transcript, choice } = await readOneGame(path, flags);
  const stored = at(path, () => readSettings(transcript.header.description));
  // Another program's file is left as it is.
  if (!stored) checkOutput("--save", flags.save, "gcg", [path]);
  const keepsPlayers = stored && (flags.player.length === 0 || isOwnName(flags));
  const entrants = keepsPlayers ? undefined : entrantsOf(flags);
  const plan = await planner.ofSaved(transcript, choice, entrants, termsOf(flags));
  return { plan, resumedFrom: stored && path };
}

async function newPlan(planner: Planner, flags: SessionFlags): Promise<Plan> {
  const plan = await planner.ofEntrants(entrantsOf(flags), termsOf(flags));
  // A script, or any flag about the game, gets the same game on every machine.
  const isBare = Deno.stdout.isTerminal() && givenBy(flags).length === 0 &&
    [flags.seed, flags.tiles, flags.leaves, flags.variant]
      .every((flag) => flag === undefined);
  if (!isBare) return plan;
  const menu = await planner.menu(plan, 0);
  const chosen = await planner.ofChoice(menu.choice, menu, 0);
  const isSameLexicon = chosen.engine.lexicon.name === plan.engine.lexicon.name;
  return isSameLexicon ? { ...chosen, lexicon: usualLexicon(planner.overrides) } : chosen;
}

/** The caller begins it. */
export async function openTable(flags: SessionFlags): Promise<Table> {
  const { seed = freshSeed(), save: saveAs, resume } = flags;
  const store = new FolderStore(userDataFolder());
  const planner = await plannerOf(flags, store);
  const source = resume === "last" ? await lastSavedGame(store) : resume;
  if (saveAs !== undefined && await isFile(saveAs) && !(source && isSameFile(saveAs, source))) {
    throw new UsageError(
      `${quote(saveAs)} exists; go on with it by --resume, or save under another name`,
    );
  }
  checkOutput("--save", saveAs, "gcg", [], flags);
  const setup = { planner, seed, saveAs };
  if (source === undefined) return new Table({ ...setup, plan: await newPlan(planner, flags) });
  const resumed = await resumedPlan(planner, source, flags);
  return at(source, () => new Table({ ...setup, ...resumed }));
}
