import type { AxisEdit, FigureEdit, LevelColour } from '../analyses/figure-options';
import type { Axis, Figure } from './figure';
import { axisKeyer, isSameAxis } from './identity';
import type { OwnColours } from './palette';
import type { Block, Identity } from './presentation';

// The user's edits, laid over a block that has its identity.

export interface Edits {
  figure?: FigureEdit;
  colours: readonly LevelColour[];
}

export const isSameFigure = (a: readonly string[], b: readonly string[]) => JSON.stringify(a) === JSON.stringify(b);

/** Those of an analysis's and a recipe's edits that concern one block. */
export const editsFor = (
  { key, levels, colouredBy }: Identity,
  figures: readonly FigureEdit[] = [],
  colours: readonly LevelColour[] = [],
): Edits => ({
  figure: figures.find(({ figure }) => isSameFigure(figure, key)),
  colours: colours.filter(({ column, level }) => column === colouredBy && levels.some(({ name }) => name === level)),
});

const numberOf = (end: AxisEdit['min']) => (typeof end === 'string' ? Date.parse(end) : end);

/** Why an axis cannot run between these ends. It then keeps its own. */
export function rangeFault({ scale }: Axis, edit: Pick<AxisEdit, 'min' | 'max'>): string | undefined {
  const [min, max] = [edit.min, edit.max].map(numberOf);
  if (min !== undefined && max !== undefined && min >= max) return 'The range must start below its end.';
  if (scale === 'log' && (min ?? max ?? 1) <= 0) return 'A log scale has only numbers above zero.';
  return undefined;
}

function axisWith(axis: Axis, edit?: AxisEdit): Axis {
  if (!edit) return axis;
  const title = edit.title?.trim();
  const hasLimits = (edit.min ?? edit.max) !== undefined && !rangeFault(axis, edit);
  return {
    ...axis,
    ...(title && { title, description: undefined, hasOwnTitle: true }),
    ...(hasLimits && { limits: { min: numberOf(edit.min), max: numberOf(edit.max) } }),
  };
}

function figureWith(figure: Figure, identity: Identity, { axes = [], legend }: FigureEdit): Figure {
  const keyOf = axisKeyer(figure, identity);
  function edited(axis: Axis) {
    const key = keyOf(axis);
    return axisWith(
      axis,
      axes.find((edit) => isSameAxis(edit, key)),
    );
  }
  const panels = figure.panels.map((panel) => ({
    ...panel,
    x: edited(panel.x),
    y: edited(panel.y),
    ...(panel.z && { z: edited(panel.z) }),
  }));
  return { ...figure, panels, legend };
}

function ownColoursOf({ levels }: Identity, { figure, colours }: Edits): OwnColours {
  const own: OwnColours = figure?.colour ? { accent: figure.colour } : {};
  for (const { name, colour } of levels) own[colour] = colours.find(({ level }) => level === name)?.colour;
  return own;
}

/** A block that no edit concerns stays the same object. */
export function customised(block: Block, edits: Edits): Block {
  const { identity } = block;
  const { figure, colours } = edits;
  if (!identity || (!figure && colours.length === 0)) return block;
  const title = figure?.title?.trim();
  return {
    ...(block.type === 'figure' && figure ? figureWith(block, identity, figure) : block),
    ...(title && { title }),
    ownColours: ownColoursOf(identity, edits),
  };
}
