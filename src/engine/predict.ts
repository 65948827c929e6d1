import { freshTable, type Predictor } from '../analyses/predictor';
import type { AnalysisOptions } from '../analyses/registry';
import { unmetered, type Work } from '../core/work';
import type { Source } from '../recipe/recipe';
import type { Column } from '../table/column';
import type { DataFile } from '../table/read';
import { rowCountOf, unusedName } from '../table/table';
import { extendedCsv } from '../table/write/lines';
import { readNewRows } from './new-rows';
import { noveltyNotes, unpredictedNotes } from './novelty';
import type { Workspace } from './workspace';

/** The outputs for rows given as columns, and what the user must know about them. */
export async function predictRows(predictor: Predictor, inputs: readonly Column[], rowCount: number, work: Work) {
  const outputs = await predictor.predict(freshTable(predictor.base, inputs, rowCount), work);
  return { outputs, notes: [...noveltyNotes(predictor, inputs), ...unpredictedNotes(outputs, inputs)] };
}

/** A new file as CSV, with an analysis's predictions after its own columns: every row, in its order. */
export async function predictFile(
  workspace: Workspace,
  source: Source,
  options: AnalysisOptions,
  file: DataFile,
  work: Work,
) {
  const [fitting, reading, predicting, spelling, writing] = work.split([8, 1, 1, 2, 1]);
  const predictor = await workspace.predictor(source, options, fitting);
  const { settings } = await workspace.read(source.data, unmetered(reading));
  const {
    table,
    asWritten,
    inputs,
    notes: readNotes,
  } = await readNewRows(file, predictor, source.data, settings, reading);
  const { outputs, notes } = await predictRows(predictor, inputs, rowCountOf(table), predicting);
  const added = outputs.map((column) => ({ ...column, name: unusedName(table, column.name) }));
  const ownNames = table.columns.map(({ name }) => name);
  const runs = await asWritten(spelling);
  return {
    csv: await extendedCsv([...ownNames, ...added.map(({ name }) => name)], runs, added, writing),
    rowCount: rowCountOf(table),
    ownNames,
    firstRows: runs.find(({ ends }) => ends.length > 0)!.firstRows,
    added,
    notes: [...predictor.notes, ...readNotes, ...notes],
  };
}
