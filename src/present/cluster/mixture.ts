import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { mixture } from '../../analyses/cluster/mixture';
import { counted, percent } from '../../core/words';
import { columnHeading, stat } from '../explore/wording';
import type { Colour, Line } from '../figure';
import type { Presenter, TableBlock } from '../presentation';
import { attachAction, presentClustering } from './clustering';
import { outlineOf, type Ellipse } from './ellipse';
import { clusterColours, CLUSTERING_AIC, CLUSTERING_BIC, largest, MOST_COLOURED, sizesText } from './wording';

type Result = ResultOf<typeof mixture>;
type Own = NonNullable<NonNullable<Result['view']>['own']>;

/** In standard deviations: the circle that holds 95% of a normal distribution on the plane. */
const RADIUS = Math.sqrt(-2 * Math.log(0.05));

const ellipse = (own: Ellipse, colour: Colour): Line => ({
  type: 'line',
  ...outlineOf(own, RADIUS),
  colour,
  dashed: true,
});

function unsureTable(
  { names }: Result,
  { labels, rowNumbers, probabilities, count, below }: Own['unsure'],
  shown: number[],
): TableBlock {
  return {
    type: 'table',
    title: 'The least certain rows',
    caption: `${counted(count, 'row has', 'rows have')} no cluster with a probability of ${percent(below, 0)}.`,
    columns: [
      columnHeading('Row'),
      ...shown.map((c) => columnHeading(names[c], 'percent', 'The probability that the row comes from this cluster.')),
    ],
    rows: labels.map((label, i) => ({
      cells: [label, ...shown.map((c) => probabilities[c][i])],
      selects: [[rowNumbers[i]]],
    })),
  };
}

export const presentMixture: Presenter<OptionsOf<typeof mixture>, Result> = (result, options) => {
  const { ellipses, unsure } = result.view!.own!;
  const shown = largest(result, MOST_COLOURED);
  const colourOf = clusterColours(result);
  return presentClustering(result, options, {
    opening: `The mixture has ${counted(result.k, 'cluster')}, ${sizesText(result.sizes, 'row')}.`,
    stats: [
      stat(
        columnHeading(
          'Log likelihood',
          'number',
          'How probable the rows are under the mixture. Higher is better, and more clusters raise it.',
        ),
        result.logLikelihood,
      ),
      stat(
        columnHeading('Parameters', 'count', 'The weights, means and covariances that were free to vary.'),
        result.parameters,
      ),
      stat(CLUSTERING_AIC, result.aic),
      stat(CLUSTERING_BIC, result.bic),
      stat(
        columnHeading(
          'Uncertain rows',
          'count',
          `Those whose likeliest cluster has a probability under ${percent(unsure.below, 0)}.`,
        ),
        unsure.count,
      ),
    ],
    overlay: ellipses.length
      ? {
          marks: shown.map((c) => ellipse(ellipses[c], colourOf(c))),
          caption: 'Each ellipse holds 95% of its fitted Gaussian.',
        }
      : undefined,
    columns: [
      {
        ...columnHeading('Weight', 'percent', 'Its share of the mixture, counting each row by its probability.'),
        cells: result.weights,
      },
    ],
    tabs: [{ title: 'Uncertain rows', blocks: unsure.count ? [unsureTable(result, unsure, shown)] : [] }],
    actions: options.kind === 'mixture' ? [attachAction(options.id, 'probabilities', 'membership')] : [],
  });
};
