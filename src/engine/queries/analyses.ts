import type { Part } from '../../analyses/analysis';
import { targetAmong } from '../../analyses/model/suggest';
import { analysisFor, type AnalysisOptions } from '../../analyses/registry';
import { unmetered } from '../../core/work';
import { learnerFor } from '../../learners/registry';
import type { Source } from '../../recipe/recipe';
import type { Desk } from './query';

interface Request {
  source: Source;
  options: AnalysisOptions;
}

export const analyse = ({ source, options, parts }: Request & { parts?: Part[] }, { workspace, work }: Desk) =>
  workspace.analyse(source, options, work, parts);

/**
 * The result without its costly parts, or the seconds that it would take if they are over `patience`. It is one
 * question, so that the work need not wait for a page that is busy painting.
 */
export async function attempt(
  { source, options, patience }: Request & { patience?: number },
  { workspace, work }: Desk,
) {
  if (patience !== undefined) {
    const seconds = await workspace.estimate(source, options, unmetered(work.unwatched()), patience);
    if (seconds > patience) return seconds;
  }
  return workspace.analyse(source, options, work, []);
}

/** Options that the user has already chosen for a new analysis. */
export interface Chosen {
  learner?: { kind: string };
  [option: string]: unknown;
}

/** Options for a new analysis, before defaults are filled in. A chosen learner gives way where no target suits it. */
export async function suggest(
  { source, kind, focus, chosen }: { source: Source; kind: string; focus?: string; chosen?: Chosen },
  { workspace, work }: Desk,
) {
  const table = await workspace.prepare(source, work);
  const target = chosen?.learner && targetAmong(table, learnerFor(chosen.learner).targets);
  const learner = target === undefined ? undefined : chosen?.learner;
  const suggested = analysisFor({ kind }).suggest(table, target ?? focus, learner) as Record<string, unknown>;
  return chosen?.learner && target === undefined ? suggested : { ...suggested, ...chosen };
}
