import type { Trait } from '../../analyses/cluster/profile';
import type { ClusteringResult } from '../../analyses/cluster/report';
import { listed, percent, quoted, rounded, whole } from '../../core/words';
import { extent } from '../../numeric/summary';
import { DAY } from '../../table/calendar';
import { isoDate } from '../../table/column';
import { digitsFor, columnHeading } from '../explore/wording';
import type { Colour } from '../figure';
import { coloursAmong } from '../palette';

/** More than these could not be told apart in one picture. */
export const MOST_COLOURED = 12;
/** In standard deviations. A slight difference is told only where there is no notable one. */
const [SLIGHT, NOTABLE] = [0.25, 0.5];
const LONGEST_DESCRIPTION = 190;

export const SILHOUETTE = columnHeading(
  'Silhouette',
  'number',
  'How much nearer rows are to their own cluster than to the next one, from −1 to 1. Above 0.5 the clusters are clear; under 0.25 they hardly exist.',
);
export const WITHIN = columnHeading(
  'Within SS',
  'number',
  'The sum of squared distances from each row to the mean of its cluster. More clusters always lower it.',
);
export const EXPLAINED = columnHeading(
  'Explained',
  'percent',
  'The share of all the variance that lies between clusters.',
);
export const MEAN_DISTANCE = columnHeading('Mean distance', 'number', 'How far a row is from its medoid, on average.');
export const CLUSTERING_AIC = columnHeading(
  'AIC',
  'number',
  'Misfit plus a charge for each parameter. Lower is better.',
);
export const CLUSTERING_BIC = columnHeading(
  'BIC',
  'number',
  'Like AIC with a heavier charge, so it favours fewer clusters. Lower is better.',
);

/** The clusters that pictures and wide tables have room for: the largest, in their own order. */
export const largest = ({ sizes }: Pick<ClusteringResult, 'sizes'>, most: number) =>
  [...sizes.keys()]
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, most)
    .sort((a, b) => a - b);

/** "of 8, 13 and 16 rows". */
export function sizesText(sizes: number[], noun: string): string {
  const [least, greatest] = extent(sizes);
  const range =
    least === greatest
      ? whole(least)
      : sizes.length > 6
        ? `${whole(least)} to ${whole(greatest)}`
        : listed(sizes.map(whole));
  return `of ${range} ${noun}${greatest === 1 ? '' : 's'}${least === greatest && sizes.length > 1 ? ' each' : ''}`;
}

/** A row's label in the middle of a sentence. */
export const inSentence = (label: string, number: number | null) =>
  label === `Row ${number}` ? `row ${number}` : quoted(label);

export const traitName = ({ column, level }: Trait) => (level === undefined ? column : `${column}: ${level}`);

export function traitValue({ type, sd }: Trait, value: number, digits = 3): string {
  if (type === 'category') return percent(value, 0);
  return type === 'date' ? isoDate(Math.round(value / DAY) * DAY) : rounded(value, digitsFor(value, sd ?? 0, digits));
}

/** A sentence on the few traits in which a cluster differs most from all rows. */
export function whatSetsApart(profile: Trait[], cluster: number): string {
  const difference = ({ differences }: Trait) => differences[cluster] ?? 0;
  const notable = profile
    .filter((trait) => (trait.type === 'category' ? difference(trait) : Math.abs(difference(trait))) >= SLIGHT)
    .sort((a, b) => Math.abs(difference(b)) - Math.abs(difference(a)));
  const strong = notable.filter((trait) => Math.abs(difference(trait)) >= NOTABLE);
  const phrases = (strong.length ? strong : notable).slice(0, 3).map((trait) => {
    const [low, high] = { number: ['low', 'high'], date: ['early', 'late'], category: ['', 'often'] }[trait.type];
    const values = `${traitValue(trait, trait.means[cluster]!)} against ${traitValue(trait, trait.overall!)}`;
    return `${strong.length ? '' : 'somewhat '}${difference(trait) > 0 ? high : low} ${traitName(trait)} (${values})`;
  });
  const told = phrases.filter((_, at) => at === 0 || phrases.slice(0, at + 1).join().length <= LONGEST_DESCRIPTION);
  const text = listed(told) || 'near the average in every column';
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** Kaufman and Rousseeuw's reading of the mean silhouette. */
export function silhouetteSentence(mean: number): string {
  const verdict =
    mean > 0.7
      ? 'They stand well apart'
      : mean > 0.5
        ? 'They are reasonably distinct'
        : mean > 0.25
          ? 'They are only weakly separated'
          : 'They hardly stand apart, and may be no real groups';
  return `${verdict}: the mean silhouette is ${rounded(mean, 2, 2)}.`;
}

/** The largest clusters have their own colours, and the rest share one. */
export function clusterColours(result: ClusteringResult): (cluster: number) => Colour {
  const coloured = largest(result, MOST_COLOURED);
  const colourOf = coloursAmong(coloured);
  return (cluster) => (coloured.includes(cluster) ? colourOf(cluster) : 'accent');
}
