// Which of an archive's names belong to the person that the user asked for.
import { InputError, quote } from "../base/errors.ts";
import { Fit, fitOf, isShortFor, keyOf, wordsOf } from "./name_spelling.ts";
import type { PlayerRecord } from "./transcript.ts";

/** Past this many, a name is kept only if it is like one that was asked for. */
const MAX_NAMES = 20_000;

/** Of each name's nicknames and opponents. */
const MAX_LINKS = 200;
const MAX_LISTED = 12;

/** Programs give these to anyone, so they link nobody. */
const PLACEHOLDER = /^(p|player|newplayer|noname|me|you|opp|opponent)?\d*$/;

interface Entry {
  readonly name: string;
  readonly nicks: Set<string>;
  readonly opponents: Set<string>;
  games: number;
}

/** The names of one person, as far as the archive shows. */
type Person = Entry[];

export interface FoundPlayer {
  /** Exactly as the games' `players[].name` have them. The first is the one to show. */
  readonly names: string[];
  /** Names that are alike, but were taken for other people's. */
  readonly passedOver: string[];
  /** Whether it took a part of a name, or a slip in one, for the name. */
  readonly isGuess: boolean;
}

/** Show it every game's players, then ask. Who is meant can depend on the last game. */
export class PlayerSearch {
  readonly #typed: readonly string[];
  readonly #entries = new Map<string, Entry>();

  /** Several typed names all stand for one person. */
  constructor(typed: readonly string[]) {
    this.#typed = typed;
  }

  see(players: readonly PlayerRecord[], games: number = 1): void {
    for (const [seat, { name, nick }] of players.entries()) {
      const entry = this.#entries.get(name) ?? this.#admit(name, nick);
      if (!entry) continue;
      entry.games += games;
      if (nick !== undefined && entry.nicks.size < MAX_LINKS) entry.nicks.add(nick);
      if (entry.opponents.size < MAX_LINKS) entry.opponents.add(players[1 - seat].name);
    }
  }

  /** Whether `find` could take this name, which has been seen. */
  knows(name: string): boolean {
    return this.#entries.has(name);
  }

