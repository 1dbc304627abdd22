// What the site has to say, above whichever page is shown.

interface NoticeOptions {
  readonly action?: { readonly label: string; act(): void };
  /** It cannot be dismissed. */
  readonly stays?: boolean;
}

const said = new Set<string>();

function button(textContent: string, className: string, onclick: () => void): HTMLElement {
  return Object.assign(document.createElement("button"), { textContent, className, onclick });
}

/** Each text is said once. */
export function notify(text: string, { action, stays }: NoticeOptions = {}): void {
  if (said.has(text)) return;
  said.add(text);
  const notice = Object.assign(document.createElement("p"), { className: "panel", role: "alert" });
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (action) notice.append(button(action.label, "primary", action.act));
  if (!stays) notice.append(button(action ? "Later" : "Dismiss", "", () => notice.remove()));
  document.getElementById("notices")!.append(notice);
}
