import type { Predictor } from '../../analyses/predictor';
import { analysisFor } from '../../analyses/registry';
import { isUnsupported, titleOf } from '../../core/kinds';
import { Problem } from '../../core/problem';
import { quoted, quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { attachedWriter } from './clusters';
import { DIALECTS, type DialectName } from './dialects';
import { modelOutputs } from './model';
import { distinctNames } from './names';
import { Query } from './query';
import { rowsAfter } from './steps';

export interface SqlTarget {
  dialect: DialectName;
  table: string;
}

async function outputsOf(q: Query, { parts }: Predictor, work: Work) {
  if ('pipeline' in parts) return modelOutputs(await rowsAfter(q, parts.pipeline.fittedSteps, work), parts);
  const write = attachedWriter(parts);
  if (isUnsupported(write))
    throw new Problem(`${quoted(titleOf(analysisFor(parts)))} cannot be written as SQL. ${write.reason}`);
  return [{ name: 'prediction', sql: write(await rowsAfter(q, parts.fittedSteps, work)) }];
}

/** Spark expands `${` even in a comment, and lets a backslash carry one on to the next line. */
const comment = (words: string) => `-- ${words.replace(/[\p{Cc}\p{Zl}\p{Zp}\\]|(?<=\$)(?=\{)/gu, ' ')}\n`;

/** One SELECT that gives a table's own columns and what the predictor makes of each row. It says first which fit it is. */
export async function scoringSql(predictor: Predictor, { dialect, table }: SqlTarget, work: Work) {
  const q = new Query(DIALECTS[dialect]);
  const outputs = await outputsOf(q, predictor, work);
  const [own, wanted] = [predictor.base.columns, outputs].map((columns) => columns.map(({ name }) => name));
  const names = distinctNames(q.dialect, own, wanted);
  const named = outputs.map(({ sql }, at) => ({ name: names[at], sql }));
  const select = q.select(table, named);
  const held = `The query holds rows of ${quotedList([...q.heldTables])}, so whoever gets it gets those too. Export it again when they change.`;
  const notes = [...predictor.notes, ...(q.heldTables.size ? [held] : [])];
  return { text: notes.map(comment).join('') + select, notes };
}
