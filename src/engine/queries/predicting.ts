import { typicalColumn, typicalRow } from '../../analyses/model/explain/typical';
import { fittedStepsOf, type Predictor } from '../../analyses/predictor';
import type { AnalysisOptions } from '../../analyses/registry';
import { Problem } from '../../core/problem';
import { whole } from '../../core/words';
import type { Source } from '../../recipe/recipe';
import { typedContent, withContent } from '../../steps/cells';
import { openColumnsOf } from '../../steps/open-levels';
import { cellAt } from '../../table/column';
import type { DataFile } from '../../table/read';
import { columnNamed, indexOfRow } from '../../table/table';
import { keyLevels } from '../lookups';
import { reasonsForRow, type ReasonsWanted } from '../main-reasons';
import { predictFile, predictRows } from '../predict';
import { requirementsOf } from '../requirements';
import type { QueryContext } from './query';

const PREVIEW_COLUMNS = 4;
const MOST_LEVELS = 200;

interface Request {
  source: Source;
  options: AnalysisOptions;
}

/** The columns that a typed row needs, each with a typical value to start from. */
export async function predictorInputs({ source, options }: Request, { workspace, work }: QueryContext) {
  const predictor = await workspace.predictorForNewRows(source, options, work);
  const { known, needed, lookups, notes } = predictor;
  const { texts } = openColumnsOf(fittedStepsOf(predictor));
  const inputs = [];
  for (const column of typicalRow(needed.map(known), lookups.keysOnly, 'median')) {
    const { name, type } = column;
    const own = known(name);
    const all = own.type === 'category' && [
      ...new Set([...((await keyLevels(predictor, name, work)) ?? []), ...own.levels]),
    ];
    const levels = all && all.length <= MOST_LEVELS && !texts.has(name) ? all : undefined;
    inputs.push({ name, type, levels, typical: String(cellAt(column, 0) ?? '') });
  }
  const { parts } = predictor;
  /** What a model predicts. Only a model has reasons. */
  const target = 'pipeline' in parts ? parts.pipeline.training.target.type : undefined;
  return { inputs, notes, target, requirements: requirementsOf(predictor) };
}

/** One of the table's rows, as a text for each of those columns. */
export async function rowAsTyped(
  { source, options, row }: Request & { row: number },
  { workspace, work }: QueryContext,
) {
  const { parts, base, needed } = await workspace.predictorForNewRows(source, options, work);
  const table = 'pipeline' in parts ? parts.pipeline.corrected : base;
  const place = indexOfRow(table, row);
  if (place === undefined) throw new Problem(`The table has no row ${whole(row)}.`);
  return needed.map((name) => String(cellAt(columnNamed(table, name), place) ?? ''));
}

const typedRow = ({ needed, known }: Predictor, typed: readonly string[]) =>
  needed.map((name, at) => {
    const column = typicalColumn(known(name), 'median');
    return withContent(column, Int32Array.of(0), typedContent(column, typed[at]));
  });

/** The prediction for one row, typed as a text for each of those columns. */
export async function whatIf(
  { source, options, typed }: Request & { typed: string[] },
  { workspace, work }: QueryContext,
) {
  const predictor = await workspace.predictorForNewRows(source, options, work);
  const inputs = typedRow(predictor, typed);
  const { outputs, unpredicted, notes } = await predictRows(predictor, { inputs, rowCount: 1 }, work);
  return {
    outputs: outputs.map((column) => ({ name: column.name, cell: cellAt(column, 0) })),
    reason: unpredicted?.reasons.levels[0],
    notes,
  };
}

/** The reasons for that prediction. */
export async function typedReasons(
  { source, options, typed }: Request & { typed: string[] },
  { workspace, work }: QueryContext,
) {
  const predictor = await workspace.predictorForNewRows(source, options, work);
  return reasonsForRow(predictor, typedRow(predictor, typed), work);
}

/** A new file with its predictions as CSV, and its first rows to look at. */
export async function predictions(
  { source, options, file, reasons }: Request & { file: DataFile; reasons?: ReasonsWanted },
  { workspace, work }: QueryContext,
) {
  const { added, ownNames, firstRows, ...predicted } = await predictFile(
    workspace,
    source,
    options,
    file,
    work,
    reasons,
  );
  return {
    ...predicted,
    names: [...ownNames.slice(0, PREVIEW_COLUMNS), ...added.map(({ name }) => name)],
    addedCount: added.length,
    rows: firstRows.map((texts, row) => [
      ...texts.slice(0, PREVIEW_COLUMNS),
      ...added.map((column) => cellAt(column, row)),
    ]),
  };
}
