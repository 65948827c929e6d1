import * as z from 'zod';
import { takeItems, type Points } from '../../clusters/distances';
import { fitMixture, mixtureCost, type MixtureSettings } from '../../clusters/mixture';
import { mixtureParameterCount } from '../../clusters/mixture/components';
import { iterationOptions, spaceOptions } from '../../clusters/options';
import { renumber } from '../../clusters/partition';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import { counted, quotedList, whole } from '../../core/words';
import type { Work } from '../../core/work';
import { indicesWhere, takeCodes, takeNumbers } from '../../numeric/indices';
import { log } from '../../numeric/portable';
import { ascendingOrder } from '../../numeric/sort';
import { sumOf } from '../../numeric/vectors';
import { perRow } from '../per-row';
import { membershipsOf } from './attach';
import { clusteringBy } from './clustering';
import { ellipsesOn } from './ellipses';
import { defineMethod, unconvergedNotes } from './method';
import { covarianceOption, kOption, reportOptions } from './options';
import { checkRoom, itemLabels, itemRowNumbers, type ClusterItems } from './items';
import { CLUSTERINGS_BY_GOWER, suggestCoordinates } from './suggest';

/** Of all the components' covariances together. */
const MOST_ENTRIES = 2_000_000;
const SURE = 0.9;
const MOST_UNSURE = 20;

const iteration = iterationOptions('the gain in log likelihood for each row');
const { columns, standardize } = spaceOptions();

const options = z
  .strictObject({
    kind: z.literal('mixture'),
    columns,
    k: kOption,
    covariance: covarianceOption(),
    standardize,
    ...reportOptions,
    starts: iteration.starts.optional().meta({ ...iteration.starts.meta(), placeholder: '10, or 2 past 5,000 rows' }),
    maxIterations: iteration.maxIterations.default(500),
    tolerance: iteration.tolerance.default(1e-6),
    probabilities: z
      .boolean()
      .default(false)
      .meta({ description: 'Adds each row’s probabilities to the result.', hidden: true }),
  })
  .meta({ title: 'Gaussian mixture', description: 'Find groups: overlapping ones, with each row’s probabilities' });

type Options = z.output<typeof options>;

export const mixtureStarts = (count: number, given?: number) => given ?? (count > 5000 ? 2 : 10);

export const mixtureSettingsFor = (
  { count }: Points,
  { k, covariance, starts, maxIterations, tolerance, seed }: Options,
): MixtureSettings => ({
  k,
  covariance,
  starts: mixtureStarts(count, starts),
  maxIterations,
  tolerance,
  seed,
});

export const informationCriteria = (logLikelihood: number, parameters: number, count: number) => ({
  aic: 2 * parameters - 2 * logLikelihood,
  bic: parameters * log(count) - 2 * logLikelihood,
});

function check({ space }: ClusterItems, { k }: Options) {
  const [width, widest] = [space!.axes.length, Math.floor(Math.sqrt(MOST_ENTRIES / k))];
  if (width > widest)
    throw new Problem(
      `A mixture of ${counted(k, 'cluster')} takes up to ${whole(widest)} columns, not ${whole(width)}. Choose fewer.`,
    );
}

async function fit(subject: ClusterItems, given: Options, work: Work) {
  checkRoom(subject, given.k);
  check(subject, given);
  const points = subject.distances as Points;
  const names = subject.space!.axes.map(({ name }) => name);
  const found = await fitMixture(points, mixtureSettingsFor(points, given), work);
  const order = renumber(found.labels);
  const unused = found.components.filter((_, c) => !order.includes(c));
  const notes = unconvergedNotes(found);
  if (unused.length)
    notes.push(
      `No row is likeliest to come from ${counted(unused.length, 'component')} of the ${whole(given.k)}. Fewer may do.`,
    );
  if (found.hasFlatComponent)
    notes.push(
      `A cluster has no spread in some direction of ${quotedList(names)}, so the likelihood, AIC and BIC flatter this fit. Try fewer clusters or a simpler shape, or leave out columns that take few values or follow from the others.`,
    );
  const parameters = mixtureParameterCount(given.covariance, names.length, given.k);
  const components = [...order.map((c) => found.components[c]), ...unused];
  return {
    ...found,
    k: order.length,
    components,
    notes,
    parameters,
    ...informationCriteria(found.logLikelihood, parameters, points.count),
  };
}

/** The rows whose cluster is least certain, with all their probabilities. */
async function unsureRows(found: Awaited<ReturnType<typeof fit>>, subject: ClusterItems, work: Work) {
  const unsure = indicesWhere(found.labels.length, (item) => found.certainty[item] < SURE);
  const items = takeCodes(unsure, ascendingOrder(takeNumbers(found.certainty, unsure)).subarray(0, MOST_UNSURE));
  const shares = await membershipsOf(takeItems(subject.distances as Points, items), found, work);
  return {
    below: SURE,
    count: unsure.length,
    labels: itemLabels(subject, items),
    rowNumbers: itemRowNumbers(subject, items),
    probabilities: shares.map((column) => [...column]),
  };
}

export const mixtureMethod = defineMethod({
  options,
  check,
  cost: ({ distances }, given) => mixtureCost(distances as Points, mixtureSettingsFor(distances as Points, given)),
  units: ({ distances }, given) => mixtureSettingsFor(distances as Points, given).starts,
  fit,
  async details(found, subject, { probabilities }, { work, plane }) {
    const { logLikelihood, parameters, aic, bic, iterations, components, certainty } = found;
    const shares = probabilities ? await membershipsOf(subject.distances as Points, found, work) : undefined;
    return {
      logLikelihood,
      parameters,
      aic,
      bic,
      iterations,
      weights: components.map(({ weight }) => weight),
      meanCertainty: sumOf(certainty) / certainty.length,
      probabilities:
        shares &&
        keyed(
          shares.map((_, c) => String(c + 1)),
          (_, c) => perRow(subject.table, subject.rows, (item) => shares[c][item]),
        ),
      view: plane && {
        ellipses: ellipsesOn(plane, components.slice(0, found.k)),
        unsure: await unsureRows(found, subject, work),
      },
    };
  },
  rule: async ({ shape, components }) => ({ mixture: { shape, components } }),
});

export const mixture = clusteringBy(mixtureMethod, {
  keywords: 'EM GMM',
  describe: ({ k }) => `Mixture, ${counted(k, 'cluster')}`,
  suggest: (table, focus) => ({
    kind: 'mixture' as const,
    columns: suggestCoordinates(table, 'A mixture', CLUSTERINGS_BY_GOWER, focus),
  }),
  hasProbabilities: true,
});
