// From what people choose, or what a saved game says, to a game that is ready to start.
import { InputError, quote, UsageError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import type { Reporter } from "../base/reporter.ts";
import { parsedBy } from "../base/schema.ts";
import type { ChallengeRule } from "../game/challenge_rules.ts";
import type { TimeControl } from "../game/clock.ts";
import { type LexiconChoice, LexiconChooser } from "../game/lexicon_choice.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import type { Engine } from "../movegen/engine.ts";
import { HUMAN, isModule, type PreparedPlayer } from "../players/loading.ts";
import { parsePlayerSpec, preparePlayer } from "../players/registry.ts";
import type { Seat } from "../rules/ending.ts";
import type { Rules } from "../rules/rules.ts";
import { type GameChoice, GameChoiceSchema, type GameMenu } from "./choice_schema.ts";
import type { GameStore } from "./game_store.ts";
import {
  boardsOf,
  checkOffered,
  choiceOfPlan,
  isOffered,
  lexicaOf,
  opponentsOf,
  usualLexicon,
} from "./menu.ts";
import type { Plan } from "./plan.ts";
import { SavedList } from "./saved_list.ts";
import { type Entrant, entrantOf, inSavedOrder, namesOf, type Sitter } from "./seats.ts";
import { readSettings } from "./stored_settings.ts";

export const USUAL_BOT: Entrant = { name: "hasty", spec: "hasty" };
export const SOMEONE: Entrant = { name: "", spec: HUMAN };

export interface PlannerSetup {
  readonly store: GameStore;
  /** What the command line says of the rules. Only it may name a file. */
  readonly overrides: Overrides;
  /** Whom it seats. Only it may name a program. */
  readonly entrants: readonly Entrant[];
  /** The parts of a choice that it settles, which beat those remembered. */
  readonly given: readonly (keyof GameChoice)[];
  readonly threads: number;
  readonly reporter: Reporter;
  openEngine(rules: Rules, lexicon: string, searches: number): Promise<Engine>;
}

export interface Terms {
  readonly rule?: ChallengeRule;
  readonly time?: TimeControl;
  /** 0 for the language's own rule. */
  readonly passLimit?: number;
  readonly first?: Seat;
}

export class Planner {
  readonly store: GameStore;
  readonly savedList: SavedList;
  readonly overrides: Overrides;
  readonly #setup: PlannerSetup;
  /** A bot may take memory that never comes back, so each is prepared once. */
  readonly #bots = new WeakMap<Engine, Map<string, PreparedPlayer>>();
  #lastChoice?: GameChoice;

  constructor(setup: PlannerSetup) {
    this.store = setup.store;
    this.savedList = new SavedList(setup.store, setup.overrides);
    this.overrides = setup.overrides;
    this.#setup = setup;
  }

  /** For this person, while a game of this plan is on the table. */
  async menu(plan: Plan, person: Seat): Promise<GameMenu> {
    const { overrides, entrants, given } = this.#setup;
    const offers = {
      opponents: opponentsOf([...entrants, ...plan.sitters, USUAL_BOT]),
      lexica: lexicaOf(overrides),
      boards: boardsOf(overrides).map(({ name, size }) => ({ name, size })),
    };
    const present = choiceOfPlan(plan, person);
    const kept = this.#lastChoice ? [] : [...given];
    if (!this.#lastChoice && overrides.defaultLexicon !== undefined) kept.push("lexicon");
    if (plan.sitters.every(({ bot }) => !bot)) kept.push("opponent", "names");
    const recalled = Object.entries(this.#lastChoice ?? await this.#recall())
      .filter(([field, value]) =>
        !kept.includes(field as keyof GameChoice) && isOffered(offers, field, value)
      );
    return { ...offers, choice: { ...present, ...Object.fromEntries(recalled) } };
  }

  async remember(choice: GameChoice): Promise<void> {
    this.#lastChoice = choice;
    await this.store.writeChoice(JSON.stringify(choice)).catch(() => {});
  }

  /** As the command line has it. */
  ofEntrants(entrants: readonly Entrant[], terms: Terms): Promise<Plan> {
    const { overrides } = this;
    return this.#plan(entrants, rulesOf({}, overrides), usualLexicon(overrides), terms);
  }

  /** The chooser stays the same person. */
  async ofChoice(choice: GameChoice, menu: GameMenu, person: Seat): Promise<Plan> {
    checkOffered(menu, choice);
    const { overrides } = this;
    const usual = usualLexicon(overrides);
    const isUsual = lexiconNameOf(usual.lexicon) === choice.lexicon;
    const lexicon: LexiconChoice = isUsual && usual.source !== "free"
      ? usual
      : { lexicon: this.#pathOf(choice.lexicon), source: "flag" };
    const rules = rulesOf({}, {
      ...overrides,
      lexicon: lexicon.lexicon,
      tiles: isUsual ? overrides.tiles : undefined,
      layout: boardsOf(overrides).find(({ name }) => name === choice.board),
    });
    const { names: [own, other], opponent, minutes, increment } = choice;
    const entrants = [
      { ...SOMEONE, name: own },
      opponent === HUMAN ? { ...SOMEONE, name: other } : entrantOf(parsePlayerSpec(opponent)),
    ];
    return await this.#plan(entrants, rules, lexicon, {
      rule: choice.challenge,
      time: { minutes, increment },
      passLimit: choice.passes,
      first: ({ you: 0, opponent: 1, draw: undefined } as const)[choice.first],
    }, person);
  }

  /** With `entrants` and `terms` in place of those that the game was saved with. */
  async ofSaved(
    saved: Transcript,
    lexicon: LexiconChoice,
    entrants?: readonly Entrant[],
    terms: Terms = {},
  ): Promise<Plan> {
    const stored = readSettings(saved.header.description);
    const before = saved.header.players.map(({ name }, seat) => (
      { name, spec: stored?.players[seat] ?? "" }
    ));
    const seated = entrants || !stored
      ? inSavedOrder(entrants ?? [SOMEONE, USUAL_BOT], before)
      : stored.players.map((spec) => this.#allowed(spec));
    const named = seated.map((entrant, seat) =>
      entrant.spec === HUMAN ? { ...entrant, name: before[seat].name } : entrant
    );
    const endScoring = stored?.endScoring ?? this.overrides.endScoring ?? saved.rules.endScoring;
    const { minutes = 0, increment = 0 } = terms.time ?? stored?.clock ?? {};
    const plan = await this.#plan(named, { ...saved.rules, endScoring }, lexicon, {
      rule: terms.rule ?? stored?.challenge,
      time: { minutes, increment },
      passLimit: terms.passLimit ?? stored?.passLimit,
    });
    return { ...plan, saved };
  }

  /** One of the saved games. The people of the `present` game keep their places in it. */
  async ofFile(file: string, present: Plan, asker: Seat): Promise<{ plan: Plan; isOurs: boolean }> {
    const saved = await this.savedList.open(file);
    const { lexicon, source } = await new LexiconChooser({}).forGame(saved);
    const plan = await this.ofSaved(saved, { lexicon: this.#pathOf(lexicon), source });
    const byPerson = present.sitters.toSorted((a, b) => a.person - b.person);
    const people = byPerson.map(({ name }, person) => ({
      name,
      spec: person === asker ? HUMAN : "",
    }));
    const isSwapped = inSavedOrder(plan.sitters, people)[0] !== plan.sitters[0];
    const [first, second] = plan.sitters;
    return {
      plan: isSwapped
        ? { ...plan, sitters: [{ ...first, person: 1 }, { ...second, person: 0 }] }
        : plan,
      isOurs: readSettings(saved.header.description) !== undefined,
    };
  }

  /** It only fills in a form, so no game waits on it: without it, the form shows the present game. */
  #recall(): Promise<Partial<GameChoice>> {
    return this.store.readChoice()
      .then((json) => parsedBy(GameChoiceSchema, parseJson(json), "The last choice"))
      .catch(() => ({}));
  }

  #pathOf(name: string): string {
    const { lexicon, defaultLexicon } = this.overrides;
    return [lexicon, defaultLexicon].find((path) => path && lexiconNameOf(path) === name) ?? name;
  }

  #allowed(written: string): Entrant {
    const spec = parsePlayerSpec(written);
    const runsCode = spec.type === "exec" || isModule(spec.type);
    if (!runsCode || this.#setup.entrants.some(({ spec }) => spec === written)) {
      return entrantOf(spec);
    }
    throw new UsageError(
      `A file may not start a program; to allow ${quote(written)}, give both players with --player`,
    );
  }

  /** The first entrant is the person `firstPerson`. */
  async #plan(
    entrants: readonly Entrant[],
    usualRules: Rules,
    lexicon: LexiconChoice,
    { rule = "void", time, passLimit: passes, first }: Terms,
    firstPerson: Seat = 0,
  ): Promise<Plan> {
    if (passes === 1) throw new InputError("At least 2 passes end a game");
    const passLimit = passes || undefined;
    const rules = passLimit ? { ...usualRules, passLimit } : usualRules;
    const simulates = entrants.some(({ spec }) => parsePlayerSpec(spec).type === "sim");
    const engine = await this.#setup.openEngine(rules, lexicon.lexicon, simulates ? Infinity : 0);
    const sitters: Sitter[] = [];
    for (const [index, name] of namesOf(entrants).entries()) {
      const { spec } = entrants[index];
      const bot = spec === HUMAN ? undefined : await this.#prepare(engine, spec);
      sitters.push({ name, spec, bot, person: (index ^ firstPerson) as Seat });
    }
    return {
      engine,
      lexicon,
      sitters: [sitters[0], sitters[1]],
      rule,
      time: time?.minutes ? time : undefined,
      passLimit,
      first,
    };
  }

  async #prepare(engine: Engine, spec: string): Promise<PreparedPlayer> {
    const { reporter, threads } = this.#setup;
    const bots = this.#bots.get(engine) ?? new Map<string, PreparedPlayer>();
    this.#bots.set(engine, bots);
    if (!bots.has(spec)) {
      bots.set(spec, await preparePlayer(parsePlayerSpec(spec), { engine, reporter, threads }));
    }
    return bots.get(spec)!;
  }
}
