// Finds where JSON objects start and end in lines of text, however they are laid out: indented,
// several on a line, or as the items of a list. It holds one object at a time and parses none.
import { quote } from "./errors.ts";
import { MAX_LINE_LENGTH } from "./lines.ts";

export interface Cut {
  /** Where the object starts. */
  readonly line: number;
  /** Its place in a list, from 1. */
  readonly item?: number;
  readonly text: string;
  /** Why `text` is not a whole object. */
  readonly fault?: string;
}

export class JsonCutter {
  #pieces: string[] = [];
  #length = 0;
  #line = 0;
  #depth = 0;
  /** How many items the open list has had. */
  #items?: number;
  /** The last character outside strings that is not a space. */
  #last = "";

  /** Inside an object or a list. */
  get isOpen(): boolean {
    return this.#depth > 0 || this.#items !== undefined;
  }

  /** The text so far ends with a key and its colon. */
  get lacksValue(): boolean {
    return this.#depth > 0 && this.#last === ":";
  }

  /** After a fault it is closed, and the rest of the line is left unread. */
  *add(text: string, line: number): Generator<Cut> {
    let [start, inString] = [0, false];
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (inString) {
        if (character === "\\") at++;
        else if (character === '"') inString = false;
        continue;
      }
      if (character === " " || character === "\t" || character === "\ufeff") continue;
      if (this.#depth === 0) {
        [start, this.#line] = [at, line];
        if (!this.#between(character)) {
          return yield this.abandon(`Expected an object, not ${quote(text.slice(at))}`);
        }
      } else if (character === '"') inString = true;
      else if (character === "{" && !"[:,".includes(this.#last)) {
        this.#hold(text.slice(start, at));
        return yield this.abandon("The object is not closed");
      } else if (character === "{" || character === "[") this.#depth++;
      else if ((character === "}" || character === "]") && --this.#depth === 0) {
        this.#hold(text.slice(start, at + 1));
        yield this.#take();
      }
      this.#last = character;
    }
    if (this.#depth === 0) return;
    this.#hold(text.slice(start));
    if (inString) yield this.abandon(`A string is not closed on line ${line}`);
    else if (this.#length > MAX_LINE_LENGTH) {
      yield this.abandon(`An object has at most ${MAX_LINE_LENGTH} characters`);
    }
  }

  /** Gives up whatever is open. */
  abandon(fault: string = `The ${this.#depth > 0 ? "object" : "list"} is not closed`): Cut {
    const cut = { ...this.#take(), fault };
    [this.#depth, this.#items] = [0, undefined];
    return cut;
  }

  /** Takes a character that stands outside every object, if it may. */
  #between(character: string): boolean {
    if (character === "{") {
      this.#depth = 1;
      if (this.#items !== undefined) this.#items++;
    } else if (character === "[" && this.#items === undefined) this.#items = 0;
    else if (character === "]" && this.#items !== undefined) this.#items = undefined;
    else return character === ",";
    return true;
  }

  #hold(piece: string): void {
    this.#pieces.push(piece);
    this.#length += piece.length + 1;
  }

  #take(): Cut {
    const item = this.#depth > 0 || this.#pieces.length > 0 ? this.#items : undefined;
    const text = this.#pieces.join("\n");
    [this.#pieces, this.#length] = [[], 0];
    return { line: this.#line, item, text };
  }
}
