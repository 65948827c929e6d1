import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import { ENOUGH_VARIANCE } from '../../analyses/map/drawing';
import type { pca } from '../../analyses/map/pca';
import { counted, percent, quoted, quotedList, rounded, whole } from '../../core/words';
import { cloudCaptions } from '../explore/points';
import { columnHeading } from '../explore/wording';
import { figure, type Figure } from '../figure';
import type { Action, Block, Presenter, TableBlock } from '../presentation';
import { addCoordinates, ENOUGH_RULE, flipActions, IN_DEPTH, MAP_HEIGHT, mapPanel, tabbed } from './shared';

type Result = ResultOf<typeof pca>;
type Options = OptionsOf<typeof pca> & { id: string };

const MOST_ARROWS = 15;
const MOST_COMPONENTS = 10;
const MOST_SHADED = 30;
/** Longer names would cover the points, so the arrows are numbered. */
const LONGEST_NAME = 22;

const hasLongNames = (names: string[]) => names.some(({ length }) => length > LONGEST_NAME);

const nameOf = (component: number) => `PC${component + 1}`;

/** The columns with their weights on some components, by descending length. */
function strongest({ loadings, view }: Result, components: number[], most: number) {
  return view.columns
    .map((name) => {
      const weights = components.map((k) => loadings[name][k]);
      return { name, weights, length: Math.hypot(...weights) };
    })
    .sort((a, b) => b.length - a.length)
    .slice(0, most);
}

function biplot(result: Result, { colour }: Options, axes: number[]): Block[] {
  const { shares, view } = result;
  const titles = view.drawn.map((k) => `${nameOf(k)} (${percent(shares[k])})`);
  const panel = mapPanel(view, titles, axes, colour);
  const components = axes.map((axis) => view.drawn[axis]);
  const columns = strongest(result, components, MOST_ARROWS);
  // The longest arrow reaches about as far as the points do, outliers aside.
  const room = axes.map((axis) => {
    const far = view.cloud.coordinates[axis].map(Math.abs).sort((a, b) => a - b);
    return far[Math.floor(0.995 * far.length)] / columns[0].length;
  });
  // A thin component would shrink them to nothing.
  const stretch = Math.max(Math.min(...room), Math.max(...room) * 0.7);
  const [x, y, z] = axes.map((_, k) => columns.map(({ weights }) => stretch * weights[k]));
  const captions = cloudCaptions([view.cloud], colour);
  const isNumbered = y && hasLongNames(columns.map(({ name }) => name));
  if (y) {
    const labels = columns.map(({ name }) => name);
    panel.marks.push({
      type: 'points',
      arrows: true,
      named: true,
      colour: colour ? undefined : 'contrast',
      x,
      y,
      z,
      labels,
      tags: isNumbered ? labels.map((_, at) => String(at + 1)) : undefined,
    });
    captions.unshift(
      'Each point is a row, and each arrow shows the way in which a column grows. The arrows are stretched alike to suit the points.',
    );
    if (columns.length < view.columns.length)
      captions.push(`The ${MOST_ARROWS} longest of ${whole(view.columns.length)} arrows are drawn.`);
  }
  const picture = figure('Biplot', panel, { caption: captions.join(' ') || undefined, height: y ? MAP_HEIGHT : 240 });
  const key: TableBlock = {
    type: 'table',
    title: 'The numbered arrows',
    columns: [columnHeading('Arrow'), columnHeading('Column')],
    rows: columns.map(({ name }, at) => ({ cells: [String(at + 1), name] })),
  };
  return isNumbered ? [picture, key] : [picture];
}

function scree({ shares, cumulativeShares }: Result): Figure {
  const lengths = shares.slice(0, 2 * MOST_COMPONENTS);
  const x = lengths.map((_, k) => k + 1);
  return figure(
    'Scree plot',
    {
      x: { title: 'Component', whole: true },
      y: { title: 'Share of the variance', format: 'percent', range: [0, 1.05] },
      marks: [
        { type: 'bars', name: 'Each', at: x, lengths, labels: x.map((k) => nameOf(k - 1)), colour: 'accent' },
        {
          type: 'line',
          name: 'Cumulative',
          x,
          y: cumulativeShares.slice(0, x.length),
          colour: 'contrast',
          dotted: true,
        },
        ENOUGH_RULE,
      ],
    },
    { caption: 'Keep the components before the bars level off, or enough to pass the line.' },
  );
}

