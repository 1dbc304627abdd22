import type { ComponentChildren, JSX } from "./preact.ts";
import { PATHS } from "./site.ts";

const PAGES = [{ name: "play", label: "Play" }, { name: "board", label: "Analyse" }] as const;
const SLIDERS =
  "M3 7h8m6 0h4M3 17h4m6 0h8M11 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M7 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0";

/** The brand and the links between the pages, then a page's own controls. */
export function TopBar(
  { current, children }: { current: keyof typeof PATHS; children?: ComponentChildren },
): JSX.Element {
  return (
    <header class="topbar">
      <h1 class="brand">
        <span>tilepipe</span>
      </h1>
      <nav aria-label="Pages">
        {PAGES.map(({ name, label }) => (
          <a key={name} href={PATHS[name]} aria-current={name === current ? "page" : undefined}>
            {label}
          </a>
        ))}
        {PATHS.settings && (
          <a
            class="icon"
            href={PATHS.settings}
            title="Settings"
            aria-label="Settings"
            aria-current={current === "settings" ? "page" : undefined}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={SLIDERS} />
            </svg>
          </a>
        )}
      </nav>
      {children}
    </header>
  );
}
