// Which seat a visitor has. Each person has a key, and from its first use nothing else opens their seat.
import { InputError } from "../base/errors.ts";
import type { Seat } from "../rules/ending.ts";
import type { Session } from "./session.ts";

export interface Visitor {
  /** With a key that is nobody's, a visitor gets no seat at a game of two people. */
  readonly key?: string;
  /** Whoever had the seat that a visitor without a key asked for. Seats change between games. */
  readonly person?: Seat;
}

export class People {
  /** By person. */
  readonly keys: readonly string[] = [crypto.randomUUID(), crypto.randomUUID()];
  readonly #linked = new Set<number>();

  /** Returns whether it was the key's first use. */
  link(key: string | undefined): boolean {
    const person = this.keys.indexOf(key ?? "");
    if (person < 0 || this.#linked.has(person)) return false;
    this.#linked.add(person);
    return true;
  }

  unlink(key: string | undefined): void {
    this.#linked.delete(this.keys.indexOf(key ?? ""));
  }

  isLinked(session: Session, seat: Seat): boolean {
    return session.humanSeats.length === 2 && this.#linked.has(session.sitters[seat].person);
  }

  /** Whether two people play from their own devices, so that neither speaks for both. */
  areApart(session: Session): boolean {
    return this.isLinked(session, 0) || this.isLinked(session, 1);
  }

  /** For a seat that nobody has taken, or for whoever shows its key among `known`. */
  keyOf(session: Session, seat: Seat, known: readonly string[]): string {
    const { name, person, bot } = session.sitters[seat];
    if (bot) throw new InputError(`${name} is a bot`);
    if (!this.isLinked(session, seat) || known.includes(this.keys[person])) {
      return this.keys[person];
    }
    throw new InputError(
      `${name} plays on another device; to change devices, open the link that tilepipe serve printed`,
    );
  }

  /** Nothing for a spectator. */
  seatOf(session: Session, { key, person }: Visitor): Seat | undefined {
    const { humanSeats, sitters, referee: { game: { onTurn } } } = session;
    const owner = this.keys.indexOf(key ?? "");
    if (owner >= 0) return humanSeats.find((seat) => sitters[seat].person === owner);
    if (key !== undefined && humanSeats.length === 2) return undefined;
    const open = humanSeats.filter((seat) => !this.isLinked(session, seat));
    if (person !== undefined) return open.find((seat) => sitters[seat].person === person);
    return open.includes(onTurn) ? onTurn : open[0];
  }
}
