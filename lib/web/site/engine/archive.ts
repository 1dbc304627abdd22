// All the games in one zip, laid out as the command line's data folder: games/*.gcg, studies/*.json.
import { unzipSync, type Zippable, zipSync } from "npm:fflate@0.8.4/browser";
import { InputError } from "../../../base/errors.ts";
import { parseJson } from "../../../base/json.ts";
import { checked } from "../../../base/schema.ts";
import { readGcg } from "../../../formats/gcg/parse.ts";
import { SAVED_AT, writeStored } from "../../../host/browser/storage.ts";
import { contentKey } from "../../../host/cache.ts";
import { userDataFolder } from "../../../host/environment.ts";
import { filesIn, readFile } from "../../../host/files.ts";
import { join } from "../../../host/paths.ts";
import { MOST_SAVED_BYTES } from "../../../session/game_store.ts";
import { type Kept, KeptSchema, MOST_KEPT_BYTES } from "../../../study/kept.ts";
import { MOST_KEPT } from "../../../study/library.ts";
import { studyShelf } from "../../../study/study_shelf.ts";
import type { Outcome } from "../messages.ts";
import { bytesOf, outcomesOf } from "./handed_files.ts";

/** Of a zip, and of what it holds. */
const MAX_ARCHIVE_BYTES = 64 * 2 ** 20;
/** A zip's own times are coarse and in no time zone, and they tell which game was the last. */
const TIMES = "saved_at.json";
const [GAME, STUDY] = [/(^|\/)[^./][^/]*\.gcg$/i, /(^|\/)studies\/\w+\.json$/];

interface Entry {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly savedAt: number;
}

function namesIn(folder: "games" | "studies"): string[] {
  return filesIn(join(userDataFolder(), folder)).map((name) => `${folder}/${name}`);
}

function read(name: string): Promise<Uint8Array> {
  return readFile(join(userDataFolder(), name), Infinity);
}

export function gameCounts(): { games: number; studies: number } {
  return { games: namesIn("games").length, studies: namesIn("studies").length };
}

export async function exportGames(): Promise<Uint8Array<ArrayBuffer>> {
  const files: Zippable = {};
  for (const name of [...namesIn("games"), ...namesIn("studies")]) files[name] = await read(name);
  const times = namesIn("games").map((name) => [name, SAVED_AT.get(join(userDataFolder(), name))]);
  files[TIMES] = new TextEncoder().encode(JSON.stringify(Object.fromEntries(times)));
  return zipSync(files) as Uint8Array<ArrayBuffer>;
}

/** Zips and GCG files. Nothing that is here is replaced, and nothing is added twice. */
export async function importGames(files: readonly File[]): Promise<Outcome[]> {
  const known = new Set(
    await Array.fromAsync(namesIn("games"), async (name) => contentKey(await read(name))),
  );
  const faults: Outcome[] = [];
  const outcomes = await outcomesOf(files, async (file) => {
    const counts = { added: 0, known: 0 };
    const taken = await outcomesOf(await entriesOf(file), async (entry) => {
      const isNew = await (STUDY.test(entry.name) ? addStudy(entry) : addGame(entry, known));
      counts[isNew ? "added" : "known"]++;
      return "";
    });
    faults.push(...taken.filter(({ isFault }) => isFault));
    return `${counts.added} added, ${counts.known} already here`;
  });
  return [...outcomes, ...faults];
}

async function entriesOf(file: File): Promise<Entry[]> {
  const bytes = await bytesOf(file, MAX_ARCHIVE_BYTES);
  const { name, lastModified } = file;
  if (GAME.test(name)) return [{ name, bytes, savedAt: lastModified }];
  const { [TIMES]: timesJson, ...held } = unzip(bytes);
  const times = timesJson ? Object(parseJson(new TextDecoder().decode(timesJson))) : {};
  if (!timesJson && Object.keys(held).length === 0) throw new InputError("It holds no GCG file");
  return Object.entries(held).map(([name, bytes]) => {
    const isTimed = times[name] > 0 && Number.isInteger(times[name]);
    return { name, bytes, savedAt: isTimed ? times[name] : lastModified };
  });
}

function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (name !== TIMES && !GAME.test(name) && !STUDY.test(name)) return false;
    if ((total += originalSize) <= MAX_ARCHIVE_BYTES) return true;
    throw new InputError(`It holds over the limit of ${MAX_ARCHIVE_BYTES} bytes`);
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("Not a whole zip, nor a .gcg file");
  }
}

async function addGame({ bytes, savedAt }: Entry, known: Set<string>): Promise<boolean> {
  if (bytes.length > MOST_SAVED_BYTES) throw new InputError("It is too large for one game");
  const key = await contentKey(bytes);
  if (known.has(key)) return false;
  const { length } = await readGcg(bytes, {});
  if (length !== 1) throw new InputError(`It holds ${length} games; open it from Analyse`);
  // A game that goes on stays in its file, so the name cannot be that of its contents.
  const name = `${await contentKey(crypto.randomUUID())}.gcg`;
  await writeStored(join(userDataFolder(), "games", name), bytes, Math.min(savedAt, Date.now()));
  known.add(key);
  return true;
}

/** One that differs from its namesake here is kept beside it. */
async function addStudy({ bytes }: Entry): Promise<boolean> {
  if (bytes.length > MOST_KEPT_BYTES) throw new InputError("It is too large for one game");
  const kept = checked(KeptSchema, parseJson(new TextDecoder().decode(bytes)), "It");
  const workOf = ({ study, review }: Kept): string => JSON.stringify([study, review?.turns]);
  const shelf = studyShelf();
  for (let { id } = kept;; id = await contentKey(id, workOf(kept))) {
    const namesake = await shelf.read(id);
    if (namesake !== undefined && workOf(JSON.parse(namesake)) === workOf(kept)) return false;
    if (namesake !== undefined) continue;
    if (gameCounts().studies >= MOST_KEPT) throw new InputError(`${MOST_KEPT} games are kept`);
    await shelf.write(id, JSON.stringify({ ...kept, id }));
    return true;
  }
}
