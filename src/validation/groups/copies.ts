import type { Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { sumOf } from '../../numeric/vectors';
import { allTied, type TiedRows } from '../../steps/groups';
import { countRepeats, tiesAfter } from '../../steps/ties';
import type { Column } from '../../table/column';
import type { Variable } from '../../table/frame';
import { countsRows, roleOf } from '../../table/role';
import { dataColumns } from '../../table/table';
import type { Question } from '../question';
import { differs, meanDistance, setsWhere } from './alike';

/** Were the columns independent, a pattern expected in more rows than this could well repeat by chance. */
const RARE = 0.1;
/** A pattern in a larger share of the rows, such as all zeros, is a usual case that new rows will have too. */
const COMMON = 0.1;
const FEW_ROWS = 5;
/** How often copies may differ in the target, as a share of how often any two rows do. Numbers seldom agree by luck. */
const MOST_DISCORD = { number: 0.5, category: 0.1 };

/** For each row, the share of the rows that have its value. */
async function sharesIn(column: Column, rowCount: number, work: Work): Promise<Float64Array> {
  const { rows, leaders } = await tiesAfter(allTied(rowCount), [column], work);
  const sizes = sizesOf(leaders, rowCount);
  const shares = new Float64Array(rowCount).fill(1 / rowCount);
  rows.forEach((row, i) => (shares[row] = sizes[leaders[i]] / rowCount));
  return shares;
}

/** Those of the rows alike in `columns` that are copies, rather than alike by chance. One pair alone is taken for chance. */
async function copiesAmong(
  alike: TiedRows,
  columns: readonly Column[],
  target: Variable,
  rowCount: number,
  work: Work,
) {
  const unusual = setsWhere(alike, rowCount, (_, size) => size <= Math.max(FEW_ROWS, COMMON * rowCount));
  if (countRepeats(unusual) < 2) return undefined;
  const sizes = sizesOf(unusual.leaders, rowCount);
  const firsts = unusual.rows.filter((row) => sizes[row] > 0);
  const expected = new Float64Array(rowCount).fill(rowCount);
  for (const column of columns) {
    if (firsts.every((first) => expected[first] < RARE)) break;
    const shares = await sharesIn(column, rowCount, work);
    // A pattern's own repeats must not make its values look common.
    for (const first of firsts) expected[first] *= shares[first] - (sizes[first] - 1) / rowCount;
  }
  const rare = setsWhere(unusual, rowCount, (first) => expected[first] < RARE);
  if (countRepeats(rare) < 2) return undefined;
  // Columns that depend on each other, such as a store's size and town, also make rows alike, but not in the target.
  const usualDiscord = 1 - sumOf(await sharesIn(target, rowCount, work)) / rowCount;
  return meanDistance(rare, target, differs) <= MOST_DISCORD[target.type] * usualDiscord ? rare : undefined;
}

/** Copies often get numbers of their own, so identifiers do not count. Numbers come first, as they leave fewest ties. */
const comparable = (columns: readonly Column[]) =>
  columns
    .filter((column) => !roleOf(column) && !countsRows(column))
    .toSorted((a, b) => Number(a.type === 'category') - Number(b.type === 'category'));

/** The copies among the rows of the question's table: in all its columns, or failing that in the inputs. */
export async function findCopies(
  { unencoded: { table, frame }, actual, leftOut }: Question,
  work: Work,
): Promise<TiedRows | undefined> {
  const { rowCount } = frame;
  const inputs = comparable(frame.inputs);
  const known = new Set([actual.name, ...leftOut, ...inputs.map(({ name }) => name)]);
  const others = comparable(dataColumns(table).filter(({ name }) => !known.has(name)));
  const alike = await tiesAfter(allTied(rowCount), inputs, work);
  const wholly = others.length
    ? await copiesAmong(await tiesAfter(alike, others, work), [...inputs, ...others], actual, rowCount, work)
    : undefined;
  return wholly ?? copiesAmong(alike, inputs, actual, rowCount, work);
}
