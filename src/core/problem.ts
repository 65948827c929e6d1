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

/** A column by its name, or the target where the name is not to hand. */
const subjectOf = (name?: string) => (name === undefined ? 'The target' : quoted(name));

export const tooLargeToSquare = (name?: string) =>
  new Problem(`${subjectOf(name)} has values too large to square. Divide it by a power of ten first.`);

export const tooSmallToSquare = (name?: string) =>
  new Problem(`${subjectOf(name)} has values too small to square. Multiply it by a power of ten first.`);

/** The work was no longer wanted. */
export class Cancelled extends Error {
  override name = 'Cancelled';
}

/** A worker died. It is no `Problem`, which a search or a contest would take for a fact about one model, and keep. */
export class Stopped extends Error {
  override name = 'Stopped';

  constructor(reason: string) {
    super(`A worker stopped (${reason}). Try again, or with fewer rows or columns.`);
  }
}

// Errors lose their class between workers but keep their name.
export const isProblem = (error: unknown): error is Problem => error instanceof Error && error.name === 'Problem';
export const isCancelled = (error: unknown) => error instanceof Error && error.name === 'Cancelled';
export const isStopped = (error: unknown): error is Stopped => error instanceof Error && error.name === 'Stopped';

/** Engines have no class for this, only their own words. Firefox throws a bare string. */
export const isOutOfMemory = (error: unknown) =>
  !isProblem(error) &&
  /allocation (failed|size overflow)|out of memory|invalid (string|typed array) length|(map|set) maximum size/i.test(
    String(error),
  );

type Posted = Pick<Problem, 'message' | 'remedy'>;

/** For a worker to throw. On its way an error keeps only its name and message, and plain data keeps everything. */
export const postable = (error: unknown): unknown =>
  isProblem(error) && error.remedy ? ({ message: error.message, remedy: error.remedy } satisfies Posted) : error;

const isPosted = (thrown: unknown): thrown is Posted => typeof thrown === 'object' && 'remedy' in (thrown ?? {});

/** Undoes `postable`. */
export const received = (thrown: unknown) =>
  isPosted(thrown) ? new Problem(thrown.message).withRemedy(thrown.remedy) : thrown;

/** What to tell the user about anything thrown. */
export function messageOf(error: unknown): string {
  if (isProblem(error) || isStopped(error)) return error.message;
  if (isOutOfMemory(error)) return 'There is not enough memory for this. Use fewer rows or columns.';
  return `Assay could not finish this: ${error instanceof Error ? error.message : String(error)}`;
}

/** The error, with any remedy restated for the options that hold those of the part that had the problem. */
export function withRemedyInside(error: unknown, outer: (changes: Remedy['options']) => Remedy['options']): unknown {
  if (!isProblem(error) || !error.remedy) return error;
  return new Problem(error.message).withRemedy({ ...error.remedy, options: outer(error.remedy.options) });
}
