import type { ClusteringResult } from '../../analyses/cluster/report';
import { rounded, whole } from '../../core/words';
import { columnHeading } from '../explore/wording';
import { figure } from '../figure';
import type { Block, Datum } from '../presentation';
import { largest, MOST_COLOURED, traitName, traitValue } from './wording';

const MOST_DRAWN_TRAITS = 30;
/** The colours are deepest at this many standard deviations. */
const DEEPEST = 3;

/** Each cluster's means against those of all rows, as a picture and as a table. */
export function profileBlocks(result: ClusteringResult): Block[] {
  const { profile, names, k } = result;
  const shown = largest(result, MOST_COLOURED);
  const strengths = new Map(
    profile.map((trait) => [trait, Math.max(...shown.map((c) => Math.abs(trait.differences[c] ?? 0)))]),
  );
  const strongest = new Set(
    profile.toSorted((a, b) => strengths.get(b)! - strengths.get(a)!).slice(0, MOST_DRAWN_TRAITS),
  );
  const drawn = profile.filter((trait) => strongest.has(trait));
  const grid = <Cell>(cellOf: (difference: number, trait: (typeof drawn)[number], c: number) => Cell, empty: Cell) =>
    drawn.map((trait) =>
      shown.map((c) => (trait.differences[c] === null ? empty : cellOf(trait.differences[c], trait, c))),
    );
  const signed = (difference: number) => `${difference >= 0.05 ? '+' : ''}${rounded(difference, 2, 1)}`;
  const captions = [
    'Each cell is the cluster’s mean, in standard deviations above or below the mean of all rows.',
    shown.length < k && `These are the ${MOST_COLOURED} largest of ${whole(k)} clusters.`,
    drawn.length < profile.length && `The ${MOST_DRAWN_TRAITS} columns that differ most are drawn.`,
  ];
  const blocks: Block[] = [
    figure(
      'How each cluster differs from the whole',
      {
        x: { title: '', scale: 'category' },
        y: { title: '', scale: 'category' },
        marks: [
          {
            type: 'heatmap',
            name: 'SDs',
            scale: 'diverging',
            limit: DEEPEST,
            x: shown.map((c) => names[c]),
            y: drawn.map(traitName),
            cells: grid<number | null>((difference) => difference, null),
            text: grid(signed, ''),
            labels: grid(
              (_, trait, c) =>
                `${names[c]}, ${traitName(trait)}: ${traitValue(trait, trait.means[c]!)} against ${traitValue(trait, trait.overall!)}`,
              '',
            ),
          },
        ],
      },
      { caption: captions.filter(Boolean).join(' '), height: Math.max(190, 70 + 26 * drawn.length) },
    ),
    {
      type: 'table',
      title: 'Means',
      columns: [
        columnHeading('Column'),
        columnHeading('All rows', 'number', 'The mean of all the clustered rows, in the column’s own units.'),
        ...shown.map((c) =>
          columnHeading(names[c], 'number', 'The mean of this cluster’s rows, in the column’s own units.'),
        ),
      ],
      rows: profile.map((trait) => {
        const cell = (mean: number | null): Datum =>
          mean === null
            ? { reason: 'Every row here has a gap in this column.' }
            : trait.type === 'date'
              ? traitValue(trait, mean)
              : mean;
        return {
          cells: [traitName(trait), cell(trait.overall), ...shown.map((c) => cell(trait.means[c]))],
          format: trait.type === 'category' ? 'percent' : 'number',
        };
      }),
    },
  ];
  // One cluster of nearly all the rows would give a picture of zeros.
  return k === 1 && [...strengths.values()].every((strength) => strength < 0.1) ? blocks.slice(1) : blocks;
}
