import type { StepInput } from '../steps/registry';

/** A button or a point that changes the recipe. */
export interface Action {
  label: string;
  /** Added to the project's steps. */
  steps?: StepInput[];
  /** Merged into this analysis's options. */
  options?: Record<string, unknown>;
}
