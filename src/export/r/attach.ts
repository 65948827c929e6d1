import type { Attachment } from '../../analyses/attachment';
import { crossFittingOf } from '../../analyses/model/attach';
import { analysisFor, type AnalysisOptions, type AttachableOptions } from '../../analyses/registry';
import { withLeakageGuards, guardAfter } from '../../steps/lineage';
import type { PlannedStep } from '../../steps/plan';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { anomalyColumnCode } from './anomalies';
import { suggestionsCode, withThresholds } from './baskets';
import { namedRowsCode } from './cluster-names';
import { block, call, comment, text, type Code } from './code';
import { embeddingColumnsCode } from './embedding';
import { innerFoldsCode, testRows } from './folds';
import { learnerCode, positiveOf } from './learner';
import { placedCode } from './placing';
import { plannedFor, type Project, type Step } from './project';
import { isSorted } from './reshape';

type Attach = Extract<PlannedStep, { kind: 'attach' }>;

/** Adds an analysis's output to `data`, learned from `train`. `prepare` names the R function for some steps. */
export async function attachedCode(
  project: Project,
  step: Attach,
  before: readonly StepOptions[],
  prepare: (steps: readonly Step[]) => Promise<string>,
): Promise<Code> {
  const options = { ...(step.link!.analysis as AttachableOptions), id: step.analysis };
  const attachment = analysisFor(options).attachment as Attachment<AnalysisOptions>;
  const output = step.output ?? Object.keys(attachment.outputs)[0];
  const into = step.into?.trim() || attachment.outputs[output].into;
  const origins = step.guard?.origins ?? [];
  const [seen, own] = [before.slice(0, step.link!.stepsSeen), switchedOn(options.steps)];
  const steps = withLeakageGuards([...seen, ...own], origins);
  const full = await project.prepared(steps);
  const named = [...attachment.inputs(options), attachment.target?.(options)];
  const guard = guardAfter(steps, origins);
  const isHidden = (name: string) => !named.includes(name) && guard.leaks(name);

  if (options.kind === 'model') {
    const all = [...steps, ...switchedOn(options.learner.steps)];
    const context = await project.contextAfter(steps);
    const { learner } = options;
    const surroundings = { context, isTraining: () => true };
    const { question: posed, plan } = await crossFittingOf(options, project.work, surroundings);
    const hidden = (await project.prepared(all)).columns.map(({ name }) => name).filter(isHidden);
    const question = { ...posed, leftOut: [...posed.leftOut, ...hidden] };
    const { code } = learnerCode(learner, question, {
      prepare: await prepare(plannedFor(all, posed)),
      innerFolds: await innerFoldsCode(project, learner, posed, plan),
      shared: posed,
      fillsGaps: false,
      smearing: options.smearing,
    });
    const folds = project.defineRows('folds', testRows(posed, plan.tested.slice(1)), 'The folds of an added result.');
    const positive = positiveOf(posed);
    const decision = positive === undefined ? [] : [`positive = ${text(positive)}`, `cutoff = ${options.cutoff}`];
    return [
      comment('No row is predicted by a fit that saw it.'),
      `learner <- ${code}`,
      `data <- ${call('add_predictions', 'data', 'learner', folds, 'held_out', text(output), `into = ${text(into)}`, ...decision)}`,
    ];
  }

  const table = { ...full, columns: full.columns.filter(({ name }) => !isHidden(name)) };
  const ownRows = (own.length > 0 || seen.length < before.length || isSorted(before)) && [
    `data <- ${await prepare(steps.map((each) => ({ options: each })))}(held_out) # As the analysis sees it`,
    'train <- training_rows(data, held_out)',
  ];
  const placed =
    options.kind === 'anomalies'
      ? anomalyColumnCode(options, table, into)
      : options.kind === 'tsne' || options.kind === 'umap'
        ? embeddingColumnsCode(options, table, into)
        : options.kind === 'associations'
          ? suggestionsCode(await withThresholds(options, await project.contextAfter(steps)), table, output, into)
          : placedCode(options, table, output, into, await namedRowsCode(project, options));
  return block('data <- add_columns(data, local({', [ownRows, placed], '}))');
}
