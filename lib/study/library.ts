// The studies that can be opened: those on the shelf, and those of the files that were last read.
import { InputError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { checked } from "../base/schema.ts";
import { plainLine } from "../base/text.ts";
import type { Overrides } from "../game/setting.ts";
import { contentKey } from "../host/cache.ts";
import type { Shelf } from "../host/shelf.ts";
import { courseOf } from "./course.ts";
import {
  type Kept,
  keptOf,
  KeptSchema,
  type ListedStudy,
  listingOf,
  MOST_STUDY_LENGTH,
} from "./kept.ts";
import { MAIN_LINE, type Study } from "./study.ts";

export const MOST_OFFERED = 2000;
export const MOST_KEPT = 500;

export interface Found {
  readonly source: string;
  readonly study: Study;
}

export function checkSize(study: Study): void {
  if (JSON.stringify(study).length <= MOST_STUDY_LENGTH) return;
  throw new InputError(
    `A game with its notes and variations has at most ${MOST_STUDY_LENGTH} characters`,
  );
}

export class Library {
  readonly #shelf: Shelf;
  readonly #overrides: Overrides;
  /** Those that the shelf refused. They can still be studied, and the page says that it cannot save. */
  readonly #unsaved = new Map<string, Kept>();
  #offered = new Map<string, { kept: Kept; listing: ListedStudy }>();
  /** Of those on the shelf, so that a long list is read and replayed only once. */
  readonly #listings = new Map<string, ListedStudy>();
  /** What could not be read of the files behind `offered`. */
  leftOut: readonly string[] = [];

  constructor(shelf: Shelf, overrides: Overrides) {
    this.#shelf = shelf;
    this.#overrides = overrides;
  }

  /**
   * Gives their ids, which follow from their contents, so that a file that is opened again finds
   * the work done on it. Several take the place of the last list, and are shelved only when opened.
   */
  async offer(found: readonly Found[], leftOut: readonly string[] = []): Promise<string[]> {
    const all = await Promise.all(found.map(async ({ source, study }) => {
      checkSize(study);
      return keptOf(await contentKey(JSON.stringify(study)), plainLine(source), study);
    }));
    if (all.length === 1 && leftOut.length === 0) {
      if (!await this.#read(all[0].id)) await this.#shelve(all[0]);
    } else {
      this.#offered = new Map(all.map((kept) => [kept.id, { kept, listing: this.#listing(kept) }]));
      this.leftOut = leftOut.map(plainLine);
    }
    return all.map(({ id }) => id);
  }

  /** For a study that no file holds. */
  async add({ source, study }: Found): Promise<string> {
    const kept = { ...keptOf(await contentKey(crypto.randomUUID()), source, study), version: 1 };
    await this.#shelve(kept);
    return kept.id;
  }

  async take(id: string): Promise<Kept> {
    const stored = await this.#read(id);
    if (stored) return stored;
    const offered = this.#offered.get(id)?.kept;
    if (!offered) throw new InputError("That game is not kept here; open its file again");
    await this.#shelve(offered);
    return offered;
  }

  async save(kept: Kept): Promise<void> {
    await this.#shelf.write(kept.id, JSON.stringify(kept));
    this.#unsaved.delete(kept.id);
    this.#listings.delete(kept.id);
  }

  async forget(id: string): Promise<void> {
    this.#unsaved.delete(id);
    this.#listings.delete(id);
    await this.#shelf.remove(id);
  }

  /** `recent` has the last used first. A damaged one is left out, and whoever opens it is told. */
  async lists(): Promise<{ offered: ListedStudy[]; recent: ListedStudy[] }> {
    const recent: ListedStudy[] = [];
    for (const id of await this.#shelf.names()) {
      const listing = this.#listings.get(id) ??
        await this.#read(id).then((kept) => kept && this.#listing(kept), () => undefined);
      if (!listing) continue;
      this.#listings.set(id, listing);
      recent.push(listing);
    }
    return {
      offered: [...this.#offered].map(([id, { listing }]) => (
        { ...this.#listings.get(id) ?? listing, source: listing.source, usedAt: undefined }
      )),
      recent: recent.sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0)),
    };
  }

  async #shelve(kept: Kept): Promise<void> {
    if ((await this.#shelf.names()).length >= MOST_KEPT) {
      const spare = (await this.lists()).recent.findLast(({ hasWork }) => !hasWork);
      if (!spare) {
        throw new InputError(`${MOST_KEPT} games with your work are kept; forget one to make room`);
      }
      await this.forget(spare.id);
    }
    if (this.#unsaved.size >= MOST_KEPT) this.#unsaved.delete(this.#unsaved.keys().next().value!);
    this.#unsaved.set(kept.id, kept);
    await this.save({ ...kept, usedAt: Date.now() }).catch(() => {});
  }

  async #read(id: string): Promise<Kept | undefined> {
    const text = await this.#shelf.read(id);
    if (text === undefined) return this.#unsaved.get(id);
    try {
      return checked(KeptSchema, parseJson(text), "It");
    } catch (error) {
      throw new InputError(`The kept game ${id}.json is damaged: ${(error as Error).message}`);
    }
  }

  #listing(kept: Kept): ListedStudy {
    const { study } = kept;
    try {
      return listingOf(
        kept,
        courseOf(study, study.lines[MAIN_LINE], this.#overrides).transcript.scores,
      );
    } catch (error) {
      // It was kept under other flags, such as a tile set from a file.
      if (error instanceof InputError) return listingOf(kept, [0, 0]);
      throw error;
    }
  }
}
