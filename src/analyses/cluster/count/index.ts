import * as z from 'zod';
import { iterationOptions } from '../../../clusters/options';
import { memberOf } from '../../../core/kinds';
import { bytesIn } from '../../../core/memory';
import { choiceOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { keyed } from '../../../core/records';
import { listed, whole } from '../../../core/words';
import { mapLimited, type Sharing, type Work } from '../../../core/work';
import { defineAnalysis } from '../../analysis';
import { clusterAttachment } from '../attach';
import type { ClusterFit } from '../fit';
import { hierarchicalMethod } from '../hierarchical';
import { kmeansMethod } from '../kmeans';
import { kmedoidsMethod } from '../kmedoids';
import { costOf, fitOnce, type ClusterOptions, type ClusterMethod } from '../method';
import { mixtureMethod } from '../mixture';
import { anyDistanceOptions, clusterCountOption, covarianceOption, linkageOption, reportOptions } from '../options';
import { reportClusters } from '../report';
import { checkRoom, roomFor, clusterItemsIn, type ClusterItems } from '../items';
import { suggestsEuclidean, suggestItems } from '../suggest';
import { bestOf, criteriaOf } from './criteria';

const METHODS = [kmeansMethod, kmedoidsMethod, hierarchicalMethod, mixtureMethod];
const METHOD_LABELS = {
  kmeans: 'k-means',
  kmedoids: 'k-medoids',
  hierarchical: 'Hierarchical',
  mixture: 'Gaussian mixture',
};
const MOST_TRIED = 50;
/** Each fit under way holds copies of the rows on the workers, so the more bytes they are, the fewer run at once. */
const fitsAtOnce = ({ distances }: ClusterItems) => Math.min(8, Math.ceil(1e8 / bytesIn(distances)));

const iteration = iterationOptions('the method’s own measure of change', {
  when: { method: ['kmeans', 'mixture'] },
  placeholder: 'The method’s default',
});
const { columns, standardize, ...measuring } = anyDistanceOptions({ method: ['kmedoids', 'hierarchical'] });

const options = z
  .strictObject({
    kind: z.literal('cluster-count'),
    columns,
    method: choiceOption('Method', METHOD_LABELS, {
      description: 'It is fitted once for each number of clusters.',
    }).default('kmeans'),
    linkage: linkageOption({ when: { method: ['hierarchical'] } }),
    covariance: covarianceOption({ when: { method: ['mixture'] } }),
    from: clusterCountOption({ title: 'From', description: 'The fewest clusters to try.' }).default(1),
    to: clusterCountOption({ title: 'To', description: 'The most clusters to try.' }).default(10),
    k: clusterCountOption({
      title: 'Take',
      description: 'The number of clusters to describe.',
      placeholder: 'The best',
    }).optional(),
    ...measuring,
    standardize: standardize.meta({ ...standardize.meta(), when: undefined }),
    ...reportOptions,
    ...z.object(iteration).partial().shape,
  })
  .meta({ title: 'Number of clusters', description: 'Find groups: how many are there?' });

type Options = z.output<typeof options>;
type AnyMethod = ClusterMethod<ClusterOptions, ClusterFit, { notes?: string[]; view?: object }>;

/** The method with its own options, taken from these, for k clusters. */
function methodAt(given: Options, k: number) {
  const method = memberOf(METHODS, given.method) as AnyMethod;
  const known = Object.entries({ ...given, kind: given.method, k }).filter(([key]) => key in method.options.shape);
  return { method, own: method.options.parse(Object.fromEntries(known)) };
}

function countsToTry(subject: ClusterItems, given: Options): number[] {
  const { from, to } = given;
  if (to < from || to - from >= MOST_TRIED)
    throw new Problem(
      `The range from ${from} to ${to} must run upwards and hold at most ${MOST_TRIED} numbers. Change its ends.`,
    );
  checkRoom(subject, from);
  const most = roomFor(subject, to);
  const { method, own } = methodAt(given, most);
  method.check?.(subject, own);
  return Array.from({ length: most - from + 1 }, (_, i) => from + i);
}

async function survey(subject: ClusterItems, given: Options, work: Work) {
  const counts = countsToTry(subject, given);
  const works = work.split(counts.map((k) => k + 4));
  const tried = await mapLimited(counts, fitsAtOnce(subject), async (k, i) => {
    const [fitting, scoring] = works[i].split([3, 1]);
    const { method, own } = methodAt(given, k);
    return criteriaOf(await fitOnce(method, subject, own, fitting), subject, own, scoring);
  });
  const scores = tried.map((criteria) => criteria.scores);
  const { by, index } = bestOf(scores, given.method === 'mixture');
  const notes = tried.flatMap((criteria) => criteria.notes);
  if (counts.at(-1)! < given.to)
    notes.push(`There are too few different ${subject.noun}s for more than ${whole(counts.at(-1)!)} clusters.`);
  const flat = counts.filter((_, i) => scores[i].isFlat).map(String);
  if (flat.length && flat.length < counts.length)
    notes.push(
      `With ${listed(flat, 12)} clusters, one has no spread in some direction. That flatters AIC and BIC, so none of these counts as best.`,
    );
  const best = index < 0 ? null : counts[index];
  return {
    criteria: keyed(counts.map(String), (_, i) => scores[i]),
    best,
    by,
    taken: given.k ?? best ?? counts[0],
    notes,
  };
}

const subjectOptions = (given: Options) => methodAt(given, 1).own;

export const clusterCount = defineAnalysis({
  options,
  group: 'Cluster',
  keywords: 'elbow silhouette',
  describe: ({ method }) => `${METHOD_LABELS[method]}: how many clusters?`,
  suggest(table, focus) {
    const items = suggestItems(table, 'Counting clusters', focus);
    return {
      kind: 'cluster-count' as const,
      ...items,
      ...(!suggestsEuclidean(items) && { method: 'kmedoids' as const }),
    };
  },
  async cost(given, context, shared) {
    const subject = await clusterItemsIn(context, subjectOptions(given), context.work);
    const counts = countsToTry(subject, given);
    const atOnce = given.method === 'hierarchical' ? 1 : Math.min(counts.length, fitsAtOnce(subject));
    const sideBySide: Sharing = (cost, units = Infinity) => shared(cost, units * atOnce);
    return counts.reduce((sum, k, i) => {
      const { method, own } = methodAt(given, k);
      // One tree serves every cut.
      return (
        sum + costOf(given.method === 'hierarchical' && i > 0 ? { cost: () => 0 } : method, subject, own, sideBySide)
      );
    }, 0);
  },
  async run(given, context) {
    const [opening, surveying, work] = context.work.split([1, 100, 3]);
    const subject = await clusterItemsIn(context, subjectOptions(given), opening);
    const { taken, notes, ...surveyed } = await survey(subject, given, surveying);
    const { method, own } = methodAt(given, taken);
    const { view, notes: ownNotes, ...chosen } = await reportClusters(method, subject, own, { ...context, work });
    return { ...surveyed, taken, chosen, notes: [...new Set([...ownNotes, ...notes])], view };
  },
  attachment: clusterAttachment(
    {
      async fit(subject, given: Options, work) {
        const { method, own } = methodAt(given, given.k ?? (await survey(subject, given, work)).taken);
        return { ...(await fitOnce(method, subject, own, work)), method };
      },
      rule: (fit, points, work) => fit.method.rule(fit, points, work),
    },
    false,
    subjectOptions,
  ),
});
