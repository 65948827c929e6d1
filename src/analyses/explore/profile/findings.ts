import { counted, percent } from '../../../core/words';
import { bounds, gaps, infinities, mostlyGaps, outlierCheck, spellings } from './cell-checks';
import { codedDates, constants, empty, identifiers, manyLevels, prose } from './column-checks';
import { findingsOf, type QualityCheck, type Profiled, type QualityFinding } from './finding';
import { noAnswerCodes } from './missing-codes';

function duplicates(count: number, rows: number): QualityFinding[] {
  if (count === 0) return [];
  const text =
    `${counted(count, 'row repeats', 'rows repeat')} an earlier one in every column (${percent(count / rows)}). ` +
    'That is a fault only if the same case was recorded twice.';
  const actions = [{ label: 'Remove the repeats', steps: [{ kind: 'deduplicate' as const }] }];
  return [{ tag: 'Duplicates', level: 'advice', text, columns: [], actions }];
}

/** What is wrong with the data, with what matters most first. */
export function findingsIn(columns: Profiled[], rows: number, duplicateRows: number): QualityFinding[] {
  if (rows === 0) return [];
  const run = (check: QualityCheck, among: Profiled[]) => findingsOf(check, check.find(among, rows), rows);
  // Nothing more is said about a column that is best dropped or replaced.
  const useless = new Set([empty, prose, identifiers, constants].flatMap((check) => check.find(columns, rows)));
  const useful = columns.filter((column) => !useless.has(column));
  return [
    ...run(empty, columns),
    ...run(spellings, useful),
    ...run(identifiers, columns),
    ...run(prose, columns),
    ...run(codedDates, useful),
    ...run(noAnswerCodes, useful),
    ...run(infinities, useful),
    ...run(bounds, useful),
    ...run(mostlyGaps, useful),
    ...run(gaps, useful),
    ...duplicates(duplicateRows, rows),
    ...run(outlierCheck, useful),
    ...run(manyLevels, useful),
    ...run(constants, columns),
  ];
}
