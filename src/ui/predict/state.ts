import { create } from 'zustand';

/** The analysis whose prediction panel is open, and the new file or the table's row that it was given. */
export const usePredicting = create<{ id?: string; file?: File; row?: number }>(() => ({}));

export const showPredictions = (id?: string, file?: File) => usePredicting.setState({ id, file }, true);

export const showWhatIf = (id: string, row: number) => usePredicting.setState({ id, row }, true);
