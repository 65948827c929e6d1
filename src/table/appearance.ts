import { abridged } from '../core/words';
import type { Column } from './column';

/** What a view needs of a column besides its name and its cells. */
export interface Appearance {
  description?: string;
  isDuration?: true;
  /** Only figures show these. */
  transforms?: string[];
}

/** The log or z-score of "Age in years" is not in years, nor that of a duration in seconds. */
export const IN_ANOTHER_UNIT = {
  description: undefined,
  isDuration: undefined,
  transforms: undefined,
} satisfies Appearance;

/** It has only the fields that are set. */
export const appearanceOf = (column: Column): Appearance => ({
  ...(column.description && { description: column.description }),
  ...(column.type === 'number' && column.isDuration && { isDuration: true }),
});

/** Those of the columns that have any, by name. */
export const appearancesOf = (columns: readonly Column[], withTransforms = true) =>
  columns
    .map((column): [string, Appearance] => [
      column.name,
      {
        ...appearanceOf(column),
        ...(withTransforms && column.type === 'number' && column.transforms && { transforms: column.transforms }),
      },
    ])
    .filter(([, appearance]) => Object.keys(appearance).length > 0);

/** A column's name with its description, where there is room for one line of about `most` characters more. */
export const describedName = (name: string, description: string | undefined, most = 60) =>
  description && description !== name ? `${name}: ${abridged(description, most)}` : name;
