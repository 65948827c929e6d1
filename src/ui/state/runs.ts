import { create } from 'zustand';
import type { AnalysisResult } from '../../analyses/analysis';
import type { Part } from '../../analyses/context';
import { type AnalysisOptions } from '../../analyses/registry';
import { resultKey } from '../../engine/planner';
import { isCancelled, isProblem, messageOf, type Remedy } from '../../core/problem';
import type { Snapshot } from '../../core/work';
import type { Source } from '../../recipe/recipe';
import { ask, type Asking } from '../engine/client';
import { sourceOf, useSnapshot, type Project } from './project';

/** Work estimated at longer than this waits for Run. */
export const PATIENCE_SECONDS = 5;

export interface Finished {
  source: Source;
  options: AnalysisOptions;
  result: AnalysisResult;
  /** The costly parts that have been asked for. */
  parts: Part[];
}

export interface LiveSnapshot extends Omit<Finished, 'result' | 'parts'> {
  snapshot: Snapshot;
}

export type Progress =
  | { state: 'running'; share: number; glimpse?: LiveSnapshot }
  | { state: 'held'; seconds: number }
  | { state: 'failed'; error: string; remedy?: Remedy; mayPass: boolean }
  | { state: 'done' | 'cancelled' };

export interface Run {
  /** Everything that the result depends on. */
  key: string;
  progress: Progress;
  /** The latest result, which is current only once the state is `done`. */
  finished?: Finished;
  cancel(): void;
}

/** Each analysis's run, by id. One goes on while the user looks elsewhere, until its recipe changes. */
export const useRuns = create<ReadonlyMap<string, Run>>(() => new Map());

export const runKey = (project: Project, options: AnalysisOptions) => resultKey(sourceOf(project), options);

const put = (id: string, run: Run) => useRuns.setState((runs) => new Map(runs).set(id, run), true);

/** Starts the analysis unless it has been started with these options. `insists` starts it anyway, however long. */
export async function startRun(project: Project, options: AnalysisOptions, insists = false): Promise<void> {
  const { id } = options;
  const key = runKey(project, options);
  const earlier = useRuns.getState().get(id);
  if (earlier?.key === key && !insists) return;
  earlier?.cancel();

  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => controller.abort();
  const update = (change: Partial<Run>) => {
    const run = useRuns.getState().get(id);
    if (run?.cancel === cancel) put(id, { ...run, ...change });
  };
  const source = sourceOf(project, options.table);
  const isSameWork =
    earlier?.finished?.source.data.file === source.data.file &&
    earlier.finished.source.table === source.table &&
    earlier.finished.options.kind === options.kind;
  put(id, {
    key,
    cancel,
    progress: { state: 'running', share: 0 },
    finished: isSameWork ? earlier.finished : undefined,
  });
  try {
    let progress: Progress & { state: 'running' } = { state: 'running', share: 0 };
    const advance = (change: Partial<typeof progress>) => update({ progress: (progress = { ...progress, ...change }) });
    const onProgress = (share: number) => advance({ share });
    const onSnapshot = (snapshot: Snapshot) => advance({ glimpse: { source, options, snapshot } });
    const patience = insists ? undefined : PATIENCE_SECONDS;
    const answer = await ask('attempt', { source, options, patience }, { signal, onProgress, onSnapshot });
    if (typeof answer === 'number') update({ progress: { state: 'held', seconds: answer } });
    else update({ progress: { state: 'done' }, finished: { source, options, result: answer, parts: [] } });
  } catch (error) {
    const remedy = isProblem(error) ? error.remedy : undefined;
    update({
      progress: isCancelled(error)
        ? { state: 'cancelled' }
        : { state: 'failed', error: messageOf(error), remedy, mayPass: !isProblem(error) },
    });
  }
}

/** Adds a postponed part to a finished result. */
export async function addPart(finished: Finished, part: Part, asking: Asking): Promise<void> {
  const { source, options } = finished;
  const parts = [...finished.parts, part];
  const result = await ask('analyse', { source, options, parts }, asking);
  const run = useRuns.getState().get(options.id);
  if (run?.finished === finished) put(options.id, { ...run, finished: { source, options, result, parts } });
}

useSnapshot.subscribe(({ project }, earlier) => {
  for (const [id, run] of useRuns.getState()) {
    const options =
      project?.id === earlier.project?.id ? project?.recipe.analyses.find((analysis) => analysis.id === id) : undefined;
    if (project && options && runKey(project, options) === run.key) continue;
    run.cancel();
    if (!options) useRuns.setState((runs) => new Map([...runs].filter(([other]) => other !== id)), true);
    // Forgetting the key makes it start again if the user comes back to these options.
    else if (run.progress.state !== 'done') put(id, { ...run, key: '', progress: { state: 'cancelled' } });
  }
});
