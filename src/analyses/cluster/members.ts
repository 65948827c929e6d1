import { NOISE } from '../../clusters/partition';
import type { Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { countBelow, placesIn, takeCodes, takeNumbers } from '../../numeric/indices';
import { indexOfMax, sumBy } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { numberingStart, type StepOptions } from '../../steps/registry';
import type { Column } from '../../table/column';
import { fingerprintText, rowFingerprints, textFingerprint } from '../../table/fingerprint';
import { rowCountOf, type Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import type { ClusterFit } from './fit';
import type { NamedRows, RowSample } from './options';
import type { ClusterItems } from './items';

// A named cluster is remembered by the smallest fingerprints of its rows: a bottom-k MinHash sketch. They are a random
// sample of it that can be found again after any filter or sort, and that takes the same room however long the table
// is.

const SAMPLED = 64;
/** The Jaccard similarity from which a cluster counts as found again. */
const LEAST_SIMILARITY = 0.75;
/** A cluster may gain rows that are new to the table, but this much of it must be the rows that were named. */
const LEAST_KNOWN_SHARE = 1 / 3;

type Partition = Pick<ClusterFit, 'labels' | 'k'>;

/** A group is known by its keys, and a row by a text that no other has, so that their values may change. */
function identifyingColumns(table: Table, regrouping?: StepOptions): readonly Column[] {
  if (regrouping?.kind === 'aggregate' || regrouping?.kind === 'pivot')
    return table.columns.filter(({ name }) => regrouping.by.includes(name));
  const key = table.columns.find((column) => column.type === 'category' && column.levels.length === rowCountOf(table));
  return key ? [key] : table.columns;
}

/** Each item's fingerprint. A row's comes from before the steps, so that no change to its columns alters it. */
export async function itemFingerprints({ table, rows, names }: ClusterItems, context: AnalysisContext, work: Work) {
  if (names) return Float64Array.from(names, textFingerprint);
  const steps = context.steps.slice(0, numberingStart(context.steps));
  const base = await context.prepared(steps);
  const all = await context.cached(['row identities', steps], work, async () =>
    rowFingerprints(identifyingColumns(base, steps.at(-1)), rowCountOf(base)),
  );
  return takeNumbers(all, placesIn(base.rowNumbers, takeCodes(table.rowNumbers, rows)));
}

/** Each group's smallest distinct fingerprints, and how many of its rows have one of them. */
function sampleGroups(fingerprints: Float64Array, groups: Int32Array, groupCount: number): RowSample[] {
  const kept = Array.from({ length: groupCount }, () => ({ smallest: [] as number[], copies: [] as number[] }));
  for (let item = 0; item < groups.length; item++) {
    const { smallest, copies } = kept[groups[item]];
    const fingerprint = fingerprints[item];
    if (smallest.length === SAMPLED && fingerprint > smallest[SAMPLED - 1]) continue;
    const at = countBelow(smallest, fingerprint);
    if (smallest[at] !== fingerprint) {
      smallest.splice(at, 0, fingerprint);
      copies.splice(at, 0, 0);
      smallest.length = copies.length = Math.min(smallest.length, SAMPLED);
    }
    copies[at]++;
  }
  const sizes = sizesOf(groups, groupCount);
  return kept.map(({ smallest, copies }, group) => ({
    size: sizes[group],
    sampled: sumOf(copies),
    fingerprints: smallest.map(fingerprintText).join(' '),
  }));
}

/** What `names`, taken in the clusters' order, are given to. */
export function recordRows(names: readonly string[], fingerprints: Float64Array, { labels }: Partition): NamedRows {
  const others = names.length;
  const groups = labels.map((label) => (names[label]?.trim() ? label : others));
  const samples = sampleGroups(fingerprints, groups, others + 1);
  return { clusters: samples.slice(0, others), others: samples[others] };
}

/** For each sample, an estimate of how many of its group's rows are in each cluster, and last in noise. */
function overlapsOf(samples: RowSample[], fingerprints: Float64Array, { labels, k }: Partition): Float64Array[] {
  const groupOf = new Map<number, number>();
  let largest = 0;
  for (const [group, sample] of samples.entries())
    for (const text of sample.fingerprints.match(/\w+/g) ?? []) {
      const fingerprint = parseInt(text, 36);
      groupOf.set(fingerprint, group);
      largest = Math.max(largest, fingerprint);
    }
  const hits = samples.map(() => new Float64Array(k + 1));
  for (let item = 0; item < labels.length; item++) {
    const group = fingerprints[item] <= largest ? groupOf.get(fingerprints[item]) : undefined;
    if (group !== undefined) hits[group][labels[item] === NOISE ? k : labels[item]]++;
  }
  return samples.map(({ size, sampled }, group) => hits[group].map((count) => (count * size) / sampled || 0));
}

/** For each recorded cluster, the one that has its rows now, if any has. Rows that came or went count for neither. */
export function followRows({ clusters, others }: NamedRows, fingerprints: Float64Array, found: Partition) {
  const samples = others ? [...clusters, others] : clusters;
  const overlaps = overlapsOf(samples, fingerprints, found);
  const sizes = sizesOf(found.labels, found.k);
  const growth = Math.max(1, found.labels.length / sumBy(samples, ({ size }) => size));
  return clusters.map(({ size }, group) => {
    const own = overlaps[group];
    const cluster = indexOfMax(own);
    const shared = own[cluster];
    const union = sumOf(own) + sumBy(overlaps, (other) => other[cluster]) - shared;
    // The sample of a long table's other rows can miss those that a small cluster took in. Its size cannot.
    const hasSwollen = LEAST_SIMILARITY * sizes[cluster] > size * growth;
    const isSame = shared >= LEAST_SIMILARITY * union && shared >= LEAST_KNOWN_SHARE * sizes[cluster] && !hasSwollen;
    return cluster < found.k && isSame ? cluster : undefined;
  });
}
