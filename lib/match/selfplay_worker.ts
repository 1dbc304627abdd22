import type { Batch } from "../base/numbers.ts";
import { Gathering } from "../evaluation/gathering.ts";
import { recordOfTranscript } from "../formats/game_record.ts";
import type { SlogGame } from "../formats/slog/encode.ts";
import { heapKeeper } from "../host/heap.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import { factsOfTranscript } from "./game_facts.ts";
import { type PlayedGame, startMatch, transcriber } from "./match.ts";
import type { PlayedBatch, SelfplaySetup } from "./selfplay.ts";
import { Stats } from "./stats.ts";

const encoder = new TextEncoder();

/** Each module costs every thread 50 KB, and Deno reads ahead through a literal `import()`. */
function load<Module>(path: string): Promise<Module> {
  return import(new URL(path, import.meta.url).href);
}

function withRoom(bytes: Uint8Array<ArrayBuffer>, size: number): Uint8Array<ArrayBuffer> {
  return size <= bytes.length ? bytes : new Uint8Array(bytes.buffer.transfer(2 * size));
}

export const startWorker: StartWorker<SelfplaySetup, Batch, PlayedBatch> = async (setup) => {
  const { match, products } = setup;
  const play = await startMatch(match);
  const transcribe = transcriber(match);
  const measure = match.luck &&
    (await load<typeof import("./luck.ts")>("./luck.ts")).luckMeter(match);
  const gcgWriter = products.gcg &&
    await load<typeof import("../formats/gcg/write.ts")>("../formats/gcg/write.ts");
  const slogWriter = products.slog &&
    await load<typeof import("../formats/slog/encode.ts")>("../formats/slog/encode.ts");
  const keepHeap = heapKeeper();
  let lines = new Uint8Array();
  const playBatch = async ({ start, end }: Batch): Promise<PlayedBatch> => {
    const began = performance.now();
    const stats = new Stats();
    const slog: { index: number; game: SlogGame }[] = [];
    const gcg: { id: string; text: string }[] = [];
    let written = 0;
    const write = async (played: PlayedGame): Promise<void> => {
      const { index } = played;
      const transcript = transcribe(played);
      if (measure) transcript.header.luck = await measure(transcript, index);
      if (products.stats) stats.addGame(factsOfTranscript(transcript));
      if (products.records) {
        const line = `${JSON.stringify(recordOfTranscript(transcript))}\n`;
        lines = withRoom(lines, written + 3 * line.length);
        written += encoder.encodeInto(line, lines.subarray(written)).written;
      }
      if (gcgWriter) gcg.push({ id: transcript.header.id, text: gcgWriter.formatGcg(transcript) });
      if (!slogWriter) return;
      try {
        slog.push({ index, game: slogWriter.encodeGame(transcript) });
      } catch (error) {
        if (!(error instanceof slogWriter.Unstorable)) throw error;
      }
    };
    // A game is let go as soon as those before it are written, so that it dies young.
    const waiting = new Map<number, PlayedGame>();
    let next = start;
    const gathering = new Gathering();
    await gathering.all(Array.from({ length: end - start }, (_, at) => async () => {
      waiting.set(start + at, await play(start + at, { gathering }));
      // While a game is alive: without one, V8 would drop the code that it compiled for games.
      if (at === 0) keepHeap();
      for (; waiting.has(next); waiting.delete(next++)) await write(waiting.get(next)!);
    }));
    const records = lines.slice(0, written);
    const milliseconds = performance.now() - began;
    const isGathered = gathering.batches > 0;
    return { start, end, records, stats: stats.record(), slog, gcg, milliseconds, isGathered };
  };
  return Object.assign(playBatch, {
    [Symbol.dispose]: play[Symbol.dispose],
    buffersOf: ({ records }: PlayedBatch) => [records.buffer],
  });
};
