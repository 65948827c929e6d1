import { counted, quotedList } from '../../../core/words';
import type { StepInput } from '../../../steps/registry';
import type { MissingCodes } from '../../../table/missing-codes';
import type { NumberColumn } from '../../../table/column';
import type { Role } from '../../../table/role';
import type { ColumnProfile } from './column';

export type Profiled = ColumnProfile & {
  name: string;
  role?: Role;
  missingCodes?: MissingCodes;
  isProse?: boolean;
  isEncoded?: boolean;
} & Pick<NumberColumn, 'bounds'>;

export interface Fix {
  label: string;
  steps: StepInput[];
}

export interface QualityFinding {
  tag: string;
  /** `warning` spoils results if it stays; `advice` may be fine. */
  level: 'warning' | 'advice';
  text: string;
  columns: string[];
  /** The best first. */
  actions: Fix[];
}

/** One kind of fault that a column can have. */
export interface QualityCheck<Subject extends Profiled = Profiled> {
  tag: string;
  level: QualityFinding['level'];
  /** The columns that have it, the worst first. */
  find(columns: Profiled[], rows: number): Subject[];
  /** What is wrong with one column, to follow its name. */
  one(column: Subject, rows: number): string;
  /** What is wrong with several, to follow "5 columns". */
  many: string;
  fixes(columns: Subject[]): Fix[];
}

export const namesOf = (columns: Profiled[]) => columns.map(({ name }) => name);

export const dropping = (columns: Profiled[]): Fix => ({
  label: columns.length === 1 ? 'Drop the column' : `Drop ${counted(columns.length, 'column')}`,
  steps: [{ kind: 'drop', columns: namesOf(columns) }],
});

const MOST_APART = 3;

/** A finding for each column, or one for them all where they are many. */
export function findingsOf(check: QualityCheck, columns: Profiled[], rows: number): QualityFinding[] {
  const finding = (about: Profiled[], text: string) => ({
    tag: check.tag,
    level: check.level,
    text,
    columns: namesOf(about),
    actions: check.fixes(about),
  });
  const sentence = (column: Profiled) => `${quotedList([column.name])} ${check.one(column, rows)}`;
  if (columns.length <= MOST_APART) return columns.map((column) => finding([column], sentence(column)));
  const named = namesOf(columns).some(({ length }) => length > 30) ? 2 : 5;
  const together = `${counted(columns.length, 'column')} ${check.many}: ${quotedList(namesOf(columns), named)}.`;
  return [finding(columns, `${together} ${sentence(columns[0])}`)];
}
