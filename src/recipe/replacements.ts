import { baseNameOf, filesInUse, withoutExtension, type WithFiles } from './files';
import type { Data } from './recipe';
import { dataOf, sourceFor } from './tables';

// Which of a project's data a newer file stands for.

/** A file in the place of the one that the recipe calls `old`, or of only one sheet of it. */
export interface Replacement<File> {
  file: File;
  old: string;
  only?: Pick<Data, 'sheet'>;
}

export const replaces = ({ old, only }: Replacement<unknown>, data: Data) =>
  data.file === old && (!only || data.sheet === only.sheet);

const extensionOf = (name: string) => name.split('.').at(-1)!.toLowerCase();

export const isSameFormat = (a: string, b: string) => extensionOf(a) === extensionOf(b);

/** Each file takes the place of its namesake. A single one that has none takes that of `table`. */
export function replacementsBy<File extends { name: string }>(
  files: readonly File[],
  project: WithFiles<{ name: string }>,
  table: string,
): Replacement<File>[] | undefined {
  const shown = sourceFor(project.recipe, table).data;
  const all = [shown, ...dataOf(project.recipe).values()];
  const inUse = filesInUse(project);
  const replacements = files.flatMap((file): Replacement<File>[] => {
    const namesake = all.find((data) => inUse.get(data.file)!.name === file.name);
    if (namesake) return [{ file, old: namesake.file }];
    const names = [file.name, withoutExtension(file.name)];
    const member = all.find(({ sheet }) => sheet !== undefined && names.includes(baseNameOf(sheet)));
    const data = member ?? (files.length === 1 ? shown : undefined);
    if (!data) return [];
    // A file of another format cannot stand for all the sheets of a workbook or an archive.
    const hasOthers = all.some((other) => other.file === data.file && other.sheet !== data.sheet);
    return [
      {
        file,
        old: data.file,
        ...(hasOthers && !isSameFormat(file.name, data.file) && { only: { sheet: data.sheet } }),
      },
    ];
  });
  const places = new Set(replacements.map(({ old, only }) => JSON.stringify([old, only])));
  return places.size === files.length ? replacements : undefined;
}
