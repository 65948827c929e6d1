import type { ReactNode } from 'react';
import type { AnalysisOptions } from '../../analyses/registry';
import type { Outline } from '../../engine/queries/outline';
import type { Effect } from '../../engine/queries/steps';
import { seenCount, unseenSteps } from '../../recipe/attachments';
import { columnFault } from '../../recipe/column-faults';
import { upTo, type Source } from '../../recipe/recipe';
import { counted } from '../../core/words';
import { useQuery, type QueryState } from '../engine/useQuery';
import { useRuns } from '../state/runs';

interface Props {
  options: AnalysisOptions;
  source: Source;
  /** The answers about all of the project's steps. */
  effects: QueryState<unknown, Effect[]>;
  outline: QueryState<unknown, Outline>;
  children: (standing: { state?: string; detail?: string }) => ReactNode;
}

/** Whether an analysis can run, as far as is known without running it. */
export function AnalysisStanding({ options, source, effects, outline, children }: Props) {
  const state = useRuns((runs) => runs.get(options.id)?.progress.state);
  const count = seenCount(options.id, source.steps);
  const seesAll = count === source.steps.length;
  const earlier = useQuery('outline', seesAll ? undefined : { source: upTo(source, count) });
  const { answer: seen, isPending } = seesAll ? outline : earlier;

  const statuses = effects.isPending ? [] : (effects.answer ?? []).slice(0, count).map(({ status }) => status);
  if (statuses.includes('unfinished')) return children({ detail: 'Waits for a step' });
  const fault = statuses.includes('failed')
    ? 'A step cannot run'
    : seen && !isPending && state !== 'done' && columnFault(options, seen.columns, source.analyses);
  if (fault || state === 'failed') return children({ state: 'failed', detail: fault || 'Cannot run' });
  const { length } = unseenSteps(options.id, source.steps);
  return children({ state, detail: length ? `Does not see ${counted(length, 'step')}` : undefined });
}
