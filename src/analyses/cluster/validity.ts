import { agreementOf } from '../../clusters/agreement';
import { hasCoordinates, type Distances } from '../../clusters/distances';
import { momentsBy, NOISE } from '../../clusters/partition';
import { silhouettePlan, silhouettes } from '../../clusters/silhouette';
import { Problem } from '../../core/problem';
import { counted, quoted, whole } from '../../core/words';
import { unmetered, type Work } from '../../core/work';
import { sequence, takeCodes } from '../../numeric/indices';
import { ascendingOrder } from '../../numeric/sort';
import { orNull } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { GAP } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { asCategory } from '../../table/levels';
import { columnNamed } from '../../table/table';
import { pick } from '../../numeric/thin';
import type { ClusterFit } from './fit';
import { silhouetteKey, type ClusterOptions } from './method';
import { itemLabels, pairsOf, type ClusterItems } from './items';

const MOST_CLASSES = 200;
const MOST_BARS = 240;

/** Of few rows in many columns, the distances take less room than the rows, and serve every partition. */
function isQuickerByPairs(distances: Distances): boolean {
  const { size } = silhouettePlan(distances);
  return hasCoordinates(distances) && size === distances.count && size <= 2 * distances.coordinates.length;
}

/** Undefined unless silhouettes are wanted and there are two clusters to compare. */
export async function silhouetteOf(
  subject: ClusterItems,
  { labels, k }: ClusterFit,
  options: ClusterOptions,
  work: Work,
) {
  if (!options.silhouette || k < 2) return undefined;
  const { items, widths, total } = await subject.cached(silhouetteKey(options), work, async (ownWork) =>
    silhouettes(
      isQuickerByPairs(subject.distances) ? await pairsOf(subject, unmetered(ownWork)) : subject.distances,
      labels,
      k,
      ownWork,
    ),
  );
  const own = takeCodes(labels, items);
  const descending = [...ascendingOrder(widths.map((width) => -width))].sort((a, b) => own[a] - own[b]);
  const bars = Math.min(MOST_BARS, items.length);
  const drawn = sequence(bars).map((bar) => descending[Math.floor(((bar + 0.5) * items.length) / bars)]);
  return {
    scores: {
      mean: sumOf(widths) / widths.length,
      byCluster: Array.from(momentsBy(widths, own, k).means, orNull),
      negativeShare: widths.filter((width) => width < 0).length / widths.length,
    },
    bars: {
      clusters: pick(own, drawn),
      widths: pick(widths, drawn),
      labels: itemLabels(subject, takeCodes(items, drawn)),
      total,
    },
    notes:
      items.length < total
        ? [`Silhouettes are those of a sample of ${whole(items.length)} of the ${counted(total, subject.noun)}.`]
        : [],
  };
}

/** Called before the fit, so that a wrong column costs no wait. */
export function knownClasses({ table, rows, noun }: ClusterItems, truth: string | undefined) {
  if (truth === undefined) return undefined;
  const column = columnNamed(table, truth);
  if (rows.includes(-1))
    throw new Problem(
      `${quoted(truth)} gives the classes of rows, but these ${noun}s are not rows. Clear the known classes.`,
    );
  if (distinctUpTo(column, MOST_CLASSES) > MOST_CLASSES)
    throw new Problem(
      `${quoted(truth)} has more than ${MOST_CLASSES} values, too many for classes. Bin it, or choose another column.`,
    );
  return asCategory(column);
}

/** Noise counts as one more cluster, in the last row of the table. */
export function agreementWith(
  { name, codes, levels }: NonNullable<ReturnType<typeof knownClasses>>,
  subject: ClusterItems,
  { labels, k }: ClusterFit,
) {
  const counts = Array.from({ length: k + 1 }, () => levels.map(() => 0));
  const members = counts.map(() => levels.map((): number[] => []));
  let gaps = 0;
  subject.rows.forEach((row, i) => {
    const cluster = labels[i] === NOISE ? k : labels[i];
    if (codes[row] === GAP) gaps++;
    else counts[cluster][codes[row]] = members[cluster][codes[row]].push(subject.table.rowNumbers[row]);
  });
  const notes = gaps ? [`Agreement leaves out ${counted(gaps, 'row')} with a gap in ${quoted(name)}.`] : [];
  if (gaps === labels.length) return { notes };
  if (subject.columns.some((column) => column.name === name))
    notes.push(`${quoted(name)} helped to make the clusters, so their agreement with it is overstated.`);
  const table = labels.includes(NOISE) ? counts : counts.slice(0, k);
  return {
    scores: { ...agreementOf(table), classes: levels, table },
    members: members.map((row) => row.map((rows) => Int32Array.from(rows))),
    notes,
  };
}
