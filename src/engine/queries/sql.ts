import type { AnalysisOptions } from '../../analyses/registry';
import { scoringSql, type SqlTarget } from '../../export/sql';
import { DIALECTS, LARGE_QUERY } from '../../export/sql/dialects';
import { asOneTable } from '../../export/sql/names';
import type { Source } from '../../recipe/recipe';
import { sourceFor } from '../../recipe/tables';
import type { QueryContext } from './query';

/** The query that scores a table with an analysis fitted on all rows, and what the user must know about it. */
export async function sql(
  { source, options, ...target }: SqlTarget & { source: Source; options: AnalysisOptions },
  { workspace, work }: QueryContext,
) {
  const predictor = await workspace.predictorForNewRows(source, options, work);
  // DuckDB reads a file by its name, whose dots part no schemas.
  const table =
    target.table === workspace.fileFor(sourceFor(source, options.table).data).name
      ? asOneTable(target.table)
      : target.table;
  const { text, notes } = await scoringSql(predictor, { ...target, table }, work);
  const advice = text.length > LARGE_QUERY ? [DIALECTS[target.dialect].adviceIfLarge] : [];
  return { text, notes: [...notes, ...advice] };
}
