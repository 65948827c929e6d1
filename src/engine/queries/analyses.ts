import type { AnalysisResult } from '../../analyses/analysis';
import type { Part } from '../../analyses/context';
import { rolesFor } from '../../analyses/explore/chart/suggest';
import { targetAmong } from '../../analyses/model/suggest';
import { analysisFor, type AnalysisOptions } from '../../analyses/registry';
import { unmetered } from '../../core/work';
import { learnerFor } from '../../learners/registry';
import type { Source } from '../../recipe/recipe';
import { seenBy } from '../../recipe/seen-by';
import { appearancesOf } from '../../table/appearance';
import { columnNamed } from '../../table/table';
import type { QueryContext } from './query';

interface Request {
  source: Source;
  options: AnalysisOptions;
}

/** A result to be shown, with what its pictures need to know of the table's columns. */
export async function analyse(
  { source, options, parts }: Request & { parts?: Part[] },
  { workspace, work }: QueryContext,
): Promise<AnalysisResult> {
  const result = await workspace.analyse(source, options, work, parts);
  const { columns } = await workspace.prepare(seenBy(options, source), unmetered(work));
  // A model undoes the transforms of its target, so its figures are not on the prepared table's scale.
  const isModel = options.kind === 'model' || options.kind === 'compare';
  const appearances = appearancesOf(columns, !isModel);
  return appearances.length ? { ...result, appearances } : result;
}

/**
 * The result without its costly parts, or the seconds that it would take if they are over `patience`. It is one
 * question, so that the work need not wait for a page that is busy painting.
 */
export async function attempt({ source, options, patience }: Request & { patience?: number }, context: QueryContext) {
  const { workspace, work } = context;
  if (patience !== undefined) {
    const seconds = await workspace.estimate(source, options, unmetered(work.unwatched()), patience);
    if (seconds > patience) return seconds;
  }
  return analyse({ source, options, parts: [] }, context);
}

/** The part that each of some columns would play in a chart. */
export async function chartRoles(
  { source, columns }: { source: Source; columns: string[] },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  return rolesFor(columns.map((name) => columnNamed(table, name)));
}

/** Options that the user has already chosen for a new analysis. */
export interface Chosen {
  learner?: { kind: string };
  [option: string]: unknown;
}

/** Options for a new analysis, before defaults are filled in. A chosen learner gives way where no target suits it. */
export async function suggest(
  { source, kind, focus, chosen }: { source: Source; kind: string; focus?: string; chosen?: Chosen },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  const target = chosen?.learner && targetAmong(table, learnerFor(chosen.learner).targets);
  const learner = target === undefined ? undefined : chosen?.learner;
  const suggested = analysisFor({ kind }).suggest(table, target ?? focus, learner) as Record<string, unknown>;
  return chosen?.learner && target === undefined ? suggested : { ...suggested, ...chosen };
}
