// The site's own page: lexica, all the games, and what this device allows the engine.
import { type JSX, render, useEffect, useState } from "../../page/preact.ts";
import { SITE } from "../../page/site.ts";
import { TopBar } from "../../page/top_bar.tsx";
import type { Holdings } from "../messages.ts";
import { Device } from "./device.tsx";
import { Games, Lexica } from "./holdings.tsx";
import type { Shell } from "./shell.ts";

function App({ shell }: { shell: Shell }): JSX.Element {
  const [holdings, setHoldings] = useState<Holdings>();
  const refresh = (): Promise<void> => shell.ask("holdings").then(setHoldings);
  useEffect(() => void refresh(), []);
  const props = holdings && { ask: shell.ask, holdings, refresh };
  return (
    <>
      <TopBar current="settings" />
      {props && <Lexica {...props} />}
      {props && <Games {...props} />}
      {props && <Device isKept={shell.isKept} />}
    </>
  );
}

render(<App shell={SITE as Shell} />, document.getElementById("app")!);
