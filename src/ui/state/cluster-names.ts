import { clusterNames, hasNames, namingIn, type Naming } from '../../analyses/cluster/names';
import type { NamedRows } from '../../analyses/cluster/options';
import type { AnalysisOptions } from '../../analyses/registry';
import { resultKey } from '../../engine/planner';
import { ask } from '../engine/client';
import { amendProject } from './amend';
import { currentProject, sourceOf, useProject, useSnapshot, type Project } from './project';
import { PATIENCE_SECONDS, runKey, useRuns, type Finished } from './runs';

// Names without `namedRows` go by the clusters' order: those just typed, and those of a recipe that was written so.
// Here they get the record of their rows, and they are never left to stand over other clusters meanwhile.

type Named = Extract<AnalysisOptions, { names?: string[] }>;

/** Switches the names off until their rows are known. */
const AWAITED: NamedRows = { clusters: [] };

const namedIn = ({ recipe }: Project) =>
  recipe.analyses.filter((options): options is Named => 'names' in options && hasNames(options));

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The project's analysis that has this one's id and names. */
const counterpartIn = (project: Project, { id, names }: Named) =>
  namedIn(project).find((other) => other.id === id && isSame(other.names, names));

function withRows(project: Project, options: Named, namedRows: NamedRows): Project {
  const analyses = project.recipe.analyses.map((old) => (old === options ? { ...options, namedRows } : old));
  return { ...project, recipe: { ...project.recipe, analyses } };
}

/** Records the rows that the names stand over in `project`, unless finding them takes over `patience` seconds. */
async function record(project: Project, options: Named, patience?: number): Promise<void> {
  // An analysis that fails has no rows to record, and says why in its own place.
  const result = await ask('attempt', { source: sourceOf(project), options, patience }).catch(() => undefined);
  const namedRows = typeof result === 'object' && namingIn(result)?.namedRows;
  if (!namedRows) return;
  const key = runKey(project, options);
  amendProject((later) => {
    const own = later.id === project.id && counterpartIn(later, options);
    const isWaiting = own && (own.namedRows ? isSame(own.namedRows, AWAITED) : runKey(later, own) === key);
    return isWaiting ? withRows(later, own, namedRows) : later;
  });
}

function anchorNames(project?: Project, earlier?: Project): void {
  if (!project || project === earlier) return;
  for (const options of namedIn(project)) {
    if (options.namedRows) continue;
    const before = earlier?.id === project.id && counterpartIn(earlier, options);
    if (!before || before.namedRows) void record(project, options, PATIENCE_SECONDS);
    else if (runKey(earlier, before) !== runKey(project, options)) {
      void record(earlier, before);
      amendProject((state) =>
        state.recipe.analyses.includes(options) && runKey(state, options) === runKey(project, options)
          ? withRows(state, options, AWAITED)
          : state,
      );
    }
  }
}

useSnapshot.subscribe(({ project }, earlier) => anchorNames(project, earlier.project));
// The first project opens before this module has loaded.
anchorNames(useSnapshot.getState().project);

const unnamed = (options: AnalysisOptions) => ({ ...options, names: undefined, namedRows: undefined });

/**
 * An analysis's names in the order of its present clusters, with `count` where that is known. They are `isStale`
 * while it is not known which cluster has which.
 */
function clusterNamesIn(
  project: Project,
  id: unknown,
  finished?: Finished,
): Naming & { count?: number; isStale?: boolean } {
  const options = namedIn(project).find((other) => other.id === id);
  const current = project.recipe.analyses.find((other) => other.id === id);
  const shown = finished && namingIn(finished.result);
  const inOrder = { given: options?.names ?? [], lost: [] };
  const hasSameClusters =
    shown && current && resultKey(finished.source, unnamed(finished.options)) === runKey(project, unnamed(current));
  if (!hasSameClusters) return options?.namedRows ? { given: shown?.given ?? [], lost: [], isStale: true } : inOrder;
  const count = shown.given.length;
  const ran = finished.options as Named;
  // Names that differ from the result's were typed since, over these very clusters.
  if (!options?.namedRows || !ran.namedRows || !isSame(ran.names, options.names)) return { ...inOrder, count };
  return { ...shown, count, isStale: !isSame(ran.namedRows, options.namedRows) };
}

export const useClusterNames = (id: unknown) =>
  clusterNamesIn(
    useProject(),
    id,
    useRuns((runs) => runs.get(String(id))?.finished),
  );

/** The new name of each cluster whose name is changed by giving an analysis these options. */
export function renamedClusters(options: AnalysisOptions): Map<string, string> {
  const project = currentProject();
  const namesOf = (each?: AnalysisOptions) => (each && 'names' in each ? each.names : undefined) ?? [];
  const typed = namesOf(options);
  if (isSame(typed, namesOf(project.recipe.analyses.find(({ id }) => id === options.id)))) return new Map();
  const { given } = clusterNamesIn(project, options.id, useRuns.getState().get(options.id)?.finished);
  const [old, now] = [given, typed].map((names) => clusterNames(names, Math.max(given.length, typed.length), String));
  return new Map(old.flatMap((name, at) => (name === now[at] ? [] : [[name, now[at]]])));
}
