import type { Engine } from "../../../movegen/engine.ts";
import { OpenEngines } from "../../../movegen/open_engines.ts";

/** After another engine is opened. The last one's work may take a while to end. */
const COLLECTING_MILLISECONDS = [100, 500, 2000, 10_000];
const [PROMPTS, PROMPT_BYTES] = [4, 64 * 2 ** 20];

/**
 * A collector does not count shared memory, so a closed engine never seems worth its while. It does
 * count these buffers, which are never written and so take no room.
 */
function promptCollection(): void {
  try {
    Array.from({ length: PROMPTS }, () => new ArrayBuffer(PROMPT_BYTES));
  } catch {
    // A browser collects before it refuses.
  }
}

/** Sees to it that a change of lexicon or rules gives back the last engine's memory. */
export class ThriftyEngines extends OpenEngines {
  #last?: WeakRef<Engine>;

  override async open(...wanted: Parameters<OpenEngines["open"]>): Promise<Engine> {
    const engine = await super.open(...wanted);
    const isChange = this.#last && this.#last.deref() !== engine;
    this.#last = new WeakRef(engine);
    if (isChange) {
      for (const delay of COLLECTING_MILLISECONDS) setTimeout(promptCollection, delay);
    }
    return engine;
  }
}
