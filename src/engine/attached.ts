import type { Attachment } from '../analyses/attachment';
import type { AnalysisContext } from '../analyses/context';
import type { AttachedParts } from '../analyses/predictor';
import type { AnalysisOptions } from '../analyses/registry';
import { defaultColumns } from '../clusters/space';
import type { Work } from '../core/work';
import { murmurMix } from '../numeric/random';
import type { Attached, PlannedStep } from '../steps/plan';
import { causesOfGapsFrom } from '../steps/gap-causes';
import { withLeakageGuards, guardAfter } from '../steps/lineage';
import { numberingStart, stepFor } from '../steps/registry';
import { columnsBehind, replay, replayStart } from '../steps/replay';
import { learnAndApply, runStep, trainingRows } from '../steps/run';
import type { LearnContext } from '../steps/step';
import type { Table } from '../table/table';

interface Request {
  attachment: Attachment<AnalysisOptions>;
  options: AnalysisOptions;
  /** The steps that the analysis sees, before its own. */
  before: readonly PlannedStep[];
  /** The columns that the options ask for, which are never hidden. */
  named: string[];
  output: string;
  into: string;
}

/** A count and a 64-bit hash that stand for the training rows in a cache key. */
function fingerprint({ rowNumbers }: Table, isTraining: LearnContext['isTraining']): number[] {
  let [count, low, high] = [0, 1, 2];
  for (const number of rowNumbers) {
    if (!isTraining(number)) continue;
    count++;
    low = murmurMix(low + number);
    high = murmurMix(high ^ Math.imul(number, 0x9e3779b1)) + low;
  }
  return [count, low, high];
}

/**
 * Fits an attached analysis on the training rows and gives its output for all rows. The steps that it sees are
 * learned again here, since they need not be those of the model that is asking.
 */
export async function attachedColumns(
  { attachment, options, before, named, output, into }: Request,
  { work, isTraining, guard }: LearnContext,
  contextFor: (steps: readonly PlannedStep[], work: Work) => Promise<AnalysisContext>,
): Promise<Attached> {
  const origins = guard?.origins ?? [];
  const steps = withLeakageGuards([...before, ...(options.steps ?? [])], origins);
  const first = replayStart(steps);
  const learning = steps.findIndex((step, index) => index >= numberingStart(steps) && stepFor(step).learn);
  const settled = learning < 0 ? steps.length : learning;
  const { prepared, cached } = await contextFor(steps, work);
  const start = await prepared(steps.slice(0, settled));
  const base = await prepared(steps.slice(0, first));
  const shared = [steps, options, fingerprint(start, isTraining)];

  return cached(['attached', ...shared, origins, output, into], work.unwatched(), async (ownWork) => {
    let table = start;
    const taught: unknown[] = [];
    for (const step of steps.slice(settled)) {
      const next = await learnAndApply(table, step, ownWork, isTraining);
      table = next.table;
      taught.push(next.learned);
    }
    const kept = guardAfter(steps, origins);
    const hidden = table.columns.map(({ name }) => name).filter((name) => !named.includes(name) && kept.leaks(name));
    const hiding = { kind: 'drop' as const, columns: hidden, guard: kept };
    const seen = await runStep(table, hiding, ownWork);

    const isWhole = hidden.length === 0 && start.rowNumbers.every((number) => isTraining(number));
    const learned = await cached(['attachment', ...shared, origins], ownWork, async (fitWork) =>
      attachment.learn(trainingRows(seen, isTraining), options, fitWork, {
        context: await contextFor([...steps, hiding], fitWork),
        isTraining,
        whole: isWhole ? await contextFor(steps, fitWork) : undefined,
        shown: await contextFor([...before, ...(options.steps ?? [])], fitWork),
      }),
    );
    const wanted = { output, into, options };
    const fittedSteps = { base, unreplayed: steps.slice(0, first), steps: steps.slice(first), learned: taught };
    const usual = defaultColumns(seen).map(({ name }) => name);
    const inputs = named.length ? named : usual;
    const needed = columnsBehind(fittedSteps, inputs);
    const columns = await attachment.apply(learned, seen, wanted, ownWork);
    const notes = attachment.notes?.(learned) ?? [];
    return {
      rowNumbers: seen.rowNumbers,
      columns,
      parts: { ...attachment.fitOf(learned, options), fittedSteps, inputs, columns, notes } satisfies AttachedParts,
      base,
      needed,
      causes: (fresh: Table, part: Work) =>
        attachment.causes?.(learned, fresh, part) ?? causesOfGapsFrom(needed, fittedSteps, fresh, part),
      forNewRows: async (fresh: Table, part: Work) =>
        attachment.applyToNew?.(learned, fresh, wanted, part) ??
        attachment.apply(learned, await runStep(await replay(fittedSteps, fresh, part), hiding, part), wanted, part),
    };
  });
}
