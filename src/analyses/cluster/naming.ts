import { quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { placesIn } from '../../numeric/indices';
import type { AnalysisContext } from '../context';
import type { ClusterFit } from './fit';
import type { Assignment } from './fit';
import { followRows, itemFingerprints, recordRows } from './members';
import { hasNames, type Naming } from './names';
import type { ReportOptions } from './options';
import type { ClusterItems } from './items';

/** Which cluster has which of the user's names. Without `namedRows` they go in order, and a viewer is told their rows. */
export async function nameClusters(
  { names = [], namedRows }: ReportOptions,
  subject: ClusterItems,
  fit: ClusterFit,
  context: AnalysisContext,
  work: Work,
): Promise<Naming> {
  const inOrder = { given: Array.from({ length: fit.k }, (_, c) => names[c] ?? ''), lost: [] };
  if (!hasNames({ names }) || (!namedRows && !context.viewed)) return inOrder;
  const fingerprints = await itemFingerprints(subject, context, work);
  if (!namedRows) return { ...inOrder, namedRows: recordRows(names, fingerprints, fit) };
  const clusters = followRows(namedRows, fingerprints, fit);
  return {
    given: inOrder.given.map((_, c) => names[clusters.indexOf(c)] ?? ''),
    // A name past the last cluster never had rows to lose.
    lost: names.filter((name, at) => name.trim() && clusters[at] === undefined && namedRows.clusters[at]?.size !== 0),
  };
}

export function lostNameNotes(lost: readonly string[]): string[] {
  if (lost.length === 0) return [];
  return lost.length === 1
    ? [`The name ${quotedList(lost)} is switched off: no cluster matches the rows that it was given to.`]
    : [`The names ${quotedList(lost)} are switched off: no cluster matches the rows that they were given to.`];
}

/**
 * The names of the whole table's clusters, carried to a fold's. Each goes to its nearest counterpart, however rough,
 * because later steps and formulas ask for it in every fold.
 */
export function namesInFold(given: readonly string[], whole: Assignment, fold: Assignment): string[] {
  const shared = new Map(given.flatMap((name, c) => (name.trim() ? [[c, new Int32Array(fold.k + 1)] as const] : [])));
  const [wholeSizes, foldSizes] = [whole, fold].map(({ k }) => new Int32Array(k + 1));
  placesIn(whole.rowNumbers, fold.rowNumbers).forEach((place, row) => {
    if (place < 0) return;
    const [from, to] = [whole.codes[place], fold.codes[row]];
    const counts = shared.get(from);
    if (counts) counts[to]++;
    wholeSizes[from]++;
    foldSizes[to]++;
  });
  const pairs = [...shared].flatMap(([from, counts]) =>
    Array.from(counts.subarray(0, fold.k), (count, to) => ({
      from,
      to,
      similarity: count / (wholeSizes[from] + foldSizes[to] - count),
    })).filter(({ similarity }) => similarity > 0),
  );
  const names = Array.from({ length: fold.k }, () => '');
  for (const { from, to } of pairs.sort((a, b) => b.similarity - a.similarity))
    if (!names[to] && shared.delete(from)) names[to] = given[from];
  return names;
}
