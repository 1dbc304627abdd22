// A flag is defined once; parsing, help and completions all derive from the definition.
import { anyText, oneOf, type Parser, wholeNumber } from "../base/options.ts";
import { environmentVariable } from "../host/environment.ts";
import { VARIANTS } from "../rules/rules.ts";

export interface Flag<T> {
  readonly help: string;
  /** Names the value in help. A switch has none. */
  readonly placeholder?: string;
  readonly parse?: Parser<unknown>;
  readonly repeats?: boolean;
  readonly fallback: T;
}

/** Keys are camel case: `logDir` is `--log-dir`, and `noShadow` is `--no-shadow`. */
export type FlagTable = Record<string, Flag<unknown>>;

export type FlagValues<Flags extends FlagTable> = { [Key in keyof Flags]: Flags[Key]["fallback"] };

export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function switchFlag(help: string): Flag<boolean> {
  return { help, fallback: false };
}

export function valueFlag<T>(
  placeholder: string,
  help: string,
  parse: Parser<T>,
  fallback: NoInfer<T>,
): Flag<T> {
  return { placeholder, help: `${help} (default: ${fallback})`, parse, fallback };
}

export function optionalFlag<T>(
  placeholder: string,
  help: string,
  parse: Parser<T>,
): Flag<T | undefined> {
  return { placeholder, help, parse, fallback: undefined };
}

export function repeatedFlag<T>(placeholder: string, help: string, parse: Parser<T>): Flag<T[]> {
  return { placeholder, help, parse, repeats: true, fallback: [] };
}

export const FORMAT_FLAG = {
  format: optionalFlag(
    "json|text",
    "JSON lines, or text for people (default: text on a terminal)",
    oneOf("json", "text"),
  ),
};

export const THREADS_FLAG = {
  threads: valueFlag("N", "threads to use", wholeNumber(1, 256), navigator.hardwareConcurrency),
};

export const SEED_FLAG = {
  seed: optionalFlag("N", "makes the run repeatable (default: random)", wholeNumber(0)),
};

export const LEXICON_FLAGS = {
  lexicon: optionalFlag(
    "NAME|PATH",
    "the lexicon, whatever a record says (default: the record's, else your default, else a guess, else the free one)",
    anyText,
  ),
  defaultLexicon: {
    ...optionalFlag(
      "NAME|PATH",
      "the lexicon where none is named (default: $TILEPIPE_DEFAULT_LEXICON)",
      anyText,
    ),
    fallback: environmentVariable("TILEPIPE_DEFAULT_LEXICON"),
  },
};

export const RULES_FLAGS = {
  ...LEXICON_FLAGS,
  tiles: optionalFlag("NAME|PATH", "tile set (default: from the lexicon's name)", anyText),
  board: optionalFlag("NAME|PATH", "board (default: the record's, else standard15)", anyText),
  variant: optionalFlag(
    VARIANTS.join("|"),
    "in wordsmog any anagram of a word is valid (default: the record's, else classic)",
    oneOf(...VARIANTS),
  ),
};

export const ENGINE_FLAGS = {
  ...RULES_FLAGS,
  leaves: optionalFlag("PATH", "leave values (default: the .klv2 beside the lexicon)", anyText),
};

export const END_SCORING_FLAG = {
  endScoring: valueFlag(
    "tournament|split",
    "twice the leftover tiles to who went out, or plus and minus",
    oneOf("tournament", "split"),
    "tournament",
  ),
};
