import { LEVEL, orBecause, P_VALUE } from '../../explore/wording';
import type { Datum, TableBlock, TableColumn, TableRow } from '../../presentation';
import { TERM } from './coefficients';
import { DF, NOTHING_ADDED } from './shared';

interface TermTest {
  term: string;
  df: number;
  pValue: number | null;
}

const KINDS = {
  givenOthers: {
    title: 'Each term given the others',
    caption: 'What is lost without the term, with all others kept except interactions that hold it (type II).',
  },
  sequential: {
    title: 'Terms in order',
    caption: 'What each term adds to those above it (type I), so the order of the formula matters.',
  },
};

/** An ANOVA or deviance table of each kind that the fit has. `why` explains a test that is missing. */
export function termTables<Row extends TermTest>(
  anova: { sequential?: Row[]; givenOthers: Row[] } | undefined,
  table: { columns: TableColumn[]; cells: (row: Row) => (number | null)[]; why: string; last?: TableRow },
): TableBlock[] {
  return (['givenOthers', 'sequential'] as const).flatMap((kind) => {
    const rows = anova?.[kind]?.map((row): TableRow => {
      const cells = [...table.cells(row), row.pValue].map((cell): Datum =>
        orBecause(cell, row.df ? table.why : NOTHING_ADDED),
      );
      return { cells: [row.term, row.df, ...cells], tone: (row.pValue ?? 1) < LEVEL ? 'marked' : undefined };
    });
    if (!rows?.length) return [];
    const columns = [TERM, DF, ...table.columns, P_VALUE];
    return { type: 'table', ...KINDS[kind], columns, rows: table.last ? [...rows, table.last] : rows };
  });
}
