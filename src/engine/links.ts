import type { Attachment } from '../analyses/attachment';
import type { AnalysisContext } from '../analyses/context';
import { knownColumnsIn, type AttachedParts, type Predictor } from '../analyses/predictor';
import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { titleOf } from '../core/kinds';
import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { own } from '../core/records';
import { listed, quoted, quotedList } from '../core/words';
import type { Work } from '../core/work';
import { tableNameOf } from '../recipe/tables';
import { stepsSeenBy, traceBack } from '../steps/lineage';
import { lookupsBehind } from '../steps/lookups';
import type { Link, PlannedStep } from '../steps/plan';
import { numberingStart, renumbersRows, type StepOptions } from '../steps/registry';
import { attachedColumns } from './attached';

// The part of a plan that joins an `attach` step to its analysis.

type AttachOptions = Extract<StepOptions, { kind: 'attach' }>;

/** What linking needs of the table that is being planned. */
export interface LinkedTable {
  analyses: readonly AnalysisOptions[];
  /** The table and those that it branches from, each with how many steps that are switched on lead to its end. */
  ancestry: readonly { name: string; end: number }[];
  /** The analyses whose results the table is wanted for. */
  trail: readonly string[];
  made: { links: number };
  options: (options: AnalysisOptions, before: readonly PlannedStep[], trail: readonly string[]) => AnalysisOptions;
  contextFor: (steps: readonly PlannedStep[], work: Work) => Promise<AnalysisContext>;
}

/** An attachable analysis as a predictor of its main output. */
export async function attachedPredictor(
  table: LinkedTable,
  id: string,
  before: readonly PlannedStep[],
  work: Work,
): Promise<Predictor> {
  const { outputs, takesAnyValues } = attachable(table, id, []).attachment;
  const [{ several }] = Object.values(outputs);
  const link = soundLink(table, { kind: 'attach', analysis: id, into: several ? undefined : 'prediction' }, before, []);
  const attached = await link.compute({ work, isTraining: () => true });
  const { base, rowNumbers, needed, forNewRows, causes } = attached;
  const parts = attached.parts as AttachedParts;
  return {
    base,
    known: knownColumnsIn(base, rowNumbers),
    needed,
    helpful: base.columns.map(({ name }) => name),
    lookups: {
      ...lookupsBehind(parts.fittedSteps.steps, parts.inputs),
      ...(takesAnyValues && { keysOnly: [...needed] }),
    },
    notes: parts.notes,
    onUnseen: 'differ there from every known row',
    parts,
    predict: forNewRows,
    causes,
  };
}

export function linkOf(
  table: LinkedTable,
  step: AttachOptions,
  before: readonly PlannedStep[],
  trail: readonly string[],
): Link {
  try {
    return soundLink(table, step, before, trail);
  } catch (error) {
    if (!isProblem(error)) throw error;
    const compute = () => Promise.reject(error);
    return {
      analysis: error.message,
      stepsSeen: 0,
      into: '',
      several: false,
      reads: [],
      learnsFrom: [],
      reveals: [],
      cost: async () => 0,
      compute,
    };
  }
}

function soundLink(
  table: LinkedTable,
  step: AttachOptions,
  earlier: readonly PlannedStep[],
  trail: readonly string[],
): Link {
  // Analyses that each attach the one before twice would double the work at every turn.
  checkLimit(
    ++table.made.links,
    LIMITS.attachments,
    (count) => `This rests on at least ${count} added results`,
    'Add fewer',
  );
  const { given, attachment } = attachable(table, step.analysis, trail);
  const offered = Object.keys(attachment.outputs);
  const output = step.output ?? offered[0];
  const about = own(attachment.outputs, output);
  if (!about) {
    throw new Problem(
      `The analysis ${quoted(given.id)} has no output ${quoted(output)}. Choose ${listed(offered.map(quoted), 6, 'or')}.`,
    );
  }
  const before = seenWhenAttached(table, given, earlier);
  const options = table.options(given, before, trail);
  const ownSteps = options.steps ?? [];
  if (ownSteps.some((other) => renumbersRows(other)))
    throw new Problem(
      `The analysis ${quoted(given.id)} makes other rows in its own steps. Move that step above this one.`,
    );
  const [inputs, target] = [attachment.inputs(options), attachment.target?.(options)];
  const into = step.into?.trim() || about.into;
  const request = { attachment, options, before, named: [...inputs, ...(target ? [target] : [])], output, into };
  return {
    analysis: options,
    stepsSeen: before.length,
    into,
    several: about.several ?? false,
    isAskedFor: trail.length > 0,
    reads: inputs.flatMap((name) => [...traceBack(ownSteps, name, true)]),
    learnsFrom: target ? [...traceBack(ownSteps, target)] : [],
    reveals: about.revealsTarget && target ? [...traceBack(ownSteps, target)] : [],
    cost: async (shared, work) => {
      // In a fold it is fitted apart from the analysis's own result, so nothing cached for that helps.
      const context = { ...(await table.contextFor([...before, ...ownSteps], work)), isCached: () => false };
      return (await analysisFor(options).cost?.({ ...options, ...attachment.costsAs }, context, shared)) ?? 0;
    },
    compute: (learning) => attachedColumns(request, learning, table.contextFor),
  };
}

/** A result lines up with the rows of its own table, and of a branch until that numbers them anew. */
function seenWhenAttached(
  table: LinkedTable,
  options: AnalysisOptions,
  earlier: readonly PlannedStep[],
): readonly PlannedStep[] {
  const ownTable = tableNameOf(options);
  const end = table.ancestry.find(({ name }) => name === ownTable)?.end;
  if (end === undefined || numberingStart(earlier) > end) {
    throw new Problem(
      `The analysis ${quoted(options.id)} is of the table ${quoted(ownTable)}, which has other rows. Add its result there, and join that table.`,
    );
  }
  return stepsSeenBy(options.id, earlier.slice(0, end), numberingStart(earlier));
}

function attachable(table: LinkedTable, id: string, trail: readonly string[]) {
  const given = table.analyses.find((analysis) => analysis.id === id);
  if (!given) {
    const ids = table.analyses.filter((analysis) => analysisFor(analysis).attachment).map((analysis) => analysis.id);
    const wayOut = ids.length ? `Choose from ${quotedList(ids)}, or remove the step` : 'Remove the step';
    throw new Problem(`There is no analysis ${quoted(id)}. ${wayOut}.`);
  }
  if ([...table.trail, ...trail].includes(id))
    throw new Problem(`The analysis ${quoted(id)} would need its own result. Remove the step.`);
  const definition = analysisFor(given);
  if (!definition.attachment) {
    throw new Problem(
      `The analysis ${quoted(id)} (${titleOf(definition)}) has no value for each row to add. Choose a model, a clustering or a map.`,
    );
  }
  return { given, attachment: definition.attachment as Attachment<AnalysisOptions> };
}
