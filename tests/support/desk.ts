// The analysis board with no page, no socket and no disk: a conversation over a shelf in memory.
import { AnalysisService } from "../../lib/analysis/service.ts";
import { checked } from "../../lib/base/schema.ts";
import { openEngine } from "../../lib/movegen/engine.ts";
import { Desk } from "../../lib/study/desk.ts";
import { Conversation } from "../../lib/web/board/conversation.ts";
import { REPLY_SCHEMAS } from "../../lib/web/board/message_schema.ts";

const BRIEF_REVIEW = { top: 3, iterations: 10, solverSeconds: 0.2, seed: 0, infers: false };
const engines = new Map();

export function memoryShelf(texts = new Map<string, string>()) {
  return {
    texts,
    names: () => Promise.resolve([...texts.keys()]),
    read: (name) => Promise.resolve(texts.get(name)),
    write: (name, text) => Promise.resolve(void texts.set(name, text)),
    remove: (name) => Promise.resolve(void texts.delete(name)),
  };
}

function sharedEngine(rules, lexicon) {
  const key = `${lexicon} ${rules.tiles.name} ${rules.layout.name} ${rules.variant}`;
  if (!engines.has(key)) engines.set(key, openEngine(rules, { lexicon, keepTiles: true }));
  return engines.get(key);
}

/** Every reply is held to its schema. A refusal is thrown. */
export function testDesk({ shelf = memoryShelf(), overrides = { lexicon: "free" }, ...rest } = {}) {
  let started;
  // Most tests never analyse, and so need no thread.
  const service = {
    analyse: (...given) => (started ??= new AnalysisService({ threads: 1 })).analyse(...given),
    consult: (...given) => (started ??= new AnalysisService({ threads: 1 })).consult(...given),
  };
  const desk = new Desk({
    ...{ shelf, service, overrides, openEngine: sharedEngine, review: BRIEF_REVIEW },
    ...rest,
  });
  const searches = new Set();
  const conversations = new Set<Conversation>();

  /** Each on a connection of its own. `early` gathers the answers before the last. */
  const start = (type: string, fields = {}) => {
    const early = [];
    const { promise: last, resolve, reject } = Promise.withResolvers();
    const conversation = new Conversation(desk, searches, (text) => {
      const reply = JSON.parse(text);
      if (reply.type === "error") return reject(new Error(reply.message));
      checked(REPLY_SCHEMAS[reply.type], reply, "The reply");
      if (reply.more) early.push(reply);
      else resolve(reply);
    });
    conversations.add(conversation);
    conversation.hear(JSON.stringify({ type, ...fields }));
    last.catch(() => {});
    return { early, last, leave: () => conversation.close() };
  };
  const ask = (type: string, fields = {}) => start(type, fields).last;

  const sitAt = async (study: string) => {
    const seat = {
      study,
      view: await ask("show", { study }),
      start: (type, fields = {}) => start(type, { study, place: seat.view.place, ...fields }),
      ask: (type, fields = {}) => seat.start(type, fields).last,
      async act(type, fields = {}) {
        return seat.view = await seat.ask(type, { version: seat.view.version, ...fields });
      },
      go: (at: number, line = 0) => seat.act("show", { place: { line, at } }),
      edit: (edit) => seat.act("edit", { edit }),
      async enter(...lines: string[]) {
        for (const text of lines) await seat.edit({ kind: "enter", text });
      },
      async try(...lines: string[]) {
        for (const text of lines) await seat.edit({ kind: "try", text });
      },
      /** Each event of a line as "LABEL SCORE TOTAL". */
      sheet: (line = 0) =>
        seat.view.lines.find(({ id }) => id === line).rows.map(({ label, score, total }) =>
          [label, score, total].join(" ").trim()
        ),
    };
    return seat;
  };
  return {
    desk,
    ask,
    sitAt,
    create: async (names = ["Ann", "Bob"]) => sitAt((await ask("create", { names })).study),
    open: async (text: string) =>
      sitAt((await ask("open", { files: [{ name: "game.gcg", text }] })).study),
    async [Symbol.asyncDispose]() {
      for (const conversation of conversations) conversation.close();
      await desk[Symbol.asyncDispose]();
      started?.[Symbol.dispose]();
    },
  };
}
