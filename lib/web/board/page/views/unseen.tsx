import type { JSX } from "../../../page/preact.ts";
import type { StepView, TileCount } from "../../view_schema.ts";
import { counted } from "./figures.ts";

/** Such as "36 vowels, 48 consonants, 2 blanks". */
export function makeUpOf(counts: readonly TileCount[]): string {
  const total = (isWanted: (tile: TileCount) => boolean): number =>
    counts.filter(isWanted).reduce((sum, { count }) => sum + Math.max(0, count), 0);
  return [
    counted(total(({ isVowel }) => isVowel), "vowel"),
    counted(total(({ isVowel, letter }) => !isVowel && letter !== "?"), "consonant"),
    counted(total(({ letter }) => letter === "?"), "blank"),
  ].join(", ");
}

export function Unseen({ step: { unseen, bag } }: { step: StepView }): JSX.Element {
  const present = unseen.filter(({ count }) => count > 0);
  return (
    <section class="unseen" aria-label="Unseen tiles">
      <h2>{present.reduce((sum, { count }) => sum + count, 0)} unseen, {bag} in the bag</h2>
      <p class="letters">
        {present.map(({ letter, count, isVowel }) => (
          <span
            key={letter}
            class={isVowel ? "vowel" : ""}
            role="img"
            aria-label={`${count} ${letter}`}
          >
            {Array(count).fill(letter).join(letter.length > 1 ? "·" : "")}
          </span>
        ))}
      </p>
      <p class="muted">{makeUpOf(unseen)}</p>
    </section>
  );
}
