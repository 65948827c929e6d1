import { quoted } from '../../../core/words';
import { extent } from '../../../numeric/summary';
import { sumOf } from '../../../numeric/vectors';
import type { Column } from '../../column';
import { marksValueGap } from '../markers';
import { cellKindOf } from './rows';

/** What spreadsheets call a row of totals, by language. */
const TOTAL_WORDS = Object.values({
  english: 'totals?|sums?',
  german: 'summe|gesamt(summe|ergebnis)?|insgesamt',
  czechAndSlovak: 'celkem|celkový součet|součet|spolu',
  polish: 'razem|suma',
  frenchAndItalian: 'somme|totale',
  dutchAndNordic: 'totaal|totalt',
  croatian: 'ukupno',
  hungarian: 'összesen',
  russian: 'итого|всего',
  chineseAndJapanese: '合計|合计|总计',
  korean: '합계|총계',
});

export const TOTAL_WORD = TOTAL_WORDS.join('|');

const TOTAL = new RegExp(`^(grand |overall )?(${TOTAL_WORD})(?!\\p{L})`, 'iu');

const CREDIT =
  /^(sources?|notes?|quelle|zdroj|fuente|fonte) ?:|^(data )?(generated|exported|extracted|printed) (on|by|at|from) |^©/i;

/** Under a table of several columns, a remark is a lone cell, or a credit such as "Source: census, 2021". */
function isRemark([first, ...rest]: readonly string[], column: Column | undefined): boolean {
  if (CREDIT.test(first) && rest.length > 0 && (!rest.at(-1) || !rest.some((text) => /\d/.test(text)))) return true;
  if (!first || rest.length === 0 || rest.some(Boolean) || marksValueGap(first)) return false;
  if (/^([-=*_`~])\1\1|^\(\d+ rows?\b/.test(first)) return true;
  if (column && column.type !== 'category') return cellKindOf(first) === 'word';
  const isSentence = rest.length > 1 && first.split(' ').length > 3;
  return isSentence || /^([#*†] |\(?\w\) |\p{L}[\p{L} ]{0,30}: |https?:\/\/|end of |page \d)/iu.test(first);
}

/** How the value in `row` compares with the sum of those above it. Shown totals are often rounded. */
function compareWithSum(values: Float64Array, row: number, tolerance: number) {
  let sum = 0;
  let size = 0;
  let terms = 0;
  for (let above = 0; above < row; above++) {
    if (!values[above]) continue;
    sum += values[above];
    size += Math.abs(values[above]);
    terms++;
  }
  return { terms, isSum: Math.abs(sum - values[row]) <= tolerance * size };
}

function totalsColumns(cells: readonly string[], columns: readonly (Column | undefined)[], row: number): boolean {
  // pandas calls its margins All.
  const isLabelled = cells[0] === 'All' || cells.some((text) => TOTAL.test(text));
  const filled = columns
    .filter((column) => column?.type === 'number')
    .filter(({ values }) => !Number.isNaN(values[row]));
  if (isLabelled) {
    return filled.map(({ values }) => compareWithSum(values, row, 2e-3)).some(({ isSum, terms }) => isSum && terms > 0);
  }
  // Without a label only the sums can tell, and 1, 2, 3 is not a total.
  let telling = 0;
  for (const { values } of filled) {
    const { isSum, terms } = compareWithSum(values, row, 1e-9);
    if (!isSum) return false;
    if (terms >= 3) telling++;
  }
  const hasBlankLabel = cells[0] === '' && columns[0]?.type === 'category';
  return telling >= (hasBlankLabel ? 1 : 2);
}

const AVERAGE = /^(average|avg\.?|mean|mittelwert|durchschnitt|moyenne|průměr):?$/i;

/** Whether `row` holds the mean of the values above it, perhaps rounded. Years or constants are all near their mean. */
function isMean(values: Float64Array, row: number): boolean {
  const above = values.subarray(0, row).filter((value) => !Number.isNaN(value));
  const [least, greatest] = extent(above);
  return Math.abs(values[row] - sumOf(above) / above.length) < 2e-3 * (greatest - least);
}

/** Whether a row is the only one labelled as an average, which is also a rating, and most of its numbers are means. */
function averagesColumns(cells: readonly string[], columns: readonly (Column | undefined)[], row: number): boolean {
  const at = cells.findIndex(Boolean);
  const labels = columns[at];
  if (!AVERAGE.test(cells[at])) return false;
  if (labels?.type === 'category' && labels.codes.indexOf(labels.codes[row]) < row) return false;
  const filled = columns
    .filter((column) => column?.type === 'number')
    .filter(({ values }) => !Number.isNaN(values[row]));
  return 2 * filled.filter(({ values }) => isMean(values, row)).length > filled.length;
}

/** How many of the last rows are remarks, averages or totals, and the notes that say so. */
export function findFooter(tail: readonly string[][], columns: readonly (Column | undefined)[], rowCount: number) {
  const notes: string[] = [];
  let rows = 0;
  while (rows < tail.length - 1 && isRemark(tail.at(-1 - rows)!, columns[0])) rows++;
  if (rows) notes.push(`What stands under the table, from ${quoted(tail.at(-rows)![0])}, is left out.`);
  if (rows < tail.length && averagesColumns(tail.at(-1 - rows)!, columns, rowCount - 1 - rows)) {
    notes.push(`The row ${quoted(tail.at(-1 - rows)!.find(Boolean)!)} averages the columns and is left out.`);
    rows++;
  }
  const last = tail.at(-1 - rows);
  if (last && totalsColumns(last, columns, rowCount - 1 - rows)) {
    rows++;
    notes.push(`The last row, which begins with ${quoted(last.find(Boolean)!)}, totals the columns and is left out.`);
  } else if (last?.some((text) => TOTAL.exec(text)?.[0] === text)) {
    notes.push(
      'The last row is labelled as a total, but is not the sum of the others and is kept. Filter it out if need be.',
    );
  }
  return { rows, notes };
}
