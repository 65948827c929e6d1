import type { FigureEdit, LevelColour } from '../analyses/figure-options';

// The edits of figures name columns only to find what they were made for, so a lost column is no fault of theirs.

type Translate = (name: string) => string;

const unlessSame = <Value>(old: Value, now: Value) => (JSON.stringify(old) === JSON.stringify(now) ? old : now);

/** The last colour of each level. */
const distinct = (colours: LevelColour[]) => [
  ...new Map(colours.map((entry) => [JSON.stringify([entry.column, entry.level]), entry])).values(),
];

/** A tab or a figure may be known by the name of its column. */
export const followFigures = (figures: FigureEdit[], translate: Translate) =>
  unlessSame(
    figures,
    figures.map((edit) => ({
      ...edit,
      figure: edit.figure.map(translate),
      axes: edit.axes?.map((axis) => ({ ...axis, column: axis.column && translate(axis.column) })),
    })),
  );

/** `namesOf` gives the names that a column now has in the tables that had it. */
export function followColours(colours: LevelColour[], namesOf: (name: string) => string[]): LevelColour[] {
  const followed = colours.flatMap((entry) => {
    const names = entry.column === undefined ? [] : [...new Set(namesOf(entry.column))];
    return names.length ? names.map((column) => ({ ...entry, column })) : [entry];
  });
  return unlessSame(colours, distinct(followed));
}

/** A level's colour goes to its new name too. Another clustering may still have a cluster of the old one. */
export const withRenamedLevels = (colours: LevelColour[], nameOf: (entry: LevelColour) => string) =>
  distinct([
    ...colours,
    ...colours.flatMap((entry) => (nameOf(entry) === entry.level ? [] : { ...entry, level: nameOf(entry) })),
  ]);
