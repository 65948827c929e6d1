import { create } from 'zustand';
import { canPredict, type AnalysisOptions } from '../../analyses/registry';

/** The analysis whose prediction panel is open, and the new file that it was given. */
export const usePredicting = create<{ id?: string; file?: File }>(() => ({}));

export const showPredictions = (id?: string, file?: File) => usePredicting.setState({ id, file });

function readsMeasurements(options: AnalysisOptions): boolean {
  // These methods ignore an `input` that is left over from another.
  if (options.kind === 'cluster-count' && (options.method === 'kmeans' || options.method === 'mixture')) return true;
  return !('input' in options) || options.input === 'columns';
}

/** Clusters or maps of a matrix, of rankings or of the columns themselves have no place for a new row. */
export const takesNewRows = (options: AnalysisOptions) => canPredict(options) && readsMeasurements(options);