function loadingsFigure(result: Result): Figure {
  const components = [...result.shares.keys()].slice(0, 6);
  const shown = new Set(strongest(result, components.slice(0, 3), MOST_SHADED).map(({ name }) => name));
  const y = result.view.columns.filter((name) => shown.has(name));
  const cells = y.map((name) => components.map((k) => result.loadings[name][k]));
  const text = cells.map((row) => row.map((weight) => rounded(weight, 2, 2)));
  const some = y.length < result.view.columns.length ? ` The ${MOST_SHADED} strongest columns are drawn.` : '';
  return figure(
    'Loadings',
    {
      x: { title: '', scale: 'category' },
      y: { title: '', scale: 'category' },
      marks: [{ type: 'heatmap', name: 'Loading', scale: 'diverging', x: components.map(nameOf), y, cells, text }],
    },
    {
      caption: `Each column’s weight in each component.${some}`,
      height: y.length > 10 ? 80 + 22 * y.length : undefined,
    },
  );
}

function tables({ variances, shares, cumulativeShares, loadings, enough, view }: Result): TableBlock[] {
  const listed = [...shares.keys()].slice(0, MOST_COMPONENTS);
  return [
    {
      type: 'table',
      title: 'Components',
      columns: [
        columnHeading('Component'),
        columnHeading(
          'Variance',
          'number',
          'The variance of the rows’ scores, or eigenvalue. A standardized column has 1.',
        ),
        columnHeading('Share', 'share', 'Its part of the variance of all the columns.'),
        columnHeading('Cumulative', 'percent', 'The share of this component and all before it.'),
      ],
      rows: variances.map((variance, k) => ({
        cells: [nameOf(k), variance, shares[k], cumulativeShares[k]],
        tone: k + 1 === enough ? 'strong' : undefined,
      })),
    },
    {
      type: 'table',
      title: 'Loadings',
      caption: listed.length < shares.length ? `The first ${MOST_COMPONENTS} components are listed.` : undefined,
      columns: [
        columnHeading('Column'),
        ...listed.map((k) =>
          columnHeading(
            nameOf(k),
            'number',
            'The column’s weight in this component. A component’s squared weights sum to 1.',
          ),
        ),
      ],
      rows: view.columns.map((name) => ({ cells: [name, ...listed.map((k) => loadings[name][k])] })),
    },
  ];
}

function summaryOf(result: Result): string[] {
  const { cumulativeShares, enough, view } = result;
  if (view.columns.length === 1) return [`With one column, the only component is ${quoted(view.columns[0])} itself.`];
  const count = enough ?? cumulativeShares.length;
  const leading = strongest(result, [0], 4).filter(({ length }, _, [first]) => length >= 0.6 * first.length);
  const [rising, falling] = [1, -1].map((sign) =>
    leading.filter(({ weights }) => sign * weights[0] > 0).map(({ name }) => name),
  );
  return [
    `${count === 1 ? 'The first component holds' : `The first ${count} components hold`} ${percent(cumulativeShares[count - 1])} of the variance of ${counted(view.columns.length, 'column')}${enough ? '' : `, short of ${percent(ENOUGH_VARIANCE, 0)}`}.`,
    falling.length && rising.length
      ? `PC1 mainly sets ${quotedList(rising)} against ${quotedList(falling)}.`
      : `PC1 mainly follows ${quotedList([...rising, ...falling])}.`,
  ];
}

/** The button that adds as many components as are asked for, and one that asks for enough of them instead. */
function addingActions({ shares, enough }: Result, { id, components }: Options): Action[] {
  const count = Math.min(components, shares.length);
  const added = count === 1 ? 'PC1' : `PC1 ${count === 2 ? 'and' : 'to'} ${nameOf(count - 1)}`;
  const add = addCoordinates(id, 'PC', `Add ${added} to the table`);
  if (enough === null || enough <= count) return [add];
  return [
    add,
    { label: `Take the ${enough} that hold ${percent(ENOUGH_VARIANCE, 0)}`, options: { components: enough } },
  ];
}

export const presentPca: Presenter<Options, Result> = (result, options) => {
  const axes = [...result.view.drawn.keys()];
  const views = [axes.slice(0, 2), ...(axes.length > 2 ? [IN_DEPTH] : [])];
  const pictures = [scree(result), loadingsFigure(result)];
  return {
    summary: summaryOf(result),
    blocks: [
      ...tabbed(
        'Biplot',
        views.map((shown) => ({ title: `${shown.length}-D`, blocks: biplot(result, options, shown) })),
      ),
      {
        type: 'actions',
        actions: [...addingActions(result, options), ...flipActions(result.view.drawn, options.flip)],
      },
      ...(hasLongNames(result.view.columns) ? pictures : [{ type: 'row' as const, blocks: pictures }]),
      ...tables(result),
    ],
  };
};
