import type { Predictor } from '../../analyses/predictor';
import { analysisFor } from '../../analyses/registry';
import { titleOf } from '../../core/kinds';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Work } from '../../core/work';
import { unusedName } from '../../table/table';
import { clusterSql } from './clusters';
import { DIALECTS, type DialectName } from './dialects';
import { modelOutputs } from './model';
import { Query } from './query';
import { rowsAfter } from './steps';

export interface SqlTarget {
  dialect: DialectName;
  table: string;
}

async function outputsOf(q: Query, { parts }: Predictor, work: Work) {
  if ('pipeline' in parts) return modelOutputs(await rowsAfter(q, parts.pipeline.lessons, work), parts);
  if (parts.kind === 'kmeans')
    return [{ name: 'prediction', sql: clusterSql(await rowsAfter(q, parts.lessons, work), parts) }];
  throw new Problem(`${quoted(titleOf(analysisFor(parts)))} cannot be written as SQL. Choose k-means or a model.`);
}

/** One SELECT that gives a table's own columns and what the predictor makes of each row. */
export async function scoringSql(predictor: Predictor, { dialect, table }: SqlTarget, work: Work): Promise<string> {
  if (table.split('.').some((part) => !part.trim()))
    throw new Problem('The table needs a name, such as customers or sales.customers.');
  const q = new Query(DIALECTS[dialect]);
  const outputs = await outputsOf(q, predictor, work);
  return q.select(
    table,
    outputs.map(({ name, sql }) => ({ name: unusedName(predictor.base, name), sql })),
  );
}
