// Games go to the analysis board in its address.
import { PATHS } from "../../page/site.ts";

const MAX_GCG_BYTES = 200 * 1024;

export function analysisLink(gcg: string, startsReview: boolean = false): string {
  return `${PATHS.board}#gcg=${encodeURIComponent(gcg)}${startsReview ? "&review" : ""}`;
}

/** A GCG is in UTF-8, or else in Latin-1. */
export async function linkOfFile(file: File): Promise<string> {
  if (file.size > MAX_GCG_BYTES) throw new Error("Open so large a file from the Analyse page");
  const bytes = await file.arrayBuffer();
  try {
    return analysisLink(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return analysisLink(new TextDecoder("latin1").decode(bytes));
  }
}
