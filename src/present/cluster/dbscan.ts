import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { dbscan } from '../../analyses/cluster/dbscan';
import { counted, percent, rounded, whole } from '../../core/words';
import { columnHeading, stat } from '../explore/wording';
import { figure, type RuleMark } from '../figure';
import type { Presenter } from '../presentation';
import { presentClustering } from './clustering';
import { sizesText } from './wording';

type Result = ResultOf<typeof dbscan>;

function kDistanceFigure({ eps, suggestedEps, rows, view }: Result, minPoints: number) {
  const { curve } = view!.own!;
  const rule: RuleMark = { type: 'rule', axis: 'y', at: eps };
  const sample = curve.length < rows ? ` It is drawn from a sample of ${whole(curve.length)}.` : '';
  return figure(
    'Choosing the radius',
    {
      x: { title: `Share of the ${view!.noun}s that are core`, format: 'percent', range: [0, 1.02] },
      y: { title: `Radius that holds ${counted(minPoints, view!.noun)}` },
      marks: [
        {
          type: 'points',
          x: curve.map((_, i) => (i + 1) / curve.length),
          y: curve,
          colour: 'accent',
          actions: curve.map((radius) => ({
            label: 'Take this radius',
            options: { eps: Number((radius * 1.005).toPrecision(3)) || undefined },
          })),
        },
        rule,
      ],
    },
    {
      caption: `The k-distance plot. Its knee, at ${rounded(suggestedEps)}, is where dense regions give way to stragglers. The dashed line is the radius taken. Click a point to take another.${sample}`,
      height: 260,
    },
  );
}

export const presentDbscan: Presenter<OptionsOf<typeof dbscan>, Result> = (result, options) => {
  const { k, sizes, coreSizes, noise, rows, eps, suggestedEps } = result;
  const { noun } = result.view!;
  const within = `Within a radius of ${rounded(eps)}`;
  const rest = noise
    ? `${counted(noise, noun)} (${percent(noise / rows, 0)}) ${noise === 1 ? 'is' : 'are'} noise`
    : `no ${noun} is noise`;
  const cores = coreSizes.reduce((sum, size) => sum + size, 0);
  const CORE = columnHeading('Core', 'count', `The ${noun}s with enough neighbours within the radius.`);
  const { summary, blocks } = presentClustering(result, options, {
    opening: k
      ? `${within} there ${k === 1 ? 'is' : 'are'} ${counted(k, 'cluster')}, ${sizesText(sizes, noun)}, and ${rest}.`
      : `${within} no ${noun} has enough neighbours, so all are noise. Widen the radius, or ask for fewer within it.`,
    stats: [
      stat(CORE, cores),
      stat(
        columnHeading('Border', 'count', `The ${noun}s that are not core, but lie within the radius of one that is.`),
        rows - cores - noise,
      ),
      stat(columnHeading('Noise', 'count', `The ${noun}s that belong to no cluster.`), noise),
    ],
    columns: [{ ...CORE, cells: coreSizes }],
    actions:
      eps === suggestedEps
        ? []
        : [{ label: `Use the suggested radius, ${rounded(suggestedEps)}`, options: { eps: suggestedEps } }],
  });
  return { summary, blocks: blocks.toSpliced(2, 0, kDistanceFigure(result, options.minPoints)) };
};
