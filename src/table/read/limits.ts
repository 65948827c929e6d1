import { checkLimit, checkMegabytes, LIMITS } from '../../core/limits';
import { quoted } from '../../core/words';

const WAY_OUT = 'Save fewer rows or columns and open that';

export const checkBytes = (what: string, bytes: number, most: number) => checkMegabytes(what, bytes, most, WAY_OUT);

export const checkFile = (name: string, { size }: Blob) => checkBytes(`${quoted(name)} has`, size, LIMITS.fileBytes);

export const checkLevels = (name: string, levels: number) =>
  checkLimit(levels, LIMITS.levels, (count) => `${quoted(name)} has at least ${count} different texts`, WAY_OUT);

export const fitsShape = (rows: number, columns: number) => rows <= LIMITS.rows && rows * columns <= LIMITS.cells;

export function checkShape(rows: number, columns: number, mostCells = LIMITS.cells): void {
  const has = (things: string) => (count: string) => `The table has at least ${count} ${things}`;
  checkLimit(columns, LIMITS.columns, has('columns'), WAY_OUT);
  checkLimit(rows, LIMITS.rows, has('rows'), WAY_OUT);
  checkLimit(rows * columns, mostCells, has('cells'), WAY_OUT);
}
