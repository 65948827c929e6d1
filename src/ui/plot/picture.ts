import { writable } from '../../core/xml';
import type { Figure } from '../../present/figure';
import { lightWith, type OwnColours } from '../../present/palette';
import type { ImageSize } from '../image/picture';
import { compose, type Setting } from './compose';
import { withPlotly } from './draw';
import { gridOf } from './panels';

interface Standing extends Omit<Setting, 'palette'> {
  own?: OwnColours;
  /** The names that are switched off in the legend. */
  hidden?: readonly string[];
}

/** A figure drawn anew for saving, as it stands on the page but on white. */
export function pictureOf(given: Figure, { own, hidden = [], ...setting }: Standing) {
  async function draw({ width, height }: ImageSize) {
    // A grid that wraps is taller than its `height`.
    const figure = height ? { ...given, height: height / gridOf({ ...given, height: 1 }, width).height } : given;
    const { data: all, layout } = compose(figure, { ...setting, width, palette: lightWith(own) });
    const data = all.filter((trace) => !('legendgroup' in trace && hidden.some((name) => name === trace.legendgroup)));
    const options = { format: 'svg', width, height: layout.height! } as const;
    const address = await withPlotly((Plotly) => Plotly.toImage({ data, layout }, options));
    const text = writable(decodeURIComponent(address.slice(address.indexOf(',') + 1)));
    const svg = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    // As `plot.css` does on the page.
    for (const { style } of svg.querySelectorAll<SVGElement>('.legendpoints .scatterpts'))
      style.opacity = style.fillOpacity = style.strokeOpacity = '1';
    return svg;
  }
  return { width: setting.width, draw };
}
