import type { AnalysisOptions } from '../../analyses/registry';
import { counted, quoted } from '../../core/words';
import type { AnswerOf, InputOf } from '../../engine/queries';
import type { Effect } from '../../engine/queries/steps';
import type { Source } from '../../recipe/recipe';
import { stepsSeenBy } from '../../steps/lineage';
import { stepFor, switchedOn, type StepOptions } from '../../steps/registry';

export type AskOfSteps = <Name extends 'effects' | 'outline'>(
  name: Name,
  input: InputOf<Name>,
) => Promise<AnswerOf<Name>>;

export type StepDone = Effect & { title: string };

export interface Preparation {
  steps: StepDone[];
  /** The size of the table that the steps leave, unless one of them cannot run. */
  prepared?: string;
}

/** Steps that only one analysis takes, or only one of its learners. */
export type OwnSteps = Preparation & { title: string };

const followedBy = (source: Source, steps: readonly StepOptions[] = []) => ({
  ...source,
  steps: [...source.steps, ...steps],
});

/** What `steps` do to the table of `before`. */
export async function stepsDone(before: Source, steps: readonly StepOptions[], ask: AskOfSteps): Promise<Preparation> {
  const { fault } = before;
  const titles = steps.map((step) => stepFor(step).describe(step));
  if (fault) return { steps: titles.map((title) => ({ title, status: 'failed', text: fault })) };
  const source = followedBy(before, steps);
  const effects = await ask('effects', { source });
  const isPrepared = effects.every(({ status }) => status === 'done' || status === 'off');
  const outline = isPrepared ? await ask('outline', { source }) : undefined;
  return {
    steps: titles.map((title, at) => ({ title, ...effects[before.steps.length + at] })),
    prepared: outline && `${counted(outline.rowCount, 'row')} and ${counted(outline.columns.length, 'column')}`,
  };
}

function learnersOf(options: AnalysisOptions) {
  if (options.kind === 'model') return [{ owner: 'its model', steps: options.learner.steps }];
  if (options.kind !== 'compare') return [];
  return Object.entries(options.learners).map(([name, { steps }]) => ({ owner: quoted(name), steps }));
}

/** The steps that follow the project's: the analysis's own, and then each of its learners'. */
export async function ownStepsOf(options: AnalysisOptions, source: Source, ask: AskOfSteps): Promise<OwnSteps[]> {
  const shared = { ...source, steps: [...stepsSeenBy(options.id, switchedOn(source.steps))] };
  const lists = [
    { owner: 'this analysis', steps: options.steps, before: shared },
    ...learnersOf(options).map((learner) => ({ ...learner, before: followedBy(shared, options.steps) })),
  ];
  const found: OwnSteps[] = [];
  for (const { owner, steps, before } of lists)
    if (steps?.length) found.push({ title: `Steps for ${owner} alone`, ...(await stepsDone(before, steps, ask)) });
  return found;
}
