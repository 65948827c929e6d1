import type { Annotations, Data, Layout, Shape } from 'plotly.js';
import type { Figure, Mark, Panel, Rule } from '../../present/figure';
import { FONT } from '../theme';
import { axisLayout, labelRoom } from './axes';
import { categoriesOf } from './categories';
import { flattened, type Turn } from './cloud';
import { atOneScale, hasNames, nameWriter, type Sight } from './map';
import { colourScale, type Palette } from './palette';
import { fitted } from './text';
import { colourBar, tracesOf, type Highlight } from './traces';

const NARROWEST_PANEL = 200;
const PANEL_TITLE_HEIGHT = 22;
/** A longer legend stands beside the plot. */
const MOST_ABOVE = 8;
/** plotly draws everything again if labels outgrow a margin, so with this many points the margins start wide enough for most. */
const MANY_POINTS = 500;

export interface Setting {
  width: number;
  palette: Palette;
  highlight?: Highlight;
  turn: Turn;
  /** Where the user has zoomed to, in a map. Its names are laid out afresh for that. */
  zoomed?: Sight;
}

/** Where a trace came from, to turn a click on it back into rows. */
export interface Origin {
  panel: Panel;
  mark: Mark;
}

const pointsIn = ({ marks }: Panel) =>
  marks.reduce((sum, mark) => sum + (mark.type === 'points' ? mark.x.length : 0), 0);

/** How many panels go to a row, and the figure's height. A matrix keeps its shape; other grids wrap. */
export function gridOf({ panels, across = panels.length, ownAxes, height }: Figure, width: number) {
  const isMatrix = !ownAxes && across * across === panels.length && panels.every((panel) => !panel.title);
  const columns = isMatrix ? across : Math.max(1, Math.min(across, Math.floor(width / NARROWEST_PANEL)));
  const rows = Math.ceil(panels.length / columns);
  const usual = panels[0]?.z ? 460 : rows === 1 ? 320 : isMatrix ? Math.min(width, 150 * rows + 60) : 250 * rows;
  return { columns, rows, isMatrix, height: height ? (height * rows) / Math.ceil(panels.length / across) : usual };
}

/** About the pixels that a panel's marks get, once its axes and legend have taken theirs. */
function areaOf({ marks, z }: Panel, width: number, height: number) {
  const points = marks.filter((mark) => mark.type === 'points');
  const entries = points.filter(({ name, shade }) => name && !shade).length;
  const beside = entries > MOST_ABOVE ? 130 : points.some(({ shade }) => shade) ? 80 : 0;
  const above = entries && entries <= MOST_ABOVE ? 24 : 0;
  return { width: width - beside - (z ? 22 : 76), height: height - above - (z ? 16 : 54) };
}

function ruleParts({ axis, at, label }: Rule, panel: Panel, id: string, palette: Palette) {
  const other = axis === 'x' ? 'y' : 'x';
  const refs = { [`${axis}ref`]: `${axis}${id}`, [`${other}ref`]: `${other}${id} domain` };
  const shape = {
    type: 'line',
    ...refs,
    [`${axis}0`]: at,
    [`${axis}1`]: at,
    [`${other}0`]: 0,
    [`${other}1`]: 1,
    line: { color: palette.muted, width: 1, dash: '4px,3px' },
  };
  const anchors = axis === 'x' ? { xanchor: 'left', yanchor: 'top' } : { xanchor: 'right', yanchor: 'bottom' };
  const place = { [axis]: panel[axis].scale === 'log' ? Math.log10(at) : at, [other]: 1 };
  return {
    shape: shape as Partial<Shape>,
    labels: label ? [{ ...refs, ...place, ...anchors, text: fitted(label, 240) }] : [],
  };
}

