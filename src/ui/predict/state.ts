import { create } from 'zustand';

/** The analysis whose prediction panel is open, and the new file that it was given. */
export const usePredicting = create<{ id?: string; file?: File }>(() => ({}));

export const showPredictions = (id?: string, file?: File) => usePredicting.setState({ id, file });
