import { Problem } from '../core/problem';
import { quoted, whole } from '../core/words';
import { indicesWhere } from '../numeric/indices';
import { GAP, type Column } from '../table/column';
import { distinctUpTo } from '../table/distinct';
import { levelCondition } from '../table/expression/conditions';
import { nameCode } from '../table/expression/syntax';
import { asCategory } from '../table/levels';

export interface Group {
  name: string;
  /** The level's index among its column's levels. Null for the group of all other rows. */
  code: number | null;
  /** What its rows meet. */
  condition: string;
}

export interface Grouping {
  groups: Group[];
  /** For each row, an index into `groups`. */
  members: Int32Array;
}

export const MOST_GROUPS = 200;

/** The indices of the counts above zero, from the greatest down. */
export const commonestFirst = (counts: Int32Array) =>
  Array.from(indicesWhere(counts.length, (code) => counts[code])).sort((a, b) => counts[b] - counts[a]);

/** Refuses a column with too many values to stand for groups. */
export function checkGroupCount(column: Column): void {
  if (distinctUpTo(column, MOST_GROUPS) <= MOST_GROUPS) return;
  const wayOut = column.type === 'category' ? 'merge its rare levels' : 'put it into bins';
  throw new Problem(
    `${quoted(column.name)} has over ${whole(MOST_GROUPS)} different values, too many for groups. Choose another column, or ${wayOut} first.`,
  );
}

/** Each row's group, where `groupOf` lists that of a gap and then that of each level. */
function membersOf(codes: Int32Array, rows: Int32Array, groupOf: Int32Array): Int32Array {
  const members = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) members[i] = groupOf[codes[rows[i]] - GAP];
  return members;
}

/** The given rows by level, in the levels' order. Gaps and the levels past the `most` commonest make one last group. */
export function groupByLevel(column: Column, rows: Int32Array, most = Infinity): Grouping {
  if (column.type !== 'category') checkGroupCount(column);
  const { name, codes, levels } = asCategory(column);
  const counts = new Int32Array(levels.length);
  let gaps = 0;
  for (let i = 0; i < rows.length; i++) {
    if (codes[rows[i]] === GAP) gaps++;
    else counts[codes[rows[i]]]++;
  }
  const used = commonestFirst(counts);
  const kept = used.slice(0, most).sort((a, b) => a - b);
  const groups = kept.map((code): Group => ({
    name: levels[code],
    code,
    condition: column.type === 'number' ? `${nameCode(name)} == ${levels[code]}` : levelCondition(name, levels[code]),
  }));

  const hasOthers = kept.length < used.length;
  if (hasOthers || gaps) {
    const isOther = `!(${groups.map(({ condition }) => condition).join(' || ')})`;
    const tests = [...(hasOthers ? [isOther] : []), ...(gaps ? [`isMissing(${nameCode(name)})`] : [])];
    const label = hasOthers ? (gaps ? '(other or missing)' : '(other)') : '(missing)';
    groups.push({ name: label, code: null, condition: `(${tests.join(' || ')})` });
  }
  const groupOf = new Int32Array(levels.length + 1).fill(kept.length);
  for (const [index, code] of kept.entries()) groupOf[code - GAP] = index;
  return { groups, members: membersOf(codes, rows, groupOf) };
}

/** The cross-table of two groupings of the same rows, each of which counts once unless it has a weight. */
export function crossTabulate(down: Grouping, across: Grouping, weightOf?: (index: number) => number): number[][] {
  const counts = down.groups.map(() => across.groups.map(() => 0));
  for (let i = 0; i < down.members.length; i++) counts[down.members[i]][across.members[i]] += weightOf?.(i) ?? 1;
  return counts;
}

/** The note on levels that were drawn as one, if there were any. */
export const poolingNotes = (name: string, groups: Group[], most: number) =>
  groups.some((group) => group.code === null && group.name !== '(missing)')
    ? [`The ${most} commonest values of ${quoted(name)} are shown apart, and the rest together.`]
    : [];
