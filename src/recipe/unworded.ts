import type { AnalysisOptions } from '../analyses/registry';

// This has a file of its own so that the start screen can use it without loading the registry.

/** The options as they enter a key, so that new words and looks rerun nothing. */
export const unworded = ({ title: _title, remarks: _remarks, figures: _figures, ...options }: AnalysisOptions) =>
  options as AnalysisOptions;
