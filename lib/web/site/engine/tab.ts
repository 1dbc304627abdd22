// Takes the server's place for the page that started this worker.
import { plainLine } from "../../../base/text.ts";
import { openStorage } from "../../../host/browser/storage.ts";
import type { Chores, Opening, Order, Report } from "../messages.ts";
import { exportGames, gameCounts, importGames } from "./archive.ts";
import { addLexica, listLexica, removeLexicon } from "./lexica.ts";
import { openRoom, type Room } from "./rooms.ts";

const CHORES: Chores = {
  holdings: () => Promise.resolve({ lexica: listLexica(), ...gameCounts() }),
  addLexica,
  removeLexicon,
  exportGames,
  importGames,
};

const port = self as unknown as MessagePort;
const tell = (report: Report): void => port.postMessage(report);
const warn = (warning: string): void => tell({ warning: plainLine(warning) });
let room: Room | undefined;

async function open(opening: Opening): Promise<void> {
  await openStorage((fault) =>
    warn(`${fault}, so nothing new is saved. You can go on, and save a game as GCG from Analyse.`)
  );
  if (opening.page !== "settings") room = await openRoom(opening, (line) => tell({ line }), warn);
  tell({ state: "open" });
}

async function obey(order: Order): Promise<void> {
  if ("open" in order) await open(order.open);
  else if ("line" in order) await room?.hear(order.line);
  else if ("close" in order) {
    await room?.close();
    tell({ state: "closed" });
  } else {
    const { id, chore, parameters } = order;
    await Reflect.apply(CHORES[chore], undefined, parameters).then(
      (result: unknown) => tell({ id, result }),
      ({ message }: Error) => tell({ id, fault: plainLine(message) }),
    );
  }
}

port.onmessage = ({ data }: MessageEvent<Order>): void =>
  void obey(data).catch(({ message }: Error) => tell({ failure: plainLine(message) }));

tell({ state: "listening" });
