import type { Resolved, TableInput } from './plan';
import type { TableUse } from './step';

/** The name that a column, as it is called after a step, would have in the other table. `had` tells of the step's own. */
export function nameThere({ clashEnding }: TableUse, name: string, had: (name: string) => boolean): string {
  const stem = clashEnding && name.endsWith(clashEnding) ? name.slice(0, -clashEnding.length) : undefined;
  return stem !== undefined && had(stem) ? stem : name;
}

/** The columns of other tables that a step fills `name` from. */
export function importsOf(
  uses: readonly TableUse[],
  { inputs = [], hadColumn = () => 'no' }: Resolved,
  name: string,
): { input: TableInput; name: string }[] {
  return inputs.flatMap((input, at) => {
    const use = uses[at];
    if (use.clashEnding !== undefined && hadColumn(name) === 'yes') return [];
    const there = nameThere(use, name, (stem) => hadColumn(stem) !== 'no');
    return use.takes(there) && input.hasColumn(there) !== 'no' ? [{ input, name: there }] : [];
  });
}
