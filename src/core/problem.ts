import { quoted } from './words';

/** Something the user can put right. Its message names the cause, the column concerned and the way out. */
export class Problem extends Error {
  override name = 'Problem';
}

export const tooLargeToSquare = (name: string) =>
  new Problem(`${quoted(name)} has values too large to square. Divide it by a power of ten first.`);

/** The work was no longer wanted. */
export class Cancelled extends Error {
  override name = 'Cancelled';
}

// Errors lose their class between workers but keep their name.
export const isProblem = (error: unknown): error is Problem => error instanceof Error && error.name === 'Problem';
export const isCancelled = (error: unknown) => error instanceof Error && error.name === 'Cancelled';

/** What to tell the user about anything thrown. */
export function messageOf(error: unknown): string {
  if (isProblem(error)) return error.message;
  return `Assay could not finish this: ${error instanceof Error ? error.message : String(error)}`;
}