  /** Refuses, with the candidates, a name that fits nobody or several people. */
  find(): FoundPlayer {
    const people = peopleOf([...this.#entries.values()]);
    const choices = this.#typed.map((typed) => choose(typed, people));
    const taken = [...new Set(choices.flatMap(({ taken }) => taken))];
    if (haveMet(taken, taken)) {
      throw new InputError(`These are not one person, as they played each other: ${listed(taken)}`);
    }
    const alike = new Set(choices.flatMap(({ alike }) => alike));
    const size = ({ name }: Entry): number => name.split(/[\s_]+/).length;
    return {
      names: taken.sort((a, b) => size(b) - size(a) || b.games - a.games).map(({ name }) => name),
      isGuess: choices.some(({ fit }) => fit !== Fit.whole),
      passedOver: [...alike].filter((entry) => !taken.includes(entry)).map(({ name }) => name),
    };
  }

  #admit(name: string, nick: string | undefined): Entry | undefined {
    const entry = {
      name,
      nicks: new Set(nick ? [nick] : []),
      opponents: new Set<string>(),
      games: 0,
    };
    const isAlike = (typed: string): boolean => fitOf(typed, name, entry.nicks) !== Fit.none;
    const { size } = this.#entries;
    if (size >= 2 * MAX_NAMES || (size >= MAX_NAMES && !this.#typed.some(isAlike))) {
      return undefined;
    }
    this.#entries.set(name, entry);
    return entry;
  }
}

/** One line that tells the user whose games were taken. */
export function describeFound({ names, passedOver, isGuess }: FoundPlayer): string {
  const took = `${isGuess ? "No name is quite that, so took" : "Took"} the games of ${
    shortList(names.map(quote))
  }`;
  if (passedOver.length === 0) return took;
  return `${took}, but not of ${shortList(passedOver.map(quote))}`;
}

function shortList(items: readonly string[]): string {
  const more = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function listed(entries: readonly Entry[]): string {
  return shortList(
    entries.toSorted((a, b) => b.games - a.games).map(({ name, games }) =>
      `${quote(name)} (${games} ${games === 1 ? "game" : "games"})`
    ),
  );
}

function haveMet(first: Person, second: Person): boolean {
  return first.some((a) =>
    second.some((b) => a !== b && (a.opponents.has(b.name) || b.opponents.has(a.name)))
  );
}

/** Spellings of one name are one person. So is a name that can only be short for that person's. */
function peopleOf(entries: readonly Entry[]): Person[] {
  const byKey = Map.groupBy(entries, ({ name }) => keyOf(name));
  const indexBy = (keysOf: (entry: Entry) => string[]): Map<string, Set<Person>> => {
    const index = new Map<string, Set<Person>>();
    for (const person of byKey.values()) {
      for (const key of person.flatMap(keysOf)) {
        index.set(key, (index.get(key) ?? new Set<Person>()).add(person));
      }
    }
    return index;
  };
  const byNick = indexBy(({ nicks }) => [...nicks].map(keyOf));
  const byWord = indexBy(({ name }) => wordsOf(name));
  const owners = new Map<Person, Person>();
  for (const [key, person] of byKey) {
    if (PLACEHOLDER.test(key)) continue;
    const { name } = person[0];
    const others = (found: Iterable<Person> = []): Person[] =>
      [...found].filter((other) => other !== person);
    const hasInitial = wordsOf(name).some((word) => /^\p{L}$/u.test(word));
    const fuller = others(hasInitial ? byWord.get(wordsOf(name).at(-1)!) : [])
      .filter(([other]) => isShortFor(name, other.name));
    const claimants = [...others(byNick.get(key)), ...fuller];
    if (claimants.length === 0) continue;
    const [owner, rival] = new Set([...claimants, ...others(byWord.get(key))]);
    if (!rival && !haveMet(person, owner)) owners.set(person, owner);
  }
  // One step only, so that two who used each other's names do not swallow each other.
  const ownerOf = (person: Person): Person =>
    owners.has(person) && !owners.has(owners.get(person)!) ? owners.get(person)! : person;
  return [...Map.groupBy(byKey.values(), ownerOf).values()].map((parts) => parts.flat());
}

function choose(
  typed: string,
  people: readonly Person[],
): { taken: Person; alike: Entry[]; fit: number } {
  const fits = people.map((person) => ({
    person,
    fit: Math.min(...person.map(({ name, nicks }) => fitOf(typed, name, nicks))),
  })).filter(({ fit }) => fit !== Fit.none).sort((a, b) => a.fit - b.fit);
  if (fits.length === 0) {
    const known = people.length > 0 ? `; there are ${listed(people.flat())}` : "";
    throw new InputError(`No player fits ${quote(typed)}${known}`);
  }
  const alike = fits.flatMap(({ person }) => person);
  const [{ fit }] = fits;
  const best = fits.filter((other) => other.fit === fit).map(({ person }) => person);
  if (best.length === 1 && !haveMet(best[0], best[0])) return { taken: best[0], alike, fit };
  // A name given letter for letter must be able to pick out its own games.
  const literal = alike.find(({ name }) => name === typed);
  const owner = literal && best.find((person) => person.includes(literal));
  if (owner) return { taken: haveMet(owner, owner) ? [literal] : owner, alike, fit };
  const candidates = fits.filter((other) => other.fit <= Math.max(fit, Fit.part))
    .flatMap(({ person }) => person)
    .filter(({ name, nicks }) => fitOf(typed, name, nicks) !== Fit.none);
  throw new InputError(
    `${quote(typed)} fits several players; give one of these exactly: ${listed(candidates)}`,
  );
}
