import { whole } from '../../../core/words';
import { figure, type Axis, type Figure, type Mark, type Panel } from '../../figure';
import { heightFor } from '../../figures/boxes';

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
  const across = Math.min(3, panels.length);
  const height = 60 + 240 * Math.ceil(panels.length / across);
  const grid: Figure = { type: 'figure', title: 'Residuals against each input', panels, across, ownAxes: true, height };
  const apart = inputs
    .filter(isApart)
    .map(({ name, panel, levels }) =>
      figure(`Residuals against ${name}`, panel, { height: heightFor(levels!.length) }),
    );
  const rest =
    inputs.length < inputCount ? ` These are the first ${inputs.length} of ${whole(inputCount)} inputs.` : '';
  return [...(panels.length ? [grid] : []), ...apart].map((each, at) =>
    at ? each : { ...each, caption: reading + rest },
  );
}
