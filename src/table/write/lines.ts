import { defineTask, runAll, type Work } from '../../core/work';
import { sumBy } from '../../numeric/summary';
import { columnRange, type Column } from '../column';
import { guardNotes, needsGuard } from '../formula-guard';
import { CELL_COST, delimited, guardsAmong, guardsIn, spelledText, speller } from './csv';

/** How many rows are kept as cells too, to be shown. */
const FIRST_ROWS = 8;

/** A run of rows as CSV. It is one text, since millions of small ones are slow to pass between workers. */
export interface Lines {
  text: string;
  /** Where each row ends in it. Nothing stands between them. */
  ends: Int32Array;
  firstRows: string[][];
  /** How many cells are guarded against being run as formulas. */
  guards: number;
}

export function csvLinesOf(rowCount: number, textsOf: (row: number) => string[]): Lines {
  let guards = 0;
  function spell(text: string): string {
    const spelled = spelledText(text);
    if (spelled !== text && needsGuard(text)) guards++;
    return spelled;
  }
  const lines = Array.from({ length: rowCount }, (_, row) => textsOf(row).map(spell).join());
  let end = 0;
  return {
    text: lines.join(''),
    ends: Int32Array.from(lines, ({ length }) => (end += length)),
    firstRows: Array.from({ length: Math.min(FIRST_ROWS, rowCount) }, (_, row) => textsOf(row)),
    guards,
  };
}

const extend = defineTask(
  'table.extend',
  ({ text, ends, added }: Pick<Lines, 'text' | 'ends'> & { added: Column[] }) => {
    const spellers = added.map(speller);
    const lineAt = (end: number, row: number) =>
      `${text.slice(ends[row - 1] ?? 0, end)},${spellers.map((spell) => spell(row)).join()}\n`;
    return new Blob([Array.from(ends, lineAt).join('')]);
  },
);

/** A CSV file of rows that are written already, with more columns after their own. `names` are those of all. */
export async function extendedCsv(names: string[], runs: readonly Lines[], added: readonly Column[], work: Work) {
  function* units() {
    let row = 0;
    for (const { text, ends } of runs) {
      yield { text, ends, added: added.map((column) => columnRange(column, row, row + ends.length)) };
      row += ends.length;
    }
  }
  const cost = CELL_COST * (1 + added.length) * sumBy(runs, ({ ends }) => ends.length);
  const parts = await runAll(work, extend, { units: units(), count: runs.length, shared: undefined, cost });
  const guards = guardsAmong([names]) + sumBy(runs, (run) => run.guards) + sumBy(added, guardsIn);
  return { file: new Blob([delimited([names]), ...parts]), notes: guardNotes(guards) };
}
