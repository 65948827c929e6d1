import { quoted } from './words';

/** A way out that takes one click: changes to the options of whatever has the problem. */
export interface Remedy {
  label: string;
  options: Record<string, unknown>;
}

/** Something the user can put right. Its message names the cause, the column concerned and the way out. */
export class Problem extends Error {
  override name = 'Problem';
  declare remedy?: Remedy;

  withRemedy(remedy: Remedy | undefined): this {
    return Object.assign(this, { remedy });
  }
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

/** The error, with any remedy restated for the options that hold those of the part that had the problem. */
export function withRemedyInside(error: unknown, outer: (changes: Remedy['options']) => Remedy['options']): unknown {
  if (!isProblem(error) || !error.remedy) return error;
  return new Problem(error.message).withRemedy({ ...error.remedy, options: outer(error.remedy.options) });
}
