import { counted, quoted, rounded, whole } from '../../core/words';
import type { NetworkView, ShownLayer } from '../../learners/network/view';
import { figure, type Figure, type Line, type PointsMark } from '../figure';

export const DIAGRAM_HEIGHT = 340;

/** Between two layers. More would be a tangle. */
const MOST_LINKS = 20;
/** Thickest first, so that the legend shows a clear line. */
const GRADES = [5, 4, 3, 2, 1];
const SIGNS = [
  { sign: 1, name: 'Positive', colour: 'accent' },
  { sign: -1, name: 'Negative', colour: 'contrast' },
] as const;

const SHORT_NAME = 8;

export const hasLongOutputs = ({ scoreNames }: NetworkView) =>
  scoreNames.length > 1 && scoreNames.some(({ length }) => length > SHORT_NAME);

const bySize = (a: { weight: number }, b: { weight: number }) => Math.abs(b.weight) - Math.abs(a.weight);

/** A layer's largest weights, and the largest of each unit on either side, so that none seems cut off. */
function linksInto({ weights }: ShownLayer) {
  const all = weights.flatMap((row, to) => row.map((weight, from) => ({ from, to, weight }))).sort(bySize);
  const isFirst = (link: (typeof all)[number], end: 'from' | 'to') =>
    all.find((other) => other[end] === link[end]) === link;
  return all
    .filter((link, rank) => link.weight !== 0 && (rank < MOST_LINKS || isFirst(link, 'from') || isFirst(link, 'to')))
    .map((link) => ({ ...link, grade: Math.ceil(GRADES.length * Math.abs(link.weight / all[0].weight)) }));
}

function unitName({ layers, inputNames, scoreNames }: NetworkView, layer: number, place: number): string {
  if (layer === 0) return inputNames[place];
  if (layer < layers.length - 1) return `Layer ${layer}, unit ${layers[layer].units[place] + 1}`;
  return scoreNames[place];
}

function hoverOf(view: NetworkView, layer: number, place: number): string {
  const name = unitName(view, layer, place);
  const [largest] = view.layers[layer].weights[place].map((weight, from) => ({ weight, from })).sort(bySize);
  if (!largest?.weight) return name;
  return `${name}: ${rounded(largest.weight, 2)} from ${unitName(view, layer - 1, largest.from)}`;
}

function captionOf({ layers, isNumber, scoreNames }: NetworkView): string {
  const thinned = layers.find(({ size, units }) => units.length < size);
  const isWhole = layers.every(({ weights }) => weights.flat().length <= MOST_LINKS);
  const drawn = thinned
    ? ` Only each layer’s ${thinned.units.length} strongest units are drawn, with their largest weights.`
    : isWhole
      ? ''
      : ' Only the largest weights are drawn.';
  const output = !isNumber && scoreNames.length === 1 ? ` The output is the log odds of ${quoted(scoreNames[0])}.` : '';
  return `A thicker line is a larger weight for its layer.${drawn}${output}`;
}

/** The inputs run down the left. Every other layer is spread over the same height. */
export function layersFigure(view: NetworkView): Figure {
  const { layers, inputNames, scoreNames } = view;
  const last = layers.length - 1;
  const hasClasses = scoreNames.length > 1;
  const reach = !hasClasses ? 1.1 : hasLongOutputs(view) ? 1.7 : 1.35;
  const rows = Math.max(1, inputNames.length);
  const heightOf = (layer: number, place: number) => ((place + 0.5) * rows) / layers[layer].units.length - 0.5;
  const links = layers.flatMap((layer, at) => linksInto(layer).map((link) => ({ ...link, at })));
  const lines = SIGNS.flatMap(({ sign, ...style }) =>
    GRADES.flatMap((grade): Line[] => {
      const own = links.filter((link) => link.grade === grade && Math.sign(link.weight) === sign);
      const x = own.flatMap(({ at }) => [at - 1, at, at]);
      const y = own.flatMap(({ at, from, to }) => [heightOf(at - 1, from), heightOf(at, to), null]);
      return own.length ? [{ type: 'line', ...style, x, y, strength: (grade / GRADES.length) ** 2 }] : [];
    }),
  );
  const nodes = layers.map(({ units }, at): PointsMark => ({
    type: 'points',
    symbol: 'node',
    x: units.map(() => at),
    y: units.map((_, place) => heightOf(at, place)),
    labels: units.map((_, place) => hoverOf(view, at, place)),
    beside: at === last && hasClasses ? scoreNames : undefined,
  }));
  const names = layers.map(({ size }, at) =>
    last > 3 && at > 0 && at < last ? whole(size) : counted(size, at === 0 ? 'input' : at === last ? 'output' : 'unit'),
  );
  return figure(
    'Layers and weights',
    {
      x: { title: '', names, range: [-0.04 * last, reach * last] },
      y: { title: '', names: inputNames.length ? inputNames : [''] },
      marks: [...lines, ...nodes],
    },
    { caption: captionOf(view), height: DIAGRAM_HEIGHT },
  );
}
