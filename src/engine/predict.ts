import { freshTable, type Predictor } from '../analyses/predictor';
import type { AnalysisOptions } from '../analyses/registry';
import { quoted } from '../core/words';
import { unmetered, type Work } from '../core/work';
import type { Source } from '../recipe/recipe';
import { sourceFor } from '../recipe/tables';
import type { DataFile } from '../table/read';
import { rowCountOf, unusedName } from '../table/table';
import { extendedCsv } from '../table/write/lines';
import { readNewRows } from './new-rows';
import { extrapolationNotes } from './extrapolation';
import { mainReasons, type ReasonsWanted } from './main-reasons';
import { reasonsFor, type NewRows } from './reasons';
import type { Workspace } from './workspace';

/** The outputs for rows given as columns, and what the user must know about them. */
export async function predictRows(predictor: Predictor, rows: NewRows, work: Work) {
  const { inputs, rowCount } = rows;
  const outputs = await predictor.predict(freshTable(predictor.base, inputs, rowCount), work);
  const unpredicted = await reasonsFor(predictor, rows, outputs[0], unmetered(work));
  const notes = await extrapolationNotes(predictor, inputs, unmetered(work));
  return { outputs, unpredicted, notes: predictor.intervalNote ? [...notes, predictor.intervalNote] : notes };
}

/** A new file as CSV, with an analysis's predictions after its own columns: every row, in its order. */
export async function predictFile(
  workspace: Workspace,
  source: Source,
  options: AnalysisOptions,
  file: DataFile,
  work: Work,
  reasons?: ReasonsWanted,
) {
  const [fitting, reading, predicting, explaining, spelling, writing] = work.split([8, 1, 1, reasons ? 20 : 0, 2, 1]);
  const predictor = await workspace.predictorForNewRows(source, options, fitting);
  const { settings, options: given } = await workspace.read(sourceFor(source, options.table).data, unmetered(reading));
  const {
    table,
    asWritten,
    inputs,
    textsOf,
    notes: readNotes,
  } = await readNewRows(file, predictor, given, settings, reading);
  const rows = { inputs, rowCount: rowCountOf(table), textsOf };
  const { outputs, unpredicted, notes } = await predictRows(predictor, rows, predicting);
  const main = reasons && (await mainReasons(predictor, rows, reasons, explaining));
  const added = [...outputs, ...(main?.columns ?? []), ...(unpredicted ? [unpredicted.reasons] : [])].map((column) => ({
    ...column,
    name: unusedName(table, column.name),
  }));
  const ownNames = table.columns.map(({ name }) => name);
  const runs = await asWritten(spelling);
  const written = await extendedCsv([...ownNames, ...added.map(({ name }) => name)], runs, added, writing);
  return {
    csv: written.file,
    rowCount: rowCountOf(table),
    ownNames,
    firstRows: runs.find(({ ends }) => ends.length > 0)!.firstRows,
    added,
    notes: [
      ...predictor.notes,
      ...readNotes,
      ...notes,
      ...(main?.notes ?? []),
      ...(unpredicted ? [`${unpredicted.note} The column ${quoted(added.at(-1)!.name)} gives each row’s cause.`] : []),
      ...written.notes,
    ],
  };
}
