import type { Figure, Panel } from '../../present/figure';
import { axisLayout, labelRoom } from './axes';
import type { Categories, Side } from './categories';
import type { Palette } from './palette';

// Where a figure's panels lie, and their axes.

const NARROWEST_PANEL = 200;
export const PANEL_TITLE_HEIGHT = 22;
const COLOUR_BAR_WIDTH = 70;
const TALL = 12;
const UNNUMBERED = { showticklabels: false, ticks: '' };

/** How many panels go to a row, and the figure's height. A matrix keeps its shape; other grids wrap. */
export function gridOf({ panels, across = panels.length, ownAxes, height }: Figure, width: number) {
  const isMatrix = !ownAxes && across * across === panels.length && panels.every((panel) => !panel.title);
  const columns = isMatrix ? across : Math.max(1, Math.min(across, Math.floor(width / NARROWEST_PANEL)));
  const rows = Math.ceil(panels.length / columns);
  const usual = panels[0]?.z ? 460 : rows === 1 ? 320 : isMatrix ? Math.min(width, 150 * rows + 60) : 250 * rows;
  return { columns, rows, isMatrix, height: height ? (height * rows) / Math.ceil(panels.length / across) : usual };
}

/** What plotly appends to `x` and `y` to name a panel's axes. */
export const axisId = (index: number) => (index ? String(index + 1) : '');

export const axisName = (side: Side, panel: number) => `${side}axis${axisId(panel)}`;

/** The ranges of a figure's axes, by plotly's names for them. */
export type Ranges = Record<string, [number, number]>;

/** The figure's height, the size of each panel, and the way to lay out any one's axes. */
export function arranged(figure: Figure, width: number, palette: Palette, zoomed: Ranges = {}) {
  const { columns, rows, isMatrix, height } = gridOf(figure, width);
  const hasTitles = figure.panels.some(({ title }) => title);
  const [gapX, gapY] = isMatrix ? [18, 14] : figure.ownAxes ? [84, 64] : [56, 34];
  const [shareX, shareY] = [gapX / width, (gapY + (hasTitles ? PANEL_TITLE_HEIGHT : 0)) / height];
  const [spanX, spanY] = [(1 - shareX * (columns - 1)) / columns, (1 - shareY * (rows - 1)) / rows];
  const size = { width: width * spanX, height: height * spanY };

  function axesOf(panel: Panel, index: number, categories: Categories) {
    const id = axisId(index);
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const [left, top] = [column * (spanX + shareX), 1 - row * (spanY + shareY)];
    const [isLowest, isLeftmost] = [index + columns >= figure.panels.length, column === 0];
    const sharesNames = (side: Side) => figure.sharedRanges && panel[side].names !== undefined;
    // Names that the panels share narrow them all alike.
    const hasMargin = isLeftmost || sharesNames('y');
    const room = hasMargin ? labelRoom(categories.y.names, width * 0.36) : gapX - 10;
    const hasColourBar = panel.marks.some(({ type }) => type === 'heatmap');
    const margins = (hasMargin ? room : 40) + 20 + (hasColourBar ? COLOUR_BAR_WIDTH : 0);
    // A matrix has one scale a row and one a column, so only its edges are numbered.
    const follows = (side: Side, head: number) => {
      const leader = figure.sharedRanges ? 0 : isMatrix ? head : index;
      return leader === index ? undefined : `${side}${axisId(leader)}`;
    };
    const others = (side: Side) => figure.panels.map((other) => other[side].title);
    const sharing = figure.sharedRanges ? figure.panels : undefined;
    const across = {
      sharing,
      others: others('x'),
      length: size.width - margins / columns,
      room: 130,
      zoomed: zoomed[axisName('x', index)],
      isTitled: figure.ownAxes || isLowest,
    };
    const up = {
      sharing,
      others: others('y'),
      length: size.height - 50 / rows,
      room,
      isTitled: figure.ownAxes || isLeftmost,
      zoomed: zoomed[axisName('y', index)],
    };
    const axes = {
      [axisName('x', index)]: {
        ...axisLayout(panel, 'x', categories.x.names, across, palette),
        domain: [left, Math.min(1, left + spanX)],
        anchor: `y${id}`,
        matches: follows('x', column),
        ...((isMatrix || sharesNames('x')) && !isLowest && UNNUMBERED),
        // A tall heat map of a few columns is read like a table, from its head.
        side:
          hasColourBar && !panel.x.title && categories.y.names.length > Math.max(TALL, categories.x.names.length)
            ? 'top'
            : 'bottom',
      },
      [axisName('y', index)]: {
        ...axisLayout(panel, 'y', categories.y.names, up, palette),
        domain: [Math.max(0, top - spanY), top],
        anchor: `x${id}`,
        matches: follows('y', index - column),
        ...((isMatrix || sharesNames('y')) && !isLeftmost && UNNUMBERED),
        scaleanchor: panel.equalAxes && `x${id}`,
      },
    };
    return { axes, width: across.length };
  }
  return { height, hasTitles, size, axesOf };
}
