// Types only: a page that imports these bundles neither the schemas nor their library.
import type { Infer } from "../base/schema.ts";
import type * as schemas from "./view_schema.ts";

export type BoardView = Infer<typeof schemas.BoardViewSchema>;
export type Placement = Infer<typeof schemas.PlacementSchema>;
export type SheetLine = Infer<typeof schemas.SheetLineSchema>;
export type SessionView = Infer<typeof schemas.SessionViewSchema>;
export type ListedMove = Infer<typeof schemas.ListedMoveSchema>;
export type StudyStep = Infer<typeof schemas.StudyStepSchema>;
