import type { AnalysisOptions } from '../analyses/registry';

// Apart from the registry, which the start screen must not load.

/** The options as they enter a key, so that new words rerun nothing. */
export const unworded = ({ title: _title, remarks: _remarks, ...options }: AnalysisOptions) =>
  options as AnalysisOptions;
