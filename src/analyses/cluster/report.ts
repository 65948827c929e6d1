import { NOISE } from '../../clusters/partition';
import { keyed } from '../../core/records';
import { partition, sizesOf } from '../../numeric/groups';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import { rowCountOf } from '../../table/table';
import type { AnalysisContext } from '../context';
import { isListed, perRow } from '../per-row';
import type { ClusterFit } from './fit';
import { agreementWith, knownClasses, silhouetteOf } from './validity';
import { fitOnce, type ClusterOptions, type ClusterMethod } from './method';
import { clusterNames } from './names';
import { lostNameNotes, nameClusters } from './naming';
import { clusterCloudOf, projectionOf } from './projection';
import { profileOf } from './profile';
import type { ClusterItems } from './items';

/** The row numbers in each cluster, and then in noise. */
function membersOf({ table, rows }: ClusterItems, { labels, k }: ClusterFit): Int32Array[] {
  const noise = indicesWhere(labels.length, (item) => labels[item] === NOISE);
  return [...partition(labels, k), noise].map((part) => {
    const own = takeCodes(rows, part);
    return takeCodes(table.rowNumbers, own.includes(-1) ? own.filter((row) => row >= 0) : own);
  });
}

/** Fits a method, and describes and judges its clusters. */
export async function reportClusters<
  Options extends ClusterOptions,
  Fit extends ClusterFit,
  Details extends { notes?: string[]; view?: unknown },
>(method: ClusterMethod<Options, Fit, Details>, subject: ClusterItems, options: Options, context: AnalysisContext) {
  const { work, viewed } = context;
  const classes = knownClasses(subject, options.truth);
  const [fitting, scoring, detailing, drawing] = work.split([20, options.silhouette ? 5 : 0, 1, 1]);
  const fit = await fitOnce(method, subject, options, fitting);
  const { labels, k } = fit;
  const plane = viewed ? await projectionOf(subject, options, drawing) : undefined;
  await work.pause();
  const [silhouette, profile, { notes = [], view, ...details }] = await Promise.all([
    silhouetteOf(subject, fit, options, scoring),
    profileOf(subject, fit, drawing),
    method.details(fit, subject, options, { work: detailing, plane }),
  ]);
  await work.pause();
  const agreement = classes && agreementWith(classes, subject, fit);
  await work.pause();
  const cloud = plane && clusterCloudOf(subject, fit, plane);
  await work.pause();
  const numbers = profile.filter(({ type }) => type === 'number');
  const numberNames = numbers.map(({ column }) => column);
  const naming = await nameClusters(options, subject, fit, context, drawing);
  const names = clusterNames(naming.given, k, (number) => (number ? `Cluster ${number}` : 'Noise'));
  return {
    rows: labels.length,
    k,
    names: names.slice(0, k),
    clusters: isListed(rowCountOf(subject.table), viewed)
      ? perRow(subject.table, subject.rows, (item) => labels[item] + 1)
      : undefined,
    items: subject.names && keyed(subject.names, (_, item) => labels[item] + 1),
    sizes: [...sizesOf(labels, k)],
    centers: Array.from({ length: k }, (_, c) => keyed(numberNames, (_name, j) => numbers[j].means[c])),
    profile,
    silhouette: silhouette?.scores,
    agreement: agreement?.scores,
    ...details,
    notes: [
      ...lostNameNotes(naming.lost),
      ...subject.notes,
      ...fit.notes,
      ...(silhouette?.notes ?? []),
      ...notes,
      ...(agreement?.notes ?? []),
    ],
    view: cloud && {
      noun: subject.noun,
      members: membersOf(subject, fit),
      naming,
      cloud,
      silhouettes: silhouette?.bars,
      classMembers: agreement?.members,
      own: view as Details['view'],
    },
  };
}

/** What the results of all methods share. */
export type ClusteringResult = Awaited<
  ReturnType<typeof reportClusters<ClusterOptions, ClusterFit, { view?: unknown }>>
>;
