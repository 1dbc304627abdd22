// A game at the prompt: it draws the table, reads a line, and obeys it.
import type { AnalysisService } from "../analysis/service.ts";
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import type { Table } from "../session/table.ts";
import { isQuit, isUrgent, obey } from "./play_commands.ts";
import { isYes, type Prompt } from "./play_prompt.ts";
import { drawPlayScreen, SCORE_ROWS, type Shown } from "./play_screen.ts";

const WELCOME = "Type a play such as 8H QUIZ, new to choose an opponent, or help.";
const TICK_MILLISECONDS = 250;

export interface Console {
  /** Whether a person types, and not a script. */
  readonly hasPerson: boolean;
  /** Whether each drawing replaces the last. */
  readonly isScreen: boolean;
  /** Comes with Ctrl-C. */
  readonly signal: AbortSignal;
  /** Nothing once the input has ended. */
  readLine(): Promise<string | undefined>;
  draw(lines: readonly string[]): void;
  /** Rewrites the first lines of the last drawing, and leaves what is being typed. */
  retouch(lines: readonly string[]): void;
}

export class PlayLoop implements Prompt {
  readonly table: Table;
  readonly service: AnalysisService;
  readonly hasPerson: boolean;
  readonly signal: AbortSignal;
  readonly #console: Console;
  readonly #random: Random;
  #shown: Shown = {};
  #shuffled: string[] = [];
  #isAsking = false;
  #hasQuit = false;

  constructor(table: Table, service: AnalysisService, console: Console, random: Random) {
    this.table = table;
    this.service = service;
    this.hasPerson = console.hasPerson;
    this.signal = console.signal;
    this.#console = console;
    this.#random = random;
  }

  async run(): Promise<void> {
    const { table } = this;
    const botsDone = Promise.withResolvers<undefined>();
    const onChange = (): void => {
      if (table.session.isClosed && table.session.humanSeats.length === 0) {
        botsDone.resolve(undefined);
      }
    };
    table.begin({ isPaused: false });
    const stopListening = table.listen(() => {
      this.show(this.#isAsking ? this.#shown : {});
      onChange();
    });
    const ticking = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    this.show(table.session.referee.isOver ? {} : { said: [table.session.notice, WELCOME] });
    onChange();
    try {
      while (!this.#hasQuit) {
        // A script's lines wait their turn. At a terminal, a person may interrupt the bot.
        if (!this.#console.isScreen) await table.session.settled();
        if (!this.hasPerson && table.session.isClosed) break;
        const line = await Promise.race([botsDone.promise, this.#read()]);
        if (line === undefined) break;
        await this.#take(line);
      }
    } finally {
      clearInterval(ticking);
      stopListening();
    }
  }

  show(shown: Shown): void {
    this.#shown = shown;
    if (this.#console.isScreen || !this.table.session.isThinking) this.#console.draw(this.#lines());
  }

  async ask(shown: Shown): Promise<string | undefined> {
    this.show(shown);
    this.#isAsking = true;
    const line = await this.#read();
    this.#isAsking = false;
    return line;
  }

  shuffleRack(): void {
    const { activeSeat, referee: { game: { racks, rules } } } = this.table.session;
    const rack = activeSeat === undefined ? [] : racks[activeSeat];
    this.#shuffled = this.#random.shuffle(rack.map((tile) => rules.tiles.letters[tile]));
  }

  async #read(): Promise<string | undefined> {
    const line = await this.#console.readLine();
    this.#hasQuit ||= line === undefined || isQuit(line);
    return this.#hasQuit ? undefined : line!.trim();
  }

  async #take(line: string): Promise<void> {
    const { table, signal } = this;
    if (!isUrgent(line)) {
      const { promise, resolve } = Promise.withResolvers();
      signal.addEventListener("abort", resolve);
      await Promise.race([table.session.settled(), promise]);
      signal.removeEventListener("abort", resolve);
    }
    const { isOver } = table.session.referee;
    const isLast = this.hasPerson ? /^no?$/i.test(line) : !/^(challenge|undo)/i.test(line);
    if (signal.aborted || (isOver && isLast)) return void (this.#hasQuit = true);
    const { version } = table;
    try {
      const shown = await obey(this, isOver && isYes(line) ? "review" : line);
      if (shown || table.version === version) this.show(shown ?? {});
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof InputError)) throw error;
      this.show({ said: [error.message] });
    }
  }

  #lines(): string[] {
    const { session } = this.table;
    const shown = { said: [session.notice, this.#offer()], ...this.#shown };
    const isShuffled = (rack: string[]): boolean =>
      `${rack.toSorted()}` === `${this.#shuffled.toSorted()}`;
    return drawPlayScreen(this.table, shown, (rack) => isShuffled(rack) ? this.#shuffled : rack);
  }

  #offer(): string {
    const { referee, isClosed, humanSeats } = this.table.session;
    if (!referee.isOver || !this.hasPerson || humanSeats.length === 0) return "";
    return `Review the game? (y/n) Or type ${isClosed ? "" : "challenge, "}new for another.`;
  }

  #tick(): void {
    if (this.table.session.clock?.running === undefined || this.#shown.page) return;
    if (this.#console.isScreen) this.#console.retouch(this.#lines().slice(0, SCORE_ROWS));
  }
}
