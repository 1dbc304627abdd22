import { type JSX, render, useEffect, useState } from "../../page/preact.ts";
import { useConnection } from "./connection.ts";
import { Game } from "./game.tsx";
import { type Studied, Study } from "./study.tsx";

const MAX_GCG_BYTES = 200 * 1024;

async function textOf(file: File): Promise<string> {
  if (file.size > MAX_GCG_BYTES) throw new Error(`A game here has at most ${MAX_GCG_BYTES} bytes`);
  const isLatin = /^#character-encoding\s+iso-?8859-1\b/i.test(await file.slice(0, 40).text());
  return new TextDecoder(isLatin ? "latin1" : "utf-8").decode(await file.arrayBuffer());
}

function App(): JSX.Element {
  const { state, isOnline, ask } = useConnection();
  const [studied, setStudied] = useState<Studied>();
  const [fault, setFault] = useState("");
  const open = async (source: string | File | undefined): Promise<void> => {
    if (source === undefined) return;
    try {
      const gcg = typeof source === "string" ? source : await textOf(source);
      const reply = await ask<Studied>({ type: "open", gcg });
      if (reply.steps.length === 0) throw new Error("It has no turns");
      setStudied({ ...reply, gcg, reviewsAtOnce: typeof source === "string" });
      setFault("");
    } catch (error) {
      setFault(`Cannot open that game: ${(error as Error).message}`);
    }
  };
  useEffect(() => {
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      open(event.dataTransfer?.files[0]);
    };
  }, [ask]);
  const onFile = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    open(input.files?.[0]);
    input.value = "";
  };
  return (
    <>
      <header class="topbar">
        <h1 class="brand">tilepipe</h1>
        <span class="muted">
          {isOnline && state
            ? `${state.lexicon} lexicon · ${state.challenge} challenge`
            : "Connecting…"}
        </span>
        <label class="button quiet">
          Open GCG<input type="file" accept=".gcg" onChange={onFile} />
        </label>
      </header>
      {fault && <p role="alert" class="warning">{fault}</p>}
      {studied
        ? (
          <Study
            key={studied.gcg}
            studied={studied}
            ask={ask}
            onClose={() => setStudied(undefined)}
          />
        )
        : state && <Game state={state} ask={ask} onReview={open} />}
    </>
  );
}

render(<App />, document.getElementById("app")!);
