// Which lexicon judges a study, and its engine.
import { InputError } from "../base/errors.ts";
import { type LexiconChoice, LexiconChooser } from "../game/lexicon_choice.ts";
import type { Overrides } from "../game/setting.ts";
import { wordJudge } from "../lexicon/judge.ts";
import { DEFAULT_LEXICON, installedLexica, lexiconNameOf } from "../lexicon/locate.ts";
import type { Engine } from "../movegen/engine.ts";
import { ANY_WORD, type WordJudge } from "../rules/legality.ts";
import type { Rules } from "../rules/rules.ts";
import { courseOf } from "./course.ts";
import { MAIN_LINE, type Study } from "./study.ts";

export type OpenEngine = (rules: Rules, lexicon: string) => Promise<Engine>;

/** A game whose lexicon is missing can still be read and edited, with any letters for a word. */
export interface Judging {
  readonly engine?: Engine;
  readonly fault?: string;
  readonly isWord: WordJudge;
}

export class Lexica {
  readonly #overrides: Overrides;
  readonly #openEngine: OpenEngine;
  #chooser?: { chooser: LexiconChooser; among: string };

  constructor(overrides: Overrides, openEngine: OpenEngine) {
    this.#overrides = overrides;
    this.#openEngine = openEngine;
  }

  /** Those that a page may choose, with the one for a new game first. */
  names(): string[] {
    const { lexicon, defaultLexicon } = this.#overrides;
    const given = [lexicon, defaultLexicon].flatMap((name) => name ? lexiconNameOf(name) : []);
    const installed = installedLexica().map(({ name }) => name).sort();
    return [...new Set([...given, ...installed, DEFAULT_LEXICON])];
  }

  /** Only the command line may give a path. */
  check(name: string | undefined): void {
    if (name === undefined || this.names().includes(name)) return;
    throw new InputError(`Choose a lexicon from ${this.names().join(", ")}`);
  }

  async choose(study: Study): Promise<LexiconChoice> {
    const { lexicon, defaultLexicon } = this.#overrides;
    if (study.lexicon !== undefined) {
      const path = [lexicon, defaultLexicon].find((path) =>
        path && lexiconNameOf(path) === study.lexicon
      );
      return { lexicon: path ?? study.lexicon, source: "flag" };
    }
    const { transcript, steps: [{ turn }] } = courseOf(
      study,
      study.lines[MAIN_LINE],
      this.#overrides,
    );
    // A chooser knows only the lexica that were installed when it first guessed.
    const among = `${this.names()}`;
    if (this.#chooser?.among !== among) {
      this.#chooser = { chooser: new LexiconChooser(this.#overrides), among };
    }
    const { chooser } = this.#chooser;
    return study.start && turn
      ? await chooser.forPosition(turn.position, study.header)
      : await chooser.forGame(transcript);
  }

  async open(rules: Rules, { lexicon }: LexiconChoice): Promise<Judging> {
    try {
      const engine = await this.#openEngine(rules, lexicon);
      return { engine, isWord: wordJudge(engine.lexicon.graph, rules.variant) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { fault: error.message, isWord: ANY_WORD };
    }
  }
}
