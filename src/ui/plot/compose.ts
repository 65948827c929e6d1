import type { Annotations, Data, Layout, Shape } from 'plotly.js';
import type { Figure, Mark, Panel, RuleMark } from '../../present/figure';
import { FONT } from '../theme';
import { categoriesOf } from './categories';
import { flattened, type Turn } from './cloud';
import { colourBar } from './heatmap';
import type { Area } from './labels';
import { atOneScale, hasNamedPoints, nameWriter } from './map';
import type { Highlight } from './mark';
import { colourScale, faded, type Palette } from './palette';
import { arranged, axisId, PANEL_TITLE_HEIGHT, type Ranges } from './panels';
import { escaped, fitted, placeOn, shortenerOf } from './text';
import { tracesOf } from './traces';

/** A legend of more names, or of more letters in all, stands beside the plot. */
const MOST_ABOVE = { names: 8, letters: 250 };
/** plotly draws everything again if labels outgrow a margin, so with this many points the margins start wide enough for most. */
const MANY_POINTS = 500;

export interface Setting {
  width: number;
  palette: Palette;
  highlight?: Highlight;
  turn: Turn;
  /** Where the user has zoomed to. A map's names are laid out afresh for that. */
  zoomed?: Ranges;
}

/** Where a trace came from, to turn a click on it back into rows. */
export interface Origin {
  panel: Panel;
  mark: Mark;
}

const pointsIn = ({ marks }: Panel) =>
  marks.reduce((sum, mark) => sum + (mark.type === 'points' ? mark.x.length : 0), 0);

function legendPlaceOf({ legend }: Figure, names: readonly string[]) {
  const distinct = [...new Set(names)];
  const isLong = distinct.length > MOST_ABOVE.names || distinct.join('').length > MOST_ABOVE.letters;
  return legend ?? (isLong ? 'right' : 'above');
}

/** About the pixels that a panel's marks get, once its axes and legend have taken theirs. */
function areaOf(figure: Figure, { marks, z }: Panel, { width, height }: Area) {
  const points = marks.filter((mark) => mark.type === 'points');
  const entries = points.flatMap(({ name, shade }) => (name && !shade ? [name] : []));
  const place = entries.length ? legendPlaceOf(figure, entries) : 'none';
  const beside = place === 'right' ? 130 : points.some(({ shade }) => shade) ? 80 : 0;
  const above = place === 'above' || place === 'below' ? 24 : 0;
  return { width: width - beside - (z ? 22 : 76), height: height - above - (z ? 16 : 54) };
}

function ruleParts({ axis, at: value, label }: RuleMark, panel: Panel, id: string, palette: Palette) {
  const at = placeOn(panel[axis], value);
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
  const place = { [axis]: panel[axis].scale === 'log' ? Math.log10(value) : at, [other]: 1 };
  return {
    shape: shape as Partial<Shape>,
    labels: label
      ? [{ ...refs, ...place, ...anchors, text: fitted(label, 240), bgcolor: faded(palette.paper, 0.75) }]
      : [],
  };
}

/** A figure as plotly's data and layout. */
export function compose(figure: Figure, { width, palette, highlight, turn, zoomed }: Setting) {
  const { height, hasTitles, size, axesOf } = arranged(figure, width, palette, zoomed);
  const markNames = figure.panels.flatMap(({ marks }) => marks.flatMap((mark) => ('name' in mark && mark.name) || []));
  const inLegend = shortenerOf(
    markNames,
    legendPlaceOf(figure, markNames) === 'right' ? Math.min(180, width / 5) : 180,
  );
  const asTitle = shortenerOf(
    figure.panels.flatMap(({ title }) => title ?? []),
    size.width - 40,
  );

  const data: Data[] = [];
  const origins: Origin[] = [];
  const panels: Panel[] = [];
  const axes: Record<string, object> = {};
  const shapes: Partial<Shape>[] = [];
  const annotations: Record<string, unknown>[] = [];
  const named = new Set<string>();
  let shadeName: string | undefined;

  for (const [index, given] of figure.panels.entries()) {
    const id = axisId(index);
    const refs = { xref: `x${id}`, yref: `y${id}` };
    const area = areaOf(figure, given, size);
    const { panel, captions } = given.z
      ? flattened(given, turn, area)
      : { panel: given.equalAxes ? atOneScale(given, area, zoomed) : given, captions: [] };
    panels.push(panel);
    const namesOf = hasNamedPoints(panel) ? nameWriter(panel, captions, area) : undefined;
    const categories = { x: categoriesOf(panel, 'x'), y: categoriesOf(panel, 'y') };
    const placed = axesOf(panel, index, categories);
    Object.assign(axes, placed.axes);
    if (panel.title) {
      const text = escaped(asTitle(panel.title));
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
    annotations.push(...captions.map((caption) => ({ ...caption, ...refs, text: escaped(caption.text) })));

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
      const drawing = { panel, categories, palette, highlight, crowd, width: placed.width, height };
      for (const trace of tracesOf(mark, drawing)) {
        const legend = name
          ? { name: escaped(inLegend(name)), legendgroup: name, showlegend: !named.has(name) }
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

  const place = legendPlaceOf(figure, [...named]);
  const legendPlace = {
    right: { x: 1.01, y: 1 },
    above: { orientation: 'h', x: 0, y: 1 + (hasTitles ? PANEL_TITLE_HEIGHT : 0) / (height - 80), yanchor: 'bottom' },
    below: { orientation: 'h', x: 0, y: 0, yref: 'container', yanchor: 'bottom' },
    none: {},
  }[place];
  const isCrowded = figure.panels.reduce((sum, panel) => sum + (panel.z ? 0 : pointsIn(panel)), 0) > MANY_POINTS;
  const layout = {
    ...axes,
    width,
    height,
    margin: { l: isCrowded ? 62 : 8, r: 14, t: hasTitles ? PANEL_TITLE_HEIGHT + 2 : 8, b: isCrowded ? 46 : 8 },
    font: { family: FONT, size: 11.5, color: palette.softInk },
    paper_bgcolor: palette.paper,
    plot_bgcolor: palette.paper,
    showlegend: named.size > 0 && place !== 'none',
    legend: {
      ...legendPlace,
      bgcolor: 'rgba(0,0,0,0)',
      itemsizing: 'constant',
      traceorder: 'normal',
      font: { color: palette.ink },
    },
    barmode: figure.panels.some(({ groupedBars }) => groupedBars) ? 'group' : 'relative',
    uniformtext: { mode: 'hide', minsize: 9 },
    hovermode: 'closest',
    hoverlabel: {
      bgcolor: palette.ink,
      bordercolor: palette.ink,
      font: { family: FONT, size: 12, color: palette.paper },
      align: 'left',
    },
    ...(shadeName !== undefined && {
      coloraxis: { colorscale: colourScale(palette.shades), colorbar: colourBar(shadeName, palette, height) },
    }),
    shapes,
    annotations: annotations.map((annotation) => ({ showarrow: false, ...annotation }) as Partial<Annotations>),
    newselection: { line: { color: palette.ink } },
    selections: [],
  } as Partial<Layout>;
  return { data, layout, origins, panels };
}
