// Another engine's process: a question a line, an answer a line, and whatever it says on the side.
import { InputError, quote } from "../base/errors.ts";
import { type Line, readLines } from "../base/lines.ts";
import { type Coprocess, startCoprocess } from "../host/programs.ts";

/** A line on standard error that may be a refusal. Our own commands name the line of input. */
const COMPLAINT =
  /\bstdin:\d|error|exception|\b(fatal|fail|refus|cannot|can't|could not|unable|illegal|invalid|unknown|unsupported|no such|not found)/i;

/** How long an answer may lag behind a complaint, or an exit behind its last words. */
const GRACE_MILLISECONDS = 300;

/** After so many complaints that proved harmless, an engine is taken to be merely talkative. */
const MAX_FALSE_ALARMS = 2;

const MAX_MESSAGE_LENGTH = 500;

interface Running {
  readonly child: Coprocess;
  readonly questions: WritableStreamDefaultWriter<Uint8Array>;
  readonly answers: AsyncIterator<Line>;
  /** Settles when its standard error ends. */
  readonly heard: Promise<void>;
}

/**
 * An engine that refuses a question may complain and wait for the next, which looks just like one
 * that logs and thinks on. So after a complaint its input is closed: the first kind then ends
 * without an answer, and the second answers, and is started again for the next question.
 */
export class EngineProcess {
  readonly name: string;
  readonly #start: () => Coprocess;
  readonly #seconds: number;
  #running?: Running;
  #falseAlarms = 0;
  #onComplaint?: () => void;
  /** On standard error, since its last answer. */
  #said: { last?: string; complaint?: string } = {};

  constructor(command: string, env: Record<string, string>, seconds: number) {
    this.name = `The engine ${quote(command)}`;
    this.#start = () => startCoprocess(command, env);
    this.#seconds = seconds;
    this.#running = this.#launch();
  }

  async ask(question: string): Promise<string> {
    const running = this.#running ??= this.#launch();
    const late = Promise.withResolvers<never>();
    const timers = [setTimeout(() => {
      late.reject(this.#failure(
        `gave no move within ${this.#seconds} s; it must end each answer with a newline and flush its output`,
      ));
      this.#running = undefined;
      running.child.kill();
    }, 1000 * this.#seconds)];
    this.#onComplaint = () => {
      this.#onComplaint = undefined;
      timers.push(setTimeout(() => this.#closeInput(running), GRACE_MILLISECONDS));
    };
    if (this.#said.complaint !== undefined) this.#onComplaint();
    try {
      // An engine that has gone shows as the end of its output.
      running.questions.write(new TextEncoder().encode(`${question}\n`)).catch(() => {});
      return await Promise.race([this.#answerOf(running), late.promise]);
    } finally {
      for (const timer of timers) clearTimeout(timer);
      this.#onComplaint = undefined;
      this.#said = {};
    }
  }

  async #answerOf(running: Running): Promise<string> {
    for (;;) {
      const { done, value } = await running.answers.next();
      if (done) break;
      if (value.text === undefined) throw new InputError(`${this.name} wrote too long a line`);
      if (value.text.trim() === "") continue;
      if (this.#running !== running) {
        this.#falseAlarms++;
        running.child.kill();
      }
      return value.text.trim();
    }
    const hasRefused = this.#running !== running;
    const grace = Promise.withResolvers<void>();
    const timer = setTimeout(grace.resolve, GRACE_MILLISECONDS);
    await Promise.race([running.heard, grace.promise]);
    clearTimeout(timer);
    throw this.#failure(hasRefused ? "refused a position" : "ended without giving a move");
  }

  #closeInput(running: Running): void {
    if (this.#falseAlarms >= MAX_FALSE_ALARMS) return;
    this.#running = undefined;
    running.questions.close().catch(() => {});
  }

  #failure(what: string): InputError {
    const said = this.#said.complaint ?? this.#said.last;
    return new InputError(`${this.name} ${what}${said === undefined ? "" : `; it said: ${said}`}`);
  }

  #launch(): Running {
    const child = this.#start();
    const heard = this.#listen(child).catch(() => {});
    return { child, questions: child.input.getWriter(), answers: readLines(child.output), heard };
  }

  async #listen({ messages }: Coprocess): Promise<void> {
    for await (const { text = "" } of readLines(messages)) {
      const line = text.trim().slice(0, MAX_MESSAGE_LENGTH);
      if (line !== "") this.#said.last = line;
      if (!COMPLAINT.test(line)) continue;
      this.#said.complaint = line;
      this.#onComplaint?.();
    }
  }
}
