import { quoted } from '../../../core/words';
import type { Column } from '../../column';
import type { Remark } from '../settle';

/**
 * Two stray quotes, such as ditto marks, make valid CSV of the rows between them. The cell gives itself away by
 * holding a whole row's separators for each of its line breaks.
 */
export function swallowedRows(columns: readonly Column[], width: number, separator?: string): Remark[] {
  if (separator === undefined || width < 2) return [];
  const holdsRows = (text: string) =>
    text.includes('\n') && text.split(separator).length - 1 === (text.split('\n').length - 1) * (width - 1);
  const column = columns.find((it) => it.type === 'category' && it.levels.some(holdsRows));
  if (!column) return [];
  const note =
    `In ${quoted(column.name)} a quoted cell runs over several lines that look like rows. ` +
    'If they are, remove its quotes or set quotes to none.';
  return [{ note, doubt: 'quote' }];
}
