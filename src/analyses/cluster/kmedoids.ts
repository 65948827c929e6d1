import * as z from 'zod';
import { takeItems, type Points } from '../../clusters/distances';
import { keepsPairs, medoidsCost, medoidsTask } from '../../clusters/medoids';
import { findNearest, nearestCost } from '../../clusters/nearest';
import { renumber } from '../../clusters/partition';
import { counted, whole } from '../../core/words';
import { runOne, type Work } from '../../core/work';
import { sequence, takeCodes } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import { sumOf } from '../../numeric/vectors';
import { clusteringBy } from './clustering';
import { defineMethod } from './method';
import { anyDistanceOptions, kOption, reportOptions } from './options';
import { checkRoom, itemLabels, pairsOf, itemRowNumbers, type ClusterItems } from './items';
import { suggestItems } from './suggest';

const MOST_ROWS = 20_000;
const SAMPLED_ROWS = 10_000;

const sizeFor = (count: number) => (count > MOST_ROWS ? SAMPLED_ROWS : count);

const { columns, ...measuring } = anyDistanceOptions();

const options = z
  .strictObject({ kind: z.literal('kmedoids'), columns, k: kOption, ...measuring, ...reportOptions })
  .meta({ title: 'k-medoids (PAM)', description: 'Find groups: each around a typical row, by any distance' });

async function fit(subject: ClusterItems, { k, seed }: z.output<typeof options>, work: Work) {
  checkRoom(subject, k);
  const { distances } = subject;
  const { count } = distances;
  const items = sampleIndices(count, sizeFor(count), seed);
  const isSampled = items.length < count;
  const isByPairs = keepsPairs(distances, count);
  const [pairing, searching, spreading] = work.split([isByPairs ? 5 : 0, 10, 1]);
  const measured = isByPairs ? await pairsOf(subject, pairing) : distances;
  const unit = { distances: isSampled ? takeItems(distances, items) : measured, k, seed };
  const found = await runOne(searching, medoidsTask, unit, medoidsCost(distances, items.length, k));
  const medoids = takeCodes(items, found.medoids);
  let { labels, total }: { labels: Int32Array; total: number } = found;
  if (isSampled) {
    const { exemplars, apart } = await findNearest(
      distances as Points,
      takeItems(distances as Points, medoids),
      spreading,
    );
    [labels, total] = [exemplars, sumOf(apart)];
  }
  const order = Int32Array.from(renumber(labels));
  const notes = isSampled
    ? [
        `k-medoids takes up to ${whole(MOST_ROWS)} rows, so the medoids come from a random sample of ${whole(items.length)} of the ${whole(count)}.`,
      ]
    : [];
  if (order.length < k)
    notes.push(`The sample had only ${counted(order.length, 'different row')} to serve as medoids.`);
  return { labels, k: order.length, notes, medoids: takeCodes(medoids, order), meanDistance: total / count };
}

export const kmedoidsMethod = defineMethod({
  options,
  cost: ({ distances }, { k }) =>
    medoidsCost(distances, sizeFor(distances.count), k) +
    (distances.count > MOST_ROWS ? nearestCost(distances as Points, k) : 0),
  fit,
  details: async ({ medoids, meanDistance }, subject) => ({
    medoids: itemRowNumbers(subject, medoids).map((number) => number || null),
    medoidLabels: itemLabels(subject, medoids),
    meanDistance,
    notes: [],
  }),
  rule: async ({ medoids, k }, points) => ({ exemplars: takeItems(points, medoids), labels: sequence(k) }),
});

export const kmedoids = clusteringBy(kmedoidsMethod, {
  describe: ({ k }) => `k-medoids, ${counted(k, 'cluster')}`,
  suggest: (table, focus) => ({ kind: 'kmedoids' as const, ...suggestItems(table, 'k-medoids', focus) }),
});
