/** How the library tells its caller about slow work and lesser troubles, with no terminal in sight. */
export interface Reporter {
  /** One line, about something that the work goes on in spite of. */
  warn(message: string): void;
  /** `done` equal to `total` ends the task. */
  progress(task: string, done: number, total: number): void;
}

export const SILENT: Reporter = { warn(): void {}, progress(): void {} };