/** A figure as plotly's data and layout. */
export function compose(figure: Figure, { width, palette, highlight, turn, zoomed }: Setting) {
  const { columns, rows, isMatrix, height } = gridOf(figure, width);
  const hasTitles = figure.panels.some(({ title }) => title);
  const [gapX, gapY] = isMatrix ? [44, 28] : figure.ownAxes ? [76, 60] : [56, 34];
  const [shareX, shareY] = [gapX / width, (gapY + (hasTitles ? PANEL_TITLE_HEIGHT : 0)) / height];
  const [spanX, spanY] = [(1 - shareX * (columns - 1)) / columns, (1 - shareY * (rows - 1)) / rows];

  const data: Data[] = [];
  const origins: Origin[] = [];
  const axes: Record<string, unknown> = {};
  const shapes: Partial<Shape>[] = [];
  const annotations: Record<string, unknown>[] = [];
  const named = new Set<string>();
  let shadeName: string | undefined;

  for (const [index, given] of figure.panels.entries()) {
    const id = index ? String(index + 1) : '';
    const refs = { xref: `x${id}`, yref: `y${id}` };
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const area = areaOf(given, width * spanX, height * spanY);
    const { panel, captions } = given.z
      ? flattened(given, turn, area.width / area.height)
      : { panel: given.equalAxes ? atOneScale(given, area, zoomed) : given, captions: [] };
    const namesOf = hasNames(panel) ? nameWriter(panel, captions, area) : undefined;
    const categories = { x: categoriesOf(panel, 'x'), y: categoriesOf(panel, 'y') };
    const [left, top] = [column * (spanX + shareX), 1 - row * (spanY + shareY)];
    const isFollower = figure.sharedRanges && index > 0;
    const isLowest = index + columns >= figure.panels.length;
    axes[`xaxis${id}`] = {
      ...axisLayout(
        panel,
        'x',
        categories.x.names,
        { length: width * spanX - 60, room: 130, isTitled: figure.ownAxes || isLowest },
        palette,
      ),
      domain: [left, Math.min(1, left + spanX)],
      anchor: refs.yref,
      matches: isFollower ? 'x' : undefined,
    };
    const room = column ? gapX - 10 : labelRoom(categories.y.names, width * 0.36);
    axes[`yaxis${id}`] = {
      ...axisLayout(
        panel,
        'y',
        categories.y.names,
        { length: height * spanY - 50, room, isTitled: figure.ownAxes || column === 0 },
        palette,
      ),
      domain: [Math.max(0, top - spanY), top],
      anchor: refs.xref,
      matches: isFollower ? 'y' : undefined,
      scaleanchor: panel.equalAxes && refs.xref,
    };
    if (panel.title) {
      const text = fitted(panel.title, width * spanX - 40);
      annotations.push({
        xref: `${refs.xref} domain`,
        yref: `${refs.yref} domain`,
        x: 0,
        y: 1,
        xanchor: 'left',
        yanchor: 'bottom',
        text,
        font: { size: 12.5, color: palette.ink, weight: 550 },
      });
    }
    annotations.push(...captions.map((caption) => ({ ...caption, ...refs, text: fitted(caption.text, 160) })));

    const crowd = pointsIn(panel) * Math.sqrt(figure.panels.length);
    for (const mark of panel.marks) {
      if (mark.type === 'rule') {
        const { shape, labels } = ruleParts(mark, panel, id, palette);
        shapes.push(shape);
        annotations.push(...labels);
      }
      const isShaded = mark.type === 'points' && mark.shade;
      if (isShaded) shadeName = mark.name ?? '';
      const name = 'name' in mark && mark.type !== 'heatmap' && !isShaded ? mark.name : undefined;
      const drawing = { panel, categories, palette, highlight, crowd };
      for (const trace of tracesOf(mark, drawing)) {
        const legend = name
          ? { name: fitted(name, 180), legendgroup: name, showlegend: !named.has(name) }
          : { showlegend: false };
        if (name) named.add(name);
        data.push({ ...trace, ...legend, xaxis: refs.xref, yaxis: refs.yref } as Data);
        origins.push({ panel, mark });
      }
      if (mark.type !== 'points' || !mark.named) continue;
      for (const trace of namesOf!(mark, drawing)) {
        data.push({ ...trace, legendgroup: name, xaxis: refs.xref, yaxis: refs.yref } as Data);
        origins.push({ panel, mark: { ...mark, rows: undefined } });
      }
    }
  }

  const legendPlace =
    named.size > MOST_ABOVE
      ? { x: 1.01, y: 1 }
      : { orientation: 'h', x: 0, y: 1 + (hasTitles ? PANEL_TITLE_HEIGHT : 0) / (height - 80), yanchor: 'bottom' };
  const isCrowded = figure.panels.reduce((sum, panel) => sum + (panel.z ? 0 : pointsIn(panel)), 0) > MANY_POINTS;
  const layout = {
    ...axes,
    width,
    height,
    margin: { l: isCrowded ? 62 : 8, r: 14, t: hasTitles ? PANEL_TITLE_HEIGHT + 2 : 8, b: isCrowded ? 46 : 8 },
    font: { family: FONT, size: 11.5, color: palette.softInk },
    paper_bgcolor: palette.paper,
    plot_bgcolor: palette.paper,
    showlegend: named.size > 0,
    legend: {
      ...legendPlace,
      bgcolor: 'rgba(0,0,0,0)',
      itemsizing: 'constant',
      traceorder: 'normal',
      font: { color: palette.ink },
    },
    barmode: figure.panels.some(({ groupedBars }) => groupedBars) ? 'group' : 'relative',
    hovermode: 'closest',
    hoverlabel: {
      bgcolor: palette.ink,
      bordercolor: palette.ink,
      font: { family: FONT, size: 12, color: palette.paper },
      align: 'left',
    },
    ...(shadeName !== undefined && {
      coloraxis: { colorscale: colourScale(palette.shades), colorbar: colourBar(shadeName, palette) },
    }),
    shapes,
    annotations: annotations.map((annotation) => ({ showarrow: false, ...annotation }) as Partial<Annotations>),
    newselection: { line: { color: palette.ink } },
    selections: [],
  } as Partial<Layout>;
  return { data, layout, origins };
}
