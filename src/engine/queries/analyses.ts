import type { Part } from '../../analyses/analysis';
import { analysisFor, type AnalysisOptions } from '../../analyses/registry';
import type { Source } from '../../recipe/recipe';
import type { Desk } from './query';

interface Request {
  source: Source;
  options: AnalysisOptions;
}

export const analyse = ({ source, options, parts }: Request & { parts?: Part[] }, { workspace, work }: Desk) =>
  workspace.analyse(source, options, work, parts);

export const estimate = ({ source, options, patience }: Request & { patience: number }, { workspace, work }: Desk) =>
  workspace.estimate(source, options, work, patience);

/** Options for a new analysis, before defaults are filled in. */
export async function suggest(
  { source, kind, focus }: { source: Source; kind: string; focus?: string },
  { workspace, work }: Desk,
) {
  return analysisFor({ kind }).suggest(await workspace.prepare(source, work), focus) as Record<string, unknown>;
}
