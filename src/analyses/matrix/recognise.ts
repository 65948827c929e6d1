import { isProblem } from '../../core/problem';
import { extent } from '../../numeric/summary';
import type { NumberColumn } from '../../table/column';
import { allNumberColumns, rowCountOf, type Table } from '../../table/table';
import { cellBetween, matrixLayoutOf, type MatrixItem } from './layout';
import type { MatrixInput } from './options';
import { diagonalOf, peaksOnDiagonal } from './square';

/** A guess needs no more rows or items than this. */
const LOOKED_AT = 200;

/** The columns that every respondent fills with 1, 2, 3 and so on, ties sharing their mean rank. */
export function rankColumns(table: Table): NumberColumn[] | undefined {
  const numbers = allNumberColumns(table);
  const rows = Array.from({ length: Math.min(LOOKED_AT, rowCountOf(table)) }, (_, row) => row);
  const areRanks = (columns: NumberColumn[]) => {
    const count = columns.length;
    const answers = rows.map((row) => columns.map(({ values }) => values[row])).filter((ranks) => !ranks.includes(NaN));
    const isRanking = (ranks: number[]) =>
      ranks.every((rank) => rank >= 1 && rank <= count) && ranks.reduce((a, b) => a + b) === (count * (count + 1)) / 2;
    return count > 2 && answers.length > 1 && answers.every(isRanking);
  };
  // A respondent's number or age may stand beside the ranks.
  const small = numbers.filter(({ values }) => !rows.some((row) => values[row] > numbers.length));
  return [numbers, small, small.slice(1)].find(areRanks);
}

/** The share of triples that violate the triangle inequality. Among distances, few do. */
function triangleViolations(cells: number[][]): number {
  let [triples, detours] = [0, 0];
  for (let i = 0; i < Math.min(cells.length, 40); i++)
    for (let j = 0; j < i; j++)
      for (let k = 0; k < j; k++, triples++) {
        const [a, b, c] = [cells[i][j], cells[i][k], cells[j][k]];
        if (2 * Math.max(a, b, c) > 1.1 * (a + b + c)) detours++;
      }
  return detours / triples;
}

function matrixKind(items: MatrixItem[]): MatrixInput | undefined {
  const diagonal = diagonalOf(items);
  if (items.length < 3) return undefined;
  if (peaksOnDiagonal(items)) return 'similarities';
  if (diagonal.some(Boolean)) {
    const isMirrored = items.every((a) => !items.some((b) => Math.abs(cellBetween(a, b) - cellBetween(b, a)) > 0));
    return isMirrored ? 'similarities' : undefined;
  }
  const cells = items.map((a) => items.map((b) => cellBetween(a, b) || cellBetween(b, a) || 0));
  const [least, greatest] = extent(cells.flat());
  const mayBeEither = greatest <= 1 || diagonal.every(Number.isNaN);
  return least < 0 || (mayBeEither && triangleViolations(cells) > 1 / 3) ? 'similarities' : 'distances';
}

/** What the table holds, if it is not plain measurements. */
export function recogniseMatrix(table: Table): MatrixInput | undefined {
  if (rankColumns(table)) return 'rankings';
  if (Math.abs(rowCountOf(table) - table.columns.length) > 10) return undefined;
  try {
    return matrixKind(matrixLayoutOf(table).items.slice(0, LOOKED_AT));
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}
