import { upTo, type Source } from '../../recipe/recipe';
import { previewAppend } from '../../steps/append-preview';
import { previewJoin } from '../../steps/join/preview';
import { proposeKeys, type Proposal } from '../../steps/join/propose';
import { inputsOf } from '../../steps/run';
import { unlessProblem } from '../picks';
import type { QueryContext } from './query';

export interface TitledSource {
  source: Source;
  title: string;
}

/** The likeliest keys for joining each of `others`. Where a table cannot be made there are none. */
export async function proposedKeys(
  { here, others }: { here: TitledSource; others: TitledSource[] },
  { workspace, work }: QueryContext,
): Promise<Proposal[]> {
  async function load({ source, title }: TitledSource) {
    const table = await workspace.prepare(source, work).catch(unlessProblem);
    return table && { table, title };
  }
  const own = await load(here);
  const proposals: Proposal[] = [];
  for (const other of others) {
    const there = own && (await load(other));
    proposals.push(own && there ? await proposeKeys(own, there, work) : { keys: [], score: 0 });
  }
  return proposals;
}

/** The table before the source's last step, and then those that the step reads. */
async function tablesMetBy(source: Source, { workspace, work }: QueryContext) {
  const before = await workspace.prepare(upTo(source, source.steps.length - 1), work);
  const plan = workspace.planOf((await workspace.runnable(source, work)).source);
  return [before, ...(await inputsOf(plan.at(-1)!, work))];
}

/** What the source's last step would do, if it is a join that is switched on and has its table. */
export async function joinPreview({ source }: { source: Source }, context: QueryContext) {
  const step = source.steps.at(-1);
  if (step?.kind !== 'join' || step.off || !step.table) return null;
  const [table, other] = await tablesMetBy(source, context);
  return previewJoin(table, other, step, context.work);
}

/** The same for an append. */
export async function appendPreview({ source }: { source: Source }, context: QueryContext) {
  const step = source.steps.at(-1);
  if (step?.kind !== 'append' || step.off || step.tables.length === 0) return null;
  return previewAppend(await tablesMetBy(source, context));
}
