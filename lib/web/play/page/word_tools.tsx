// The word judge and the anagram look-up.
import type { SessionView } from "../../../session/view_types.ts";
import { type JSX, useState } from "../../page/preact.ts";
import { type Ask, useAnswer } from "./connection.ts";

function LettersField(
  { label, hint, onText }: { label: string; hint: string; onText(text: string): void },
): JSX.Element {
  return (
    <label>
      <h2>{label}</h2>
      <input
        placeholder={hint}
        autocapitalize="characters"
        autocomplete="off"
        spellcheck={false}
        onInput={({ currentTarget }) => onText(currentTarget.value.trim())}
      />
    </label>
  );
}

function Judge({ state, ask }: { state: SessionView; ask: Ask }): JSX.Element {
  const [words, setWords] = useState("");
  const { reply, fault } = useAnswer<"judge">(
    ask,
    words ? { type: "judge", words } : undefined,
    state.lexicon,
  );
  return (
    <>
      <LettersField label="Word judge" hint="One word or several" onText={setWords} />
      <output class="warning">
        {fault ??
          reply?.words.map(({ word, valid }, index) => (
            <p key={index} class={valid ? "valid" : "invalid"}>
              {`${word} is ${valid ? "" : "not "}valid in ${reply.lexicon}`}
            </p>
          ))}
      </output>
    </>
  );
}

function Anagrams({ state, ask }: { state: SessionView; ask: Ask }): JSX.Element {
  const [letters, setLetters] = useState("");
  const { reply, fault } = useAnswer<"anagram">(
    ask,
    letters ? { type: "anagram", letters } : undefined,
    state.lexicon,
  );
  return (
    <>
      <LettersField label="Anagrams" hint="Letters, with ? for a blank" onText={setLetters} />
      <output>
        {fault && <p class="warning">{fault}</p>}
        {reply && (
          <>
            <p class="muted">
              {`${reply.total} in ${reply.lexicon}${
                reply.total > reply.words.length ? `; the longest ${reply.words.length}` : ""
              }`}
            </p>
            <p class="found">{reply.words.join(" ")}</p>
          </>
        )}
      </output>
    </>
  );
}

export function WordTools({ state, ask }: { state: SessionView; ask: Ask }): JSX.Element {
  if (!state.can.lookUp) {
    return (
      <p class="muted">Under a challenge rule, words can be looked up once the game is over.</p>
    );
  }
  return (
    <div class="scroll words">
      <Judge state={state} ask={ask} />
      <Anagrams state={state} ask={ask} />
    </div>
  );
}
