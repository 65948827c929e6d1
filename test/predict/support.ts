import Papa from 'papaparse';
import { predictFile } from '../../src/engine/predict';
import { tableOf } from '../../src/table/table';
import { cellsOf, recipeOf, toCsv, workspaceOf } from '../support/tables';

const file = (name, columns) => ({ name, bytes: new Blob([typeof columns === 'string' ? columns : toCsv(columns)]) });

/** The file that Predict gives for the `fresh` rows, by column, and its notes as one text. */
export async function predict(old, fresh, analysis, { steps = [], others = [], reasons } = {}) {
  const recipe = recipeOf({ steps, analyses: [{ id: 'it', ...analysis }, ...others] });
  const workspace = workspaceOf(old);
  const { csv, added, rowCount, notes } = await predictFile(
    workspace,
    recipe,
    recipe.analyses[0],
    file('new.csv', fresh),
    workspace.startJob(),
    reasons,
  );
  const { data, meta } = Papa.parse(await csv.text(), { header: true, skipEmptyLines: true });
  const written = Object.fromEntries(meta.fields.map((name) => [name, data.map((row) => row[name] || null)]));
  return { cells: { ...written, ...cellsOf(tableOf(added, rowCount)) }, notes: notes.join(' ') };
}

export const linear = (formula, more) => ({ kind: 'model', formula, learner: { kind: 'linear' }, ...more });
