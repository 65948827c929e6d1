import type { Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import type { Column } from '../column';
import { joinCodes } from './assemble';
import type { Plan } from './part';
import type { Source } from './source';

const AS_TEXT: Plan = { type: 'category', decimal: '.', dateOrder: 'dmy', isGiven: true };

/** The cells of columns that have been read, as text. The levels are neither sorted nor distinct, and none is a gap. */
export async function readAsWritten(
  source: Source,
  above: number,
  below: number,
  columns: readonly (Column | undefined)[],
  work: Work,
): Promise<Column[]> {
  const blocks = await source.read({ above, below, plans: columns.map((column) => column && AS_TEXT) }, work);
  const rowCount = blocks.reduce((sum, block) => sum + block.rowCount, 0);
  return columns.flatMap((column, at) => {
    if (!column) return [];
    const parts = blocks.map((block) => block.parts[at]!);
    const levels = parts.flatMap(({ texts }) => texts);
    return { type: 'category', name: column.name, levels, codes: joinCodes(parts, sequence(levels.length), rowCount) };
  });
}
