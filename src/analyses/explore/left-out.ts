import { Problem } from '../../core/problem';
import { counted, listed, quoted } from '../../core/words';

const eitherOf = (names: readonly string[]) => listed([...new Set(names)].map(quoted), 6, 'or');

/** The note on rows that lack one of the named columns, if there are any. */
export const gapNotes = (count: number, names: readonly string[]) =>
  count ? [`Left out: ${counted(count, 'row')} with a gap in ${eitherOf(names)}.`] : [];

export const noCompleteRows = (names: readonly string[]) =>
  new Problem(`No row is left without a gap in ${eitherOf(names)}. Choose another column, or check the steps.`);
