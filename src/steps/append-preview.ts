import { countGaps, type Column, type ColumnType } from '../table/column';
import { convertColumn } from '../table/read/convert';
import { filledAmong, type StackedPart } from '../table/stack';
import { rowCountOf, type Table } from '../table/table';
import { linedUp } from './append';
import type { StepInput } from './registry';

/** A step that lines a column up, for the table at this place among those that are stacked. */
export interface Repair {
  table: number;
  step: StepInput;
}

/** A column that is not the same in every table. */
export interface Misfit {
  name: string;
  fault: 'spelling' | 'type' | 'missing';
  /** The column in each table, or null where that lacks it. */
  parts: ({ name: string; type: ColumnType } | null)[];
  /** Empty unless the repair is sure, and loses nothing. */
  repairs: Repair[];
}

export interface AppendPreview {
  rowCounts: number[];
  /** Of the result, without the one that tells the tables apart. */
  columnCount: number;
  alignedCount: number;
  misfits: Misfit[];
}

type Lined = ReturnType<typeof linedUp>[number];

const isColumn = (part: StackedPart): part is Column => typeof part !== 'number';

/** Symbols stay, since `growth` and `growth %` differ. */
const spellingOf = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_.-]+/g, '') || name;

/** Names that differ only in case or spacing are one column, unless some table has two of them. */
function withSpellingsMerged(columns: readonly Lined[]): Lined[] {
  const bySpelling = new Map<string, Lined[]>();
  for (const column of columns) {
    const spelling = spellingOf(column.name);
    bySpelling.set(spelling, [...(bySpelling.get(spelling) ?? []), column]);
  }
  return [...bySpelling.values()].flatMap((alike) => {
    const found = alike[0].parts.map((_, table) => alike.map(({ parts }) => parts[table]).filter(isColumn));
    if (found.some(({ length }) => length > 1)) return alike;
    return { name: alike[0].name, parts: found.map(([column], table) => column ?? alike[0].parts[table]) };
  });
}

/** Text converts where every cell fits, and none is a code such as 007. */
function convertsWhole(column: Column, type: ColumnType): boolean {
  if (column.type !== 'category' || (type === 'number' && column.levels.some((level) => /^0\d|^\d{16}/.test(level))))
    return false;
  return !column.codeOf && countGaps(convertColumn(column, type)) === countGaps(column);
}

function conversionsOf({ name, parts }: Lined): Repair[] {
  const filled = filledAmong(parts);
  const to = filled.find(({ type }) => type !== 'category')!.type;
  const others = filled.filter(({ type }) => type !== to);
  if (!others.every((column) => convertsWhole(column, to))) return [];
  return parts.flatMap((part, table) =>
    isColumn(part) && others.includes(part) ? { table, step: { kind: 'convert', columns: [name], to } } : [],
  );
}

function misfitOf(column: Lined): Misfit | undefined {
  const { name } = column;
  const parts = column.parts.map((part) => (isColumn(part) ? { name: part.name, type: part.type } : null));
  const renames = parts.flatMap((part, table): Repair[] =>
    part && part.name !== name ? [{ table, step: { kind: 'rename', column: part.name, to: name } }] : [],
  );
  if (renames.length) return { name, fault: 'spelling', parts, repairs: renames };
  if (new Set(filledAmong(column.parts).map(({ type }) => type)).size > 1)
    return { name, fault: 'type', parts, repairs: conversionsOf(column) };
  return parts.includes(null) ? { name, fault: 'missing', parts, repairs: [] } : undefined;
}

const FAULTS: Misfit['fault'][] = ['spelling', 'type', 'missing'];

/** How the tables' columns line up, with those that can be repaired first. */
export function previewAppend(tables: readonly Table[]): AppendPreview {
  const lined = linedUp(tables);
  const columns = withSpellingsMerged(lined);
  const misfits = columns.flatMap((column) => misfitOf(column) ?? []);
  return {
    rowCounts: tables.map(rowCountOf),
    columnCount: lined.length,
    alignedCount: columns.length - misfits.length,
    misfits: misfits.toSorted((a, b) => FAULTS.indexOf(a.fault) - FAULTS.indexOf(b.fault)),
  };
}
