import type { AxisEdit, FigureEdit } from '../../analyses/figure-options';
import { isSameFigure } from '../../present/customise';
import { isSameAxis, type AxisKey } from '../../present/identity';
import type { Identity } from '../../present/presentation';
import type { Recipe } from '../../recipe/recipe';
import { changeRecipe } from './project';

/** A list with the item that `isIt` replaced, added or, with no `item`, taken out. An empty list is left out of a recipe. */
function withItem<Item>(items: readonly Item[] = [], isIt: (item: Item) => boolean, item?: Item): Item[] | undefined {
  const at = items.findIndex(isIt);
  const changed = items.toSpliced(at < 0 ? items.length : at, 1, ...(item ? [item] : []));
  return changed.length ? changed : undefined;
}

const hasAny = (...values: unknown[]) => values.some((value) => value !== undefined);

/** The undoable changes to one figure of the analysis `id`. Those of one field that follow closely undo together. */
export function figureEditor(id: string, { key, levels, colouredBy }: Identity) {
  const isIt = ({ figure }: FigureEdit) => isSameFigure(figure, key);
  const edit = (change: (recipe: Recipe) => Partial<Recipe>, field?: unknown) =>
    changeRecipe(change, { control: field ? JSON.stringify(['figure', id, key, field]) : undefined });
  const analysesWith = ({ analyses }: Recipe, change: (old: FigureEdit) => FigureEdit) =>
    analyses.map((options) => {
      if (options.id !== id) return options;
      const now = change(options.figures?.find(isIt) ?? { figure: [...key] });
      const isEdited = hasAny(now.title, now.legend, now.colour, now.axes);
      return { ...options, figures: withItem(options.figures, isIt, isEdited ? now : undefined) };
    });
  const coloursWith = (colours: Recipe['colours'], level: string, colour?: string) =>
    withItem(
      colours,
      (old) => old.column === colouredBy && old.level === level,
      colour ? { column: colouredBy, level, colour } : undefined,
    );

  function axesWith(axes: FigureEdit['axes'], axis: AxisKey, change: Partial<AxisEdit>) {
    const isSame = (old: AxisEdit) => isSameAxis(old, axis);
    const now = { ...axis, ...axes?.find(isSame), ...change };
    return withItem(axes, isSame, hasAny(now.title, now.min, now.max) ? now : undefined);
  }
  return {
    set: (change: Partial<FigureEdit>) =>
      edit((recipe) => ({ analyses: analysesWith(recipe, (old) => ({ ...old, ...change })) }), Object.keys(change)),
    setAxis: (axis: AxisKey, change: Partial<AxisEdit>) =>
      edit(
        (recipe) => ({ analyses: analysesWith(recipe, (old) => ({ ...old, axes: axesWith(old.axes, axis, change) })) }),
        [axis, Object.keys(change)],
      ),
    setColour: (level: string, colour: string) =>
      edit(({ colours }) => ({ colours: coloursWith(colours, level, colour) }), { level }),
    reset: () =>
      edit((recipe) => ({
        analyses: analysesWith(recipe, ({ figure }) => ({ figure })),
        colours: levels.reduce((colours, { name }) => coloursWith(colours, name), recipe.colours),
      })),
  };
}

export type FigureEditor = ReturnType<typeof figureEditor>;
