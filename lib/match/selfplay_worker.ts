import type { Batch } from "../base/numbers.ts";
import { Gathering } from "../evaluation/gathering.ts";
import { recordOfTranscript } from "../formats/game_record.ts";
import { formatGcg } from "../formats/gcg/write.ts";
import { encodeGame, type SlogGame, Unstorable } from "../formats/slog/encode.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import { factsOfTranscript } from "./game_facts.ts";
import { startMatch, transcriber } from "./match.ts";
import type { PlayedBatch, SelfplaySetup } from "./selfplay.ts";
import { Stats } from "./stats.ts";

export const startWorker: StartWorker<SelfplaySetup, Batch, PlayedBatch> = async (setup) => {
  const { match, products } = setup;
  const play = await startMatch(match);
  const transcribe = transcriber(match);
  const measure = match.luck && (await import("./luck.ts")).luckMeter(match);
  const playBatch = async ({ start, end }: Batch): Promise<PlayedBatch> => {
    const began = performance.now();
    const stats = new Stats();
    const slog: { index: number; game: SlogGame }[] = [];
    const gcg: { id: string; text: string }[] = [];
    let lines = "";
    const gathering = new Gathering();
    const games = Array.from(
      { length: end - start },
      (_, at) => () => play(start + at, { gathering }),
    );
    for (const played of await gathering.all(games)) {
      const { index } = played;
      const transcript = transcribe(played);
      if (measure) transcript.header.luck = await measure(transcript, index);
      if (products.stats) stats.addGame(factsOfTranscript(transcript));
      if (products.records) lines += `${JSON.stringify(recordOfTranscript(transcript))}\n`;
      if (products.gcg) gcg.push({ id: transcript.header.id, text: formatGcg(transcript) });
      try {
        if (products.slog) slog.push({ index, game: encodeGame(transcript) });
      } catch (error) {
        if (!(error instanceof Unstorable)) throw error;
      }
    }
    const records = new TextEncoder().encode(lines);
    const milliseconds = performance.now() - began;
    const isGathered = gathering.batches > 0;
    return { start, end, records, stats: stats.record(), slog, gcg, milliseconds, isGathered };
  };
  return Object.assign(playBatch, { [Symbol.dispose]: play[Symbol.dispose] });
};
