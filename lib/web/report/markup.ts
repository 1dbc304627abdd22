import { html } from "npm:hono@4.13.28/html";
import type { HtmlEscapedString } from "npm:hono@4.13.28/utils/html";
import type { TextTable } from "../../analysis/review/tables.ts";
import { plainText } from "../../base/text.ts";

export type Markup = HtmlEscapedString;

type Content = Markup | string | number | false | undefined | readonly Content[];

function plain(content: Content): unknown {
  if (Array.isArray(content)) return content.map(plain);
  return typeof content === "string" ? plainText(content) : content;
}

/** All text that is put in is escaped, and loses its control and direction characters. */
export function markup(strings: TemplateStringsArray, ...contents: Content[]): Markup {
  return html(strings, ...contents.map(plain)) as Markup;
}

/** A name in a right-to-left script must not take the numbers beside it along. */
export function isolated(text: string): Markup {
  return markup`<bdi>${text}</bdi>`;
}

export { counted } from "../../base/text.ts";

/** Each cell has its heading too, since on a narrow screen a row becomes a card. */
export function table(
  { headings, rows }: Pick<TextTable, "headings"> & { rows: readonly (string | Markup)[][] },
): Markup {
  const head = headings.map((heading) => markup`<th>${heading}</th>`);
  const body = rows.map((row) =>
    markup`<tr>${
      row.map((cell, at) => markup`<td data-heading="${headings[at]}">${cell}</td>`)
    }</tr>`
  );
  return markup`<table class="cards"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

/** The first few items, and the rest behind a fold. */
export function foldedList(items: readonly Markup[], shown: number): Markup {
  const rest = items.slice(shown);
  const fold = rest.length > 0 &&
    markup`<details><summary>${rest.length} more</summary><ul>${rest}</ul></details>`;
  return markup`<ul>${items.slice(0, shown)}</ul>${fold}`;
}

export { raw } from "npm:hono@4.13.28/html";
