// Lines on a terminal that are redrawn in place while a search runs.
const REDRAW_MS = 120;

const encoder = new TextEncoder();

export class LiveLines {
  #shown = 0;
  #drawnAt = performance.now();

  show(draw: () => string[]): void {
    if (performance.now() - this.#drawnAt < REDRAW_MS || !Deno.stderr.isTerminal()) return;
    const lines = draw().slice(0, Math.max(1, Deno.consoleSize().rows - 1));
    this.clear();
    // Wrapping is off, so that each line takes one row.
    Deno.stderr.writeSync(encoder.encode(`\x1b[?7l${lines.join("\n")}\n\x1b[?7h`));
    this.#shown = lines.length;
    this.#drawnAt = performance.now();
  }

  clear(): void {
    if (this.#shown > 0) Deno.stderr.writeSync(encoder.encode(`\x1b[${this.#shown}F\x1b[J`));
    this.#shown = 0;
  }
}
