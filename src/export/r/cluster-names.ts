import { hasNames, namedRows } from '../../analyses/cluster/names';
import type { AnalysisOptions } from '../../analyses/registry';
import { fittedRows } from './clusters';
import { block, call, rowNumbers, text, type Code } from './code';
import type { Project } from './project';

/** R for a list of some rows under each name that holds. R numbers its clusters its own way, so names go by these. */
export async function namedRowsCode(project: Project, options: AnalysisOptions): Promise<string | undefined> {
  if (!('names' in options) || !hasNames(options)) return undefined;
  if ('input' in options && ['correlations', 'rankings'].includes(options.input)) return undefined;
  const { parts } = await project.predictor(options.id);
  const named = 'learned' in parts ? namedRows(parts.learned) : [];
  if (named.length === 0) return undefined;
  const entries = named.map(
    (each) => `list(name = ${text(each.name)}, rows = ${rowNumbers(each.rowNumbers.toSorted((a, b) => a - b))})`,
  );
  return project.define(
    'named_rows',
    block('list(', entries.join(',\n'), ')'),
    'Some rows of each cluster that has a name.',
  );
}

/** Prints which cluster has which name. */
export async function namesShown(project: Project, options: AnalysisOptions): Promise<Code> {
  const named = await namedRowsCode(project, options);
  return (
    named && [
      `named <- named_clusters(clusters, ${call('cluster_names', 'clusters', fittedRows(options), named)})`,
      'table(named)',
    ]
  );
}
