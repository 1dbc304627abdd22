// What there is to choose from for a new game. A page can choose nothing else.
import { InputError, quote } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import type { Overrides } from "../game/setting.ts";
import { IN_BROWSER } from "../host/environment.ts";
import { DEFAULT_LEXICON, installedLexica, lexiconNameOf } from "../lexicon/locate.ts";
import { LEVELS } from "../players/levels/levels.ts";
import { HUMAN } from "../players/loading.ts";
import type { Seat } from "../rules/ending.ts";
import { type Layout, STANDARD_LAYOUT, SUPER_LAYOUT } from "../rules/layout.ts";
import type { GameChoice, GameMenu } from "./choice_schema.ts";
import type { Plan } from "./plan.ts";
import { type Entrant, YOU } from "./seats.ts";

type Offers = Omit<GameMenu, "choice">;

const OTHER_BOTS = new Map([["hasty", "Knows every word, and plays at once"]]);

/** The levels, any other bots among the entrants, and a second person. */
export function opponentsOf(entrants: readonly Entrant[]): GameMenu["opponents"] {
  const others = [...new Set(entrants.map(({ spec }) => spec))]
    .filter((spec) => spec !== HUMAN && !LEVELS.some((level) => level.spec === spec));
  const elsewhere = IN_BROWSER ? "" : ", or on a device of their own";
  return [
    ...LEVELS,
    ...others.map((spec) => (
      { spec, name: spec, description: OTHER_BOTS.get(spec) ?? "As given by --player" }
    )),
    { spec: HUMAN, name: "a person", description: `On this screen${elsewhere}` },
  ];
}

export function usualLexicon({ lexicon, defaultLexicon }: Overrides): LexiconChoice {
  if (lexicon !== undefined) return { lexicon, source: "flag" };
  if (defaultLexicon !== undefined) return { lexicon: defaultLexicon, source: "default" };
  return { lexicon: DEFAULT_LEXICON, source: "free" };
}

export function lexicaOf({ lexicon, defaultLexicon }: Overrides): string[] {
  const installed = [...installedLexica().map(({ name }) => name).sort(), DEFAULT_LEXICON];
  const given = [lexicon, defaultLexicon].flatMap((path) => path ? lexiconNameOf(path) : []);
  const names = [...installed, ...given];
  // A name reaches its file in any case.
  return names.filter((name, at) =>
    names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at
  );
}

export function boardsOf({ layout }: Overrides): Layout[] {
  return [...new Set([STANDARD_LAYOUT, SUPER_LAYOUT, layout ?? STANDARD_LAYOUT])];
}

function offered({ opponents, lexica, boards }: Offers): Record<string, string[]> {
  return {
    opponent: opponents.map(({ spec }) => spec),
    lexicon: lexica,
    board: boards.map(({ name }) => name),
  };
}

export function isOffered(offers: Offers, field: string, value: unknown): boolean {
  return offered(offers)[field]?.includes(value as string) ?? true;
}

export function checkOffered(offers: Offers, choice: GameChoice): void {
  for (const field of ["opponent", "lexicon", "board"] as const) {
    const [value, known] = [choice[field], offered(offers)[field]];
    if (known.includes(value)) continue;
    throw new InputError(`Unknown ${field} ${quote(value)}${suggestion(value, known)}`);
  }
}

/** What this person would choose to get such a game. */
export function choiceOfPlan(plan: Plan, person: Seat): GameChoice {
  const { sitters, engine, rule, time, first, passLimit = 0 } = plan;
  const [own, other] = sitters[0].person === person ? sitters : sitters.toReversed();
  return {
    opponent: other.spec,
    names: [own.bot || own.name === YOU ? "" : own.name, other.bot ? "" : other.name],
    lexicon: engine.lexicon.name,
    board: engine.rules.layout.name,
    challenge: rule,
    minutes: time?.minutes ?? 0,
    increment: time?.increment ?? 0,
    first: first === undefined ? "draw" : sitters[first] === own ? "you" : "opponent",
    passes: passLimit,
  };
}
