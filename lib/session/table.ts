// The table that both front ends sit at: one game after another, each saved as it goes, and what
// two people must agree on.
import { InputError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { formatGcg } from "../formats/gcg/write.ts";
import type { Now } from "../game/clock.ts";
import type { Transcript } from "../game/transcript.ts";
import type { Seat } from "../rules/ending.ts";
import type { GameChoice, GameMenu } from "./choice_schema.ts";
import type { GameStore } from "./game_store.ts";
import { tellTerms } from "./narration.ts";
import { People, type Visitor } from "./people.ts";
import type { Plan } from "./plan.ts";
import type { Planner } from "./planner.ts";
import { Session } from "./session.ts";

/** So little of a running clock is lost if the process is killed. */
const CLOCK_SAVE_MILLISECONDS = 10_000;
/** Long enough for a reload. */
const ABSENCE_MILLISECONDS = 5000;

export interface TableSetup {
  readonly planner: Planner;
  readonly plan: Plan;
  readonly seed: number;
  /** Holds the first game, and each new one in its turn. */
  readonly saveAs?: string;
  /** The file that the plan's saved game came from, if the game is to stay in it. */
  readonly resumedFrom?: string;
  readonly now?: Now;
}

interface Proposal {
  readonly by: Seat;
  readonly text: string;
  act(): void;
}

export class Table {
  readonly planner: Planner;
  readonly people: People = new People();
  session: Session;
  path: string;
  proposal?: Proposal;
  /** Rises with every change. */
  version = 1;
  /** The first plan would keep its engine in memory. */
  readonly #setup: Omit<TableSetup, "plan">;
  readonly #random: Random;
  readonly #store: GameStore;
  readonly #listeners = new Set<() => void>();
  #saving: Promise<void> = Promise.resolve();
  #visitors = 0;
  #absence?: ReturnType<typeof setTimeout>;
  #clockSaving?: ReturnType<typeof setInterval>;

  constructor({ plan, ...setup }: TableSetup) {
    this.planner = setup.planner;
    this.#setup = setup;
    this.#random = new Random(setup.seed);
    this.#store = setup.planner.store;
    this.session = this.#sessionOf(plan);
    this.path = setup.saveAs ?? setup.resumedFrom ?? this.#store.newFile();
  }

  /** Only the first call counts, and nothing is written before it. A paused clock awaits a start. */
  begin({ isPaused }: { isPaused: boolean }): void {
    if (this.#clockSaving !== undefined) return;
    this.#open(isPaused);
    if (this.path !== this.#setup.resumedFrom) this.#save();
    this.#clockSaving = setInterval(() => this.#saveClock(), CLOCK_SAVE_MILLISECONDS);
  }

  /** Returns what stops the listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Until the game as it stands is in its file. */
  get saved(): Promise<void> {
    return this.#saving;
  }

  /** Refuses an answer to any state but the present one. */
  checkVersion(version: number | undefined): void {
    if (version === undefined || version === this.version) return;
    throw new InputError("The game has changed since then; nothing was done");
  }

  /** Listens for someone who may come and go. A clock stops soon after the last of them has gone. */
  visit({ key }: Visitor, listener: () => void): () => void {
    this.begin({ isPaused: true });
    clearTimeout(this.#absence);
    this.#visitors++;
    if (this.people.link(key)) this.#tell();
    const stopListening = this.listen(listener);
    return () => {
      stopListening();
      if (--this.#visitors > 0) return;
      this.#absence = setTimeout(() => {
        const { clock, humanSeats } = this.session;
        if (clock?.running !== undefined && humanSeats.length > 0) this.session.pause(true);
      }, ABSENCE_MILLISECONDS);
    };
  }

  unlink(key: string | undefined): void {
    this.people.unlink(key);
    this.#tell();
  }

  /** Whose moves an undo from this seat goes back to. */
  undoneSeats(seat: Seat | undefined): Seat[] {
    const { session, people } = this;
    return seat !== undefined && people.areApart(session) ? [seat] : session.humanSeats;
  }

  undo(seat: Seat | undefined): void {
    const seats = this.undoneSeats(seat);
    this.#checkSeated(seat);
    if (!this.session.referee.canUndo(seats)) throw new InputError("There is no move to take back");
    this.#propose(seat, "take back their last move", () => this.session.undo(seats));
  }

  pause(seat: Seat | undefined, isPaused: boolean): void {
    this.#checkSeated(seat);
    this.session.pause(isPaused);
  }

  menu(seat: Seat | undefined): Promise<GameMenu> {
    return this.planner.menu(this.session.plan, this.#personAt(seat));
  }

  /** The same players and rules. */
  playAgain(seat: Seat | undefined): void {
    this.#checkSeated(seat);
    const plan = { ...this.session.plan, saved: undefined };
    this.#proposeGame(seat, "start a new game", plan);
  }

  /** What the choice leaves out is as the menu has it. */
  async newGame(seat: Seat | undefined, changes: Partial<GameChoice>): Promise<void> {
    this.#checkSeated(seat);
    const [session, person] = [this.session, this.#personAt(seat)];
    const menu = await this.menu(seat);
    const choice = { ...menu.choice, ...changes };
    const plan = await this.planner.ofChoice(choice, menu, person);
    await this.planner.remember(choice);
    this.#checkStill(session);
    this.#proposeGame(seat, "start a new game", plan);
  }

  /** One of the saved games, which stays in its own file. */
  async resume(seat: Seat | undefined, file: string): Promise<void> {
    this.#checkSeated(seat);
    if (this.holds(file)) throw new InputError("That game is on the table");
    const { session } = this;
    await this.saved;
    const { plan, isOurs } = await this.planner.ofFile(file, session.plan, this.#personAt(seat));
    this.#checkStill(session);
    this.#proposeGame(seat, "resume a saved game", plan, isOurs ? file : this.#store.newFile());
  }

  /** One of the saved games, whole. That of the table keeps its racks hidden until it is over. */
  async openSaved(file: string): Promise<Transcript> {
    if (this.holds(file) && !this.session.referee.isOver) {
      throw new InputError("That game is still being played");
    }
    await this.saved;
    return await this.planner.savedList.open(file);
  }

  holds(file: string): boolean {
    return file === this.#store.listedName(this.path);
  }

  /** Whoever made the proposal can only withdraw it. */
  answer(seat: Seat | undefined, agrees: boolean): void {
    this.#checkSeated(seat);
    const { proposal } = this;
    if (!proposal) throw new InputError("Nothing waits for an answer");
    if (agrees && seat === proposal.by) throw new InputError("The other person must agree");
    this.proposal = undefined;
    if (agrees) return proposal.act();
    const { name } = this.session.sitters[seat!];
    this.#announce(`${name} ${seat === proposal.by ? "withdrew the request" : "said no"}.`);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#clockSaving);
    clearTimeout(this.#absence);
    this.#saveClock();
    this.session[Symbol.dispose]();
    await this.saved;
  }

  #sessionOf(plan: Plan): Session {
    return new Session(plan, this.#random, this.#setup.now ?? (() => performance.now()));
  }

  #personAt(seat: Seat | undefined): Seat {
    return seat === undefined ? 0 : this.session.sitters[seat].person;
  }

  #checkSeated(seat: Seat | undefined): void {
    if (seat !== undefined || this.session.humanSeats.length === 0) return;
    throw new InputError("You have no seat");
  }

  #checkStill(session: Session): void {
    if (session !== this.session) throw new InputError("Another game has just begun");
  }

  #propose(by: Seat | undefined, wish: string, act: () => void): void {
    if (by === undefined || !this.people.areApart(this.session)) return act();
    this.proposal = { by, text: `${this.session.sitters[by].name} asks to ${wish}.`, act };
    this.#tell();
  }

  #proposeGame(by: Seat | undefined, wish: string, plan: Plan, file?: string): void {
    const start = (): void => this.#start(plan, file);
    if (this.session.isClosed) return start();
    const names = plan.sitters.map(({ name }) => name).join(" v ");
    this.#propose(by, `leave this game and ${wish}: ${names}. ${tellTerms(plan)}`, start);
  }

  #start(plan: Plan, file?: string): void {
    const session = this.#sessionOf(plan);
    const [{ saveAs }, store, left] = [this.#setup, this.#store, this.path];
    const { referee, sitters } = this.session;
    // A deal that nobody played is not worth a file.
    const isUntouched = !this.session.plan.saved && !referee.isOver &&
      referee.game.turns.every(({ player }) => sitters[player].bot) &&
      this.session.humanSeats.length > 0;
    this.#saveClock();
    this.session[Symbol.dispose]();
    const path = file ?? saveAs ?? store.newFile();
    if (isUntouched && left !== saveAs) this.#queue(() => store.remove(left).catch(() => {}));
    if (!file && saveAs && !(isUntouched && left === saveAs)) this.#makeRoom(saveAs);
    Object.assign(this, { session, path, proposal: undefined });
    this.#open(this.people.areApart(session));
    this.#save();
    this.#tell();
  }

  /** The game that the user's own file holds goes among the others or, failing that, beside it. */
  #makeRoom(file: string): void {
    const store = this.#store;
    this.#queue(async () => {
      const gcg = await store.read(file).catch(() => undefined);
      if (!gcg) return;
      await store.write(store.newFile(), gcg)
        .catch(() => store.write(`${file}.${Date.now()}.gcg`, gcg));
    });
  }

  #open(isPaused: boolean): void {
    this.session.begin(() => {
      this.proposal = undefined;
      this.#save();
      this.#tell();
    }, isPaused);
  }

  #save(): void {
    const [path, gcg] = [this.path, formatGcg(this.session.transcript())];
    this.#queue(() => this.#store.write(path, gcg));
  }

  /** The store does one thing at a time, in the order asked. */
  #queue(job: () => Promise<void>): void {
    this.#saving = this.#saving.then(job).catch((error: Error) => this.#announce(error.message));
  }

  #saveClock(): void {
    if (this.session.clock?.running !== undefined) this.#save();
  }

  #announce(notice: string): void {
    this.session.notice = notice;
    this.#tell();
  }

  #tell(): void {
    this.version++;
    for (const listener of this.#listeners) listener();
  }
}
