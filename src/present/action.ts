import type { StepInput } from '../steps/registry';

/** A button or a point that changes the recipe. */
export interface Action {
  label: string;
  /** It is not the thing to do next, so it does not stand out even where it comes first. */
  isMinor?: boolean;
  /** Added to the project's steps. */
  steps?: StepInput[];
  /** Merged into this analysis's options. */
  options?: Record<string, unknown>;
}
