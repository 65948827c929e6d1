import type { Work } from '../../core/work';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import { cellAt, isGap, type Column } from '../../table/column';
import { durationText } from '../../table/duration-text';
import { rowCountOf, type Table } from '../../table/table';
import { joinedColumns } from '.';
import { typesClash } from './keys';
import { matchRows, nearMisses, rowCountAfter, tallyOf } from './match';
import type { JoinOptions } from './options';

const MOST_EXAMPLES = 3;
/** Examples are looked for among this many of a group's first rows. */
const MOST_SEARCHED = 5000;

/** Some rows of one of the two tables. */
export interface RowGroup {
  /** Their numbers, ascending. */
  rows: Int32Array;
  /** The first few of their keys. */
  examples: string[];
  hasMoreKeys: boolean;
}

/** A table's rows, each in one group. */
export interface SidePreview {
  matched: RowGroup;
  unmatched: RowGroup;
  /** A key with a gap matches nothing. */
  gaps: RowGroup;
}

export interface JoinPreview {
  here: SidePreview;
  there: SidePreview;
  /** The other table's rows whose key is there more than once, and how many such keys there are. */
  repeated: RowGroup & { keyCount: number };
  /** This table's rows that would match loosely, with the first one's key as each table writes it. */
  near?: RowGroup & { here: string; there: string };
  /** Why the step cannot run on these keys as it stands. */
  obstacle?: 'types' | 'repeats';
  /** The size of the result, or of what it would be with repeats allowed. */
  rowCount: number;
  columnCount: number;
}

function cellText(column: Column, row: number): string {
  const isDuration = column.type === 'number' && column.isDuration;
  return isDuration ? durationText(column.values[row]) : String(cellAt(column, row));
}

const keyText = (keys: readonly Column[], row: number) => keys.map((column) => cellText(column, row)).join(' · ');

function groupOf(table: Table, keys: readonly Column[], indices: Int32Array): RowGroup {
  const texts = new Set<string>();
  for (const row of indices.subarray(0, keys.length && MOST_SEARCHED)) {
    if (texts.add(keyText(keys, row)).size > MOST_EXAMPLES) break;
  }
  return {
    rows: takeCodes(table.rowNumbers, indices),
    examples: [...texts].slice(0, MOST_EXAMPLES),
    hasMoreKeys: texts.size > MOST_EXAMPLES || indices.length > MOST_SEARCHED,
  };
}

/** `sizesOpposite` counts the rows that the other side has under each code. */
function sideOf(table: Table, keys: readonly Column[], codes: Int32Array, sizesOpposite: Int32Array): SidePreview {
  const isMatched = (row: number) => codes[row] >= 0 && sizesOpposite[codes[row]] > 0;
  const hasGap = (row: number) => codes[row] < 0 && keys.some((column) => isGap(column, row));
  const where = (test: (row: number) => boolean) => indicesWhere(rowCountOf(table), test);
  return {
    matched: groupOf(table, keys, where(isMatched)),
    unmatched: groupOf(
      table,
      keys,
      where((row) => !isMatched(row) && !hasGap(row)),
    ),
    gaps: groupOf(table, [], where(hasGap)),
  };
}

/** What a join would do, from its keys alone. So it serves for a join that is refused too. */
export async function previewJoin(table: Table, other: Table, options: JoinOptions, work: Work): Promise<JoinPreview> {
  const match = matchRows(table, other, options);
  const [keysHere, keysThere] = [0, 1].map((side) => match.keys.map((pair) => pair[side]));
  const tally = tallyOf(match);
  const repeated = indicesWhere(
    rowCountOf(other),
    (row) => match.there[row] >= 0 && match.sizesThere[match.there[row]] > 1,
  );
  await work.pause();
  const near = options.loosely ? undefined : nearMisses(match);
  await work.pause();
  const refusesRepeats = repeated.length > 0 && !options.many && options.keep !== 'anti';
  return {
    here: sideOf(table, keysHere, match.here, match.sizesThere),
    there: sideOf(other, keysThere, match.there, match.sizesHere),
    repeated: { ...groupOf(other, keysThere, repeated), keyCount: tally.repeatedKeys },
    near: near?.here.length
      ? {
          ...groupOf(table, keysHere, near.here),
          here: keyText(keysHere, near.here[0]),
          there: keyText(keysThere, near.there[0]),
        }
      : undefined,
    obstacle: !options.loosely && match.keys.some(typesClash) ? 'types' : refusesRepeats ? 'repeats' : undefined,
    rowCount: rowCountAfter(tally, options.keep),
    columnCount: table.columns.length + joinedColumns(table, other, options).length,
  };
}
