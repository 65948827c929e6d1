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
  /** A new table that starts from the rows that this analysis sees. */
  branch?: { name: string; steps: StepInput[] };
  /** A new analysis of the rows that this one sees. */
  analysis?: Record<string, unknown>;
}
