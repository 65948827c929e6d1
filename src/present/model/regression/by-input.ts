import { whole } from '../../../core/words';
import { blocksOf } from '../../../numeric/indices';
import { figure, type Axis, type Figure, type Mark, type Panel } from '../../figure';
import { heightFor } from '../../figures/boxes';

/** More in one figure would hold the page up while it is drawn. */
const MOST_PANELS = 12;
/** A panel of a grid has room for this many letters of a level. */
const SHORT_LEVEL = 11;

export interface InputPanel {
  name: string;
  panel: Panel;
  levels?: string[];
}

/** The input is named under its panel, as its levels take all the room at the side. */
export function levelsPanel(
  name: string,
  levels: string[],
  levelCount: number,
  marks: Mark[],
  format?: Axis['format'],
): InputPanel {
  const title = `Residual by ${name}${levels.length < levelCount ? ` (commonest ${levels.length} levels)` : ''}`;
  return { name, levels, panel: { x: { title, format }, y: { title: '', scale: 'category' }, marks } };
}

/** One small panel for each input. One with long levels would squeeze the rest, and gets a figure of its own. */
export function inputFigures(inputs: InputPanel[], inputCount: number, reading: string): Figure[] {
  const isApart = ({ levels = [] }: InputPanel) => levels.some(({ length }) => length > SHORT_LEVEL);
  const panels = inputs.filter((input) => !isApart(input)).map(({ panel }) => panel);
  const grids = blocksOf(panels.length, MOST_PANELS).map(([start, end], at): Figure => {
    const title = `Residuals against each input${at ? `, part ${at + 1}` : ''}`;
    const across = Math.min(3, panels.length);
    const height = 60 + 240 * Math.ceil((end - start) / across);
    return { type: 'figure', title, panels: panels.slice(start, end), across, ownAxes: true, height };
  });
  const apart = inputs
    .filter(isApart)
    .map(({ name, panel, levels }) =>
      figure(`Residuals against ${name}`, panel, { key: ['Residuals', name], height: heightFor(levels!.length) }),
    );
  const rest =
    inputs.length < inputCount ? ` These are the first ${inputs.length} of ${whole(inputCount)} inputs.` : '';
  return [...grids, ...apart].map((each, at) => (at ? each : { ...each, caption: reading + rest }));
}
