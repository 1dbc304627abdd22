// One version of a study with all that follows from it: its lexicon, and each line played through.
import { InputError } from "../base/errors.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import type { Overrides } from "../game/setting.ts";
import type { Engine } from "../movegen/engine.ts";
import { type Course, courseOf } from "./course.ts";
import type { Editing } from "./editing.ts";
import type { Judging } from "./lexica.ts";
import type { Place, Study } from "./study.ts";
import { lineOf, settled } from "./tree.ts";

export class Reading {
  readonly study: Study;
  readonly choice: LexiconChoice;
  readonly #overrides: Overrides;
  readonly #courses = new Map<number, Course>();

  constructor(study: Study, choice: LexiconChoice, overrides: Overrides) {
    this.study = study;
    this.choice = choice;
    this.#overrides = { ...overrides, lexicon: choice.lexicon };
  }

  course(id: number): Course {
    const line = lineOf(this.study, id);
    if (!this.#courses.has(line.id)) {
      this.#courses.set(line.id, courseOf(this.study, line, this.#overrides));
    }
    return this.#courses.get(line.id)!;
  }

  /** At the nearest place that can be shown. */
  at(wanted: Place, judging: Judging): Spot {
    const { study } = this;
    const { line, at } = settled(study, wanted);
    const place = settled(study, { line, at: Math.min(at, this.course(line).steps.length - 1) });
    const course = this.course(place.line);
    return { study, place, course, overrides: this.#overrides, reading: this, ...judging };
  }
}

export interface Spot extends Editing, Judging {
  readonly reading: Reading;
}

export function engineOf({ engine, fault }: Judging): Engine {
  if (!engine) throw new InputError(fault);
  return engine;
}
