import { partition } from '../../numeric/groups';
import { takeCodes } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import type { AnalysisResult } from '../analysis';
import type { Assignment } from './fit';
import type { NamedRows } from './options';

/** What became of the user's names. */
export interface Naming {
  /** One for each cluster, which is empty where it has none. */
  given: string[];
  /** Those whose rows are no longer a cluster. */
  lost: string[];
  /** The rows of names that had no record of them, for the recipe to keep. */
  namedRows?: NamedRows;
}

export const hasNames = ({ names }: { names?: readonly string[] }) => names?.some((name) => name.trim()) ?? false;

export const namingIn = ({ view }: AnalysisResult) => (view as { naming?: Naming } | undefined)?.naming;

const MOST_LISTED = 200;

/** Each name with a sample of its cluster's rows, by which a script that numbers clusters otherwise can find it. */
export function namedRows({ rowNumbers, codes, k, names }: Assignment & { names: string[] }) {
  const [members, levels] = [partition(codes, k + 1), clusterNames(names, k, String)];
  return names.flatMap((name, c) => {
    if (!name.trim()) return [];
    const some = takeCodes(members[c], sampleIndices(members[c].length, MOST_LISTED, 1));
    return [{ name: levels[c], rowNumbers: [...takeCodes(rowNumbers, some)] }];
  });
}

/** A name for each of k clusters and then one for noise, no two alike. `plain` gives those that the user did not. */
export function clusterNames(
  given: readonly string[] | undefined,
  k: number,
  plain: (number: number) => string,
): string[] {
  const taken = new Set([plain(0)]);
  const names = Array.from({ length: k }, (_, c) => {
    let name = given?.[c]?.trim() || plain(c + 1);
    while (taken.has(name)) name += ` (${c + 1})`;
    taken.add(name);
    return name;
  });
  return [...names, plain(0)];
}
