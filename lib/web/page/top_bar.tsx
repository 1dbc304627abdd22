import type { ComponentChildren, JSX } from "./preact.ts";

const PAGES = [{ name: "play", path: "/", label: "Play" }, {
  name: "board",
  path: "/analysis",
  label: "Analyse",
}] as const;

/** The brand and the links between the pages, then a page's own controls. */
export function TopBar(
  { current, children }: { current: typeof PAGES[number]["name"]; children?: ComponentChildren },
): JSX.Element {
  return (
    <header class="topbar">
      <h1 class="brand">
        <span>tilepipe</span>
      </h1>
      <nav aria-label="Pages">
        {PAGES.map(({ name, path, label }) => (
          <a key={name} href={path} aria-current={name === current ? "page" : undefined}>{label}</a>
        ))}
      </nav>
      {children}
    </header>
  );
}
