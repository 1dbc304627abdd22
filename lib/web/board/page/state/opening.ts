// Bringing files in: chosen, dropped, pasted, or handed over in the address.
import { useEffect, useState } from "../../../page/preact.ts";
import { MOST_FILE_BYTES, MOST_FILES } from "../../limits.ts";
import type { Request } from "../../message_schema.ts";
import { type Address, studyHash } from "./address.ts";
import type { Connection } from "./connection.ts";

export const GAME_EXTENSIONS = [".gcg", ".cgp", ".json", ".jsonl"];

export interface Opening {
  readonly fault: string;
  /** Counts the lists that were read, so that a list on show is asked for again. */
  readonly lists: number;
  openFiles(files: readonly File[]): void;
  openText(text: string): void;
  dismiss(): void;
}

export function isGameFile({ name }: { name: string }): boolean {
  return name[0] !== "." && GAME_EXTENSIONS.some((end) => name.toLowerCase().endsWith(end));
}

async function filesBelow(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (entry.isFile) {
    if (!isGameFile(entry)) return;
    const file = entry as FileSystemFileEntry;
    return void files.push(await new Promise((resolve, reject) => file.file(resolve, reject)));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  while (files.length <= MOST_FILES) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject)
    );
    if (batch.length === 0) return;
    for (const inner of batch) await filesBelow(inner, files);
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  // The items are gone after the first await.
  const dropped = [...items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const files: File[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await filesBelow(entry, files);
    else if (file) files.push(file);
  }
  return files;
}

/** As bytes, since a GCG declares its own encoding. */
async function encoded(files: readonly File[]): Promise<Request<"open">["files"]> {
  if (files.length === 0) throw new Error(`There is no ${GAME_EXTENSIONS.join(", ")} file there`);
  if (
    files.length > MOST_FILES || files.reduce((sum, { size }) => sum + size, 0) > MOST_FILE_BYTES
  ) {
    throw new Error(
      `The page takes ${MOST_FILES} files and ${MOST_FILE_BYTES / 2 ** 20} MiB at once`,
    );
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return await Promise.all(
    files.toSorted((a, b) => compare(a.name, b.name)).map((file) =>
      new Promise<{ name: string; base64: string }>((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () =>
          resolve({ name: file.name, base64: `${reader.result}`.split(",")[1] ?? "" });
        reader.onerror = () => reject(reader.error);
        reader.readAsDataURL(file);
      })
    ),
  );
}

export function useOpening({ ask, isOnline }: Connection, address: Address): Opening {
  const [fault, setFault] = useState("");
  const [lists, setLists] = useState(0);
  const fail = ({ message }: Error): void => setFault(`Cannot open that. ${message}`);
  const open = async (files: Request<"open">["files"]): Promise<void> => {
    const { study } = await ask("open", { files });
    setFault("");
    setLists((count) => count + 1);
    location.hash = study ? studyHash({ study }) : "#games";
  };
  const openFiles = (files: readonly File[]): void => void encoded(files).then(open).catch(fail);
  const openText = (text: string): void =>
    text.length > MOST_FILE_BYTES
      ? fail(new Error(`The page takes ${MOST_FILE_BYTES / 2 ** 20} MiB at once`))
      : void open([{ name: "Pasted text", text }]).catch(fail);

  useEffect(() => {
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      const data = event.dataTransfer!;
      if (data.types.includes("Files")) droppedFiles(data).then(openFiles, fail);
      else openText(data.getData("text/plain"));
    };
    document.onpaste = (event) => {
      const { files } = event.clipboardData!;
      const text = event.clipboardData!.getData("text/plain");
      const field = (event.target as Element).closest?.("input, textarea");
      // The entry box passes on what cannot be a line of its own.
      const isGame = /^\s*(\{|#\S+.*\n|>)|^\s*(cgp )?(\S+\/){4}/.test(text);
      if (field && !(field.id === "entry" && isGame)) return;
      event.preventDefault();
      if (files.length > 0) openFiles([...files]);
      else openText(text);
    };
  }, [ask]);

  useEffect(() => {
    if (!isOnline) return;
    const resolve = async (): Promise<void> => {
      if (address.screen === "last") {
        const [last] = (await ask("library", {})).recent;
        location.replace(last ? studyHash({ study: last.id }) : "#games");
      } else if (address.screen === "handed") {
        const { source: name, text, place } = address;
        const { study } = await ask("open", { files: [{ name, text }] });
        if (!study) return location.replace("#games");
        // The review's own panel says why, if it cannot start.
        if (address.reviews) await ask("startReview", { study }).catch(() => {});
        location.replace(studyHash({ study, place, tab: address.reviews ? "review" : undefined }));
      }
    };
    resolve().catch((error) => (fail(error), location.replace("#games")));
  }, [ask, address]);

  return { fault, lists, openFiles, openText, dismiss: () => setFault("") };
}
