// A study in use: where the user is, edits that can be undone, and saving after each change.
import { InputError } from "../base/errors.ts";
import { freshSeed, Random } from "../base/random.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import type { Overrides } from "../game/setting.ts";
import { consequencesOf } from "./consequences.ts";
import { edited } from "./edit.ts";
import type { Edit } from "./input_schema.ts";
import type { Kept } from "./kept.ts";
import type { Lexica } from "./lexica.ts";
import { checkSize, type Library } from "./library.ts";
import { Reading, type Spot } from "./reading.ts";
import { type Edited, MAIN_LINE, type Place, type Study } from "./study.ts";

export const MOST_UNDONE = 200;

export interface Surroundings {
  readonly library: Library;
  readonly lexica: Lexica;
  readonly overrides: Overrides;
}

export class OpenStudy {
  #kept: Kept;
  readonly #around: Surroundings;
  #reading?: Reading;
  /** A guess is made again when a lexicon is installed, but not as the game is edited. */
  readonly #choices = new Map<string, Promise<LexiconChoice>>();
  readonly #past: Edited[] = [];
  #future: Edited[] = [];
  #saving = Promise.resolve();
  #isSaveDue = false;
  #isClosed = false;
  /** Why the last change is in memory only. */
  saveFault?: string;
  /** What the last change did to later turns of the game, if it was a correction. */
  consequences: readonly string[] = [];

  constructor(kept: Kept, around: Surroundings) {
    this.#kept = kept;
    this.#around = around;
  }

  get kept(): Kept {
    return this.#kept;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  spot(place: Place = this.#kept.place): Promise<Spot> {
    return this.#spotIn(this.#kept.study, place);
  }

  /** The same, and the place is remembered. */
  async visit(place?: Place): Promise<Spot> {
    const spot = await this.spot(place);
    this.keep({ place: spot.place, usedAt: Date.now() });
    return spot;
  }

  /** `version` is the one that the user was looking at. */
  async edit(place: Place, version: number, edit: Edit): Promise<Spot> {
    if (edit.kind === "lexicon") this.#around.lexica.check(edit.name);
    const before = await this.spot(place);
    const after = edited(before, edit, new Random(freshSeed()));
    if (after.study === before.study) return await this.visit(after.place);
    checkSize(after.study);
    return await this.#change(after, version, ({ reading }) => {
      if (edit.kind === "enter" && before.place.line === MAIN_LINE) {
        const { course, place: { at }, isWord } = before;
        this.consequences = consequencesOf(course, reading.course(MAIN_LINE), at, isWord);
      }
      this.#past.push({ study: before.study, place: before.place });
      if (this.#past.length > MOST_UNDONE) this.#past.shift();
      this.#future = [];
    });
  }

  undo(): Promise<Spot> {
    return this.#travel(this.#past, this.#future);
  }

  redo(): Promise<Spot> {
    return this.#travel(this.#future, this.#past);
  }

  /** Changes that come during a write share the next one. */
  keep(change: Partial<Kept>): Promise<void> {
    this.#kept = { ...this.#kept, ...change };
    if (this.#isSaveDue) return this.#saving;
    this.#isSaveDue = true;
    return this.#saving = this.#saving.then(async () => {
      this.#isSaveDue = false;
      if (this.#isClosed) return;
      this.saveFault = await this.#around.library.save(this.#kept)
        .then(() => undefined, ({ message }) => message);
    });
  }

  /** Nothing is written after it. */
  close(): Promise<void> {
    return this.#saving = this.#saving.then(() => void (this.#isClosed = true));
  }

  async #travel(from: Edited[], to: Edited[]): Promise<Spot> {
    const { study, place, version } = this.#kept;
    if (from.length === 0) return await this.spot();
    return await this.#change(from.at(-1)!, version, () => {
      from.pop();
      to.push({ study, place });
    });
  }

  /** A study that cannot be shown is never kept. */
  async #change(
    { study, place }: Edited,
    version: number,
    record: (spot: Spot) => void,
  ): Promise<Spot> {
    const spot = await this.#spotIn(study, place);
    if (version !== this.#kept.version) {
      throw new InputError("The game was changed in another window; look again, then repeat this");
    }
    this.consequences = [];
    record(spot);
    await this.keep({ study, place: spot.place, version: version + 1, usedAt: Date.now() });
    return spot;
  }

  async #spotIn(study: Study, place: Place): Promise<Spot> {
    const { lexica, overrides } = this.#around;
    const key = `${study.lexicon ?? ""} ${lexica.names()}`;
    if (!this.#choices.has(key)) this.#choices.set(key, lexica.choose(study));
    const choice = await this.#choices.get(key)!;
    if (this.#reading?.study !== study || this.#reading.choice !== choice) {
      this.#reading = new Reading(study, choice, overrides);
    }
    const reading = this.#reading;
    return reading.at(place, await lexica.open(reading.course(MAIN_LINE).transcript.rules, choice));
  }
}
