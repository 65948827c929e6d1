import type { Work } from '../core/work';
import { sequence } from '../numeric/indices';
import { cellWords, domainCauses, gapCauses, madeFrom, tracer, type Cause, type CausesAt } from '../steps/gap-causes';
import { replayStages, type FittedSteps } from '../steps/replay';
import { isGap, type CategoryColumn } from '../table/column';
import { filledLike, filledWith } from '../table/fill';
import type { Formula } from '../table/formula/formula';
import { frameOf } from '../table/formula/variables';
import { takeFrame, type Frame } from '../table/frame';
import { withLevels } from '../table/levels';
import type { DomainError, Table } from '../table/table';
import { rowsWithoutGaps, hasGaps, type GapPolicy } from './gaps';

/** The way from new rows, in the file's own columns, to a fitted learner's inputs. */
export interface Coding {
  fittedSteps: FittedSteps;
  formula: Formula;
  leftOut: readonly string[];
  training: Frame;
  policy: GapPolicy;
  /** For each input, the columns that it is made from, as named after the steps. */
  sources: readonly string[][];
  /** The places of the inputs that the model depends on. */
  used: readonly number[];
}

/** The formula's inputs as they come (`asked`) and with the training rows' levels (`coded`). */
export async function newInputs(
  { fittedSteps, formula, leftOut, training, sources, used }: Coding,
  fresh: Table,
  work: Work,
) {
  const stages = await replayStages(fittedSteps, fresh, work);
  const domainErrors: DomainError[] = [];
  const asked = frameOf(formula, { ...stages.at(-1)!, domainErrors }, leftOut);
  const coded = asked.inputs.map((input, at) =>
    input.type === 'category' ? withLevels(input, (training.inputs[at] as CategoryColumn).levels) : input,
  );
  function traceUsed() {
    const trace = tracer(fittedSteps, stages);
    return used.map((at) => madeFrom(asked.inputs[at], 'the formula', sources[at].map(trace), domainErrors));
  }
  const hasErrors = domainErrors.length > 0 || stages.some((stage) => stage.domainErrors?.length);
  return { asked, coded, traceUsed, outside: hasErrors ? domainCauses(traceUsed(), fresh.rowNumbers) : undefined };
}

/** The rows that the learner can predict, coded as in training. */
export async function predictableRows(coding: Coding, fresh: Table, work: Work) {
  const { training, policy } = coding;
  const { asked, coded, outside } = await newInputs(coding, fresh, work);
  const used = new Set(coding.used);
  const inputs = coded.map((input, at) => {
    // A coefficient of zero times a gap would still be a gap.
    if (!used.has(at) && policy !== 'take') return hasGaps(input) ? filledWith(input, 0) : input;
    return policy === 'fill' ? filledLike(input, training.inputs[at]) : input;
  });
  const complete = rowsWithoutGaps(policy === 'skip' ? inputs.filter(hasGaps) : [], sequence(asked.rowCount));
  const rows = outside ? complete.filter((row) => outside(row).length === 0) : complete;
  return { frame: takeFrame({ ...asked, inputs }, rows), rows };
}

/** What keeps each row from being one of the `predictableRows`. */
export async function causesFor(coding: Coding, fresh: Table, work: Work): Promise<CausesAt> {
  const { asked, coded, traceUsed, outside } = await newInputs(coding, fresh, work);
  if (coding.policy !== 'skip') return outside ?? (() => []);
  const gaps = await gapCauses(traceUsed(), fresh, work);
  const unseenAt = (row: number) =>
    coding.used.flatMap((at): Cause[] => {
      const input = asked.inputs[at];
      if (isGap(input, row) || !isGap(coded[at], row)) return [];
      return [{ kind: 'unseen', column: input.name, text: `${cellWords(input, row)}, which no training row had` }];
    });
  return (row) => [...(outside?.(row) ?? []), ...unseenAt(row), ...gaps(row)];
}
