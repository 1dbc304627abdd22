// The game table and the analysis board, set up as `serve` does, over the browser's storage.
import { AnalysisService } from "../../../analysis/service.ts";
import { freshSeed } from "../../../base/random.ts";
import type { Reporter } from "../../../base/reporter.ts";
import { LexiconChooser } from "../../../game/lexicon_choice.ts";
import type { Overrides } from "../../../game/setting.ts";
import { userDataFolder } from "../../../host/environment.ts";
import type { Engine } from "../../../movegen/engine.ts";
import type { OpenEngines } from "../../../movegen/open_engines.ts";
import { QUICK_REVIEW } from "../../../session/advice.ts";
import { FolderStore } from "../../../session/folder_store.ts";
import { Planner, SOMEONE, USUAL_BOT } from "../../../session/planner.ts";
import { readSettings } from "../../../session/stored_settings.ts";
import { Table, type TableSetup } from "../../../session/table.ts";
import { Desk } from "../../../study/desk.ts";
import { studyShelf } from "../../../study/study_shelf.ts";
import { Conversation as BoardConversation } from "../../board/conversation.ts";
import type { Venue } from "../../play/client.ts";
import { Conversation as TableConversation } from "../../play/conversation.ts";
import type { Opening } from "../messages.ts";
import { ThriftyEngines } from "./thrifty_engines.ts";

/** The first that `tilepipe site --lexicon` named, if any. */
declare const SITE_LEXICON: string | undefined;

/** The page has the processor to itself for so long, to draw its first board. */
const DRAWING_MILLISECONDS = 1500;

export interface Room {
  hear(line: string): Promise<void>;
  /** Until all is saved. */
  close(): Promise<void>;
}

interface Ground extends Opening {
  readonly overrides: Overrides;
  readonly engines: OpenEngines;
  readonly service: AnalysisService;
  readonly reporter: Reporter;
  send(line: string): void;
}

export function openRoom(
  opening: Opening,
  send: (line: string) => void,
  warn: (warning: string) => void,
): Room | Promise<Room> {
  const reporter = { warn, progress(): void {} };
  // The table needs no thread to show its board.
  const startsLate = opening.page === "play";
  const ground = {
    ...opening,
    overrides: { defaultLexicon: SITE_LEXICON },
    engines: new ThriftyEngines({ reporter, switchedOff: opening.usesWordMap ? [] : ["word-map"] }),
    // One spare thread keeps a quick request from waiting behind a solver.
    service: new AnalysisService({ threads: opening.threads, spare: 1, startsLate }),
    reporter,
    send,
  };
  return opening.page === "play" ? openTable(ground) : openDesk(ground);
}

function openDesk({ overrides, engines, service, send }: Ground): Room {
  const desk = new Desk({
    shelf: studyShelf(),
    service,
    overrides,
    openEngine: (rules, lexicon) =>
      engines.open(rules, lexicon, 0).finally(() => engines.forgetFailures()),
    review: QUICK_REVIEW,
  });
  const conversation = new BoardConversation(desk, new Set(), send);
  return { hear: (line) => conversation.hear(line), close: () => desk[Symbol.asyncDispose]() };
}

async function openTable(ground: Ground): Promise<Room> {
  const { overrides, engines, service, threads, reporter, seed = freshSeed(), send } = ground;
  const readied = new WeakMap<Engine, Promise<unknown>>();
  const planner = new Planner({
    store: new FolderStore(userDataFolder()),
    overrides,
    entrants: [],
    given: [],
    threads,
    reporter,
    async openEngine(rules, lexicon, searches): Promise<Engine> {
      const engine = await engines.open(rules, lexicon, searches)
        .finally(() => engines.forgetFailures());
      // A bot would otherwise build a second word map beside the one under way.
      await readied.get(engine);
      return engine;
    },
  });
  const table = await lastTable(planner, seed).catch(({ message }: Error) => {
    reporter.warn(`Your last game stays under Games, but cannot go on now: ${message}`);
  }) ?? new Table({ planner, seed, ...await newGame(planner) });
  const readyEngine = (): void => {
    const { engine } = table.session;
    if (readied.has(engine)) return;
    // Whoever needs the analysis is told if it cannot be had.
    readied.set(engine, service.consult(engine, (analyst) => analyst.prepare()).catch(() => {}));
  };
  const venue: Venue = {
    table,
    service,
    chooser: new LexiconChooser(overrides),
    engineOf: ({ game, choice }) => engines.open(game.rules, choice.lexicon, 0),
    linkOf: () => "",
  };
  const conversation = new TableConversation(venue, new Set(), {}, send);
  // With no other thread, the word map would hold up the game, so it waits until it is needed.
  if ((globalThis as { crossOriginIsolated?: boolean }).crossOriginIsolated) {
    setTimeout(() => {
      table.listen(readyEngine);
      readyEngine();
    }, DRAWING_MILLISECONDS);
  }
  return { hear: (line) => conversation.hear(line), close: () => table[Symbol.asyncDispose]() };
}

/** Nothing if no game is saved, or the last one is another program's. */
async function lastTable(planner: Planner, seed: number): Promise<Table | undefined> {
  const [last] = await planner.store.list();
  const saved = last && await planner.savedList.open(last.file);
  if (!saved || !readSettings(saved.header.description)) return undefined;
  const plan = await planner.ofSaved(saved, await new LexiconChooser({}).forGame(saved));
  return new Table({ planner, seed, plan, resumedFrom: last.file });
}

async function newGame(planner: Planner): Promise<Pick<TableSetup, "plan">> {
  return { plan: await planner.ofEntrants([SOMEONE, USUAL_BOT], {}) };
}
