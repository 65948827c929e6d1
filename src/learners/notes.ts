import { quotedList } from '../core/words';

/** The note on inputs that never varied, if there are any. `where` follows "took no part". */
export const constantNotes = (names: readonly string[], where = '') =>
  names.length ? [`${quotedList(names)} ${names.length > 1 ? 'are' : 'is'} constant, and took no part${where}.`] : [];
