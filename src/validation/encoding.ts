import { quoted, quotedList } from '../core/words';
import { namesIn, type Node } from '../table/expression/syntax';
import type { Formula } from '../table/formula/formula';
import type { Variable } from '../table/frame';
import { columnNamed, type Table } from '../table/table';
import type { ModelStep } from './pipeline';

/**
 * The steps that encode a model's inputs by its target: one for each that an `encode` step marked. They come after all
 * the others, where the target is as it will be fitted. A column that the formula computes with stays a category.
 */
export function encodingSteps(table: Table, variables: readonly Node[], formula: Formula, actual: Variable) {
  const { target, scale } = formula;
  const encodes = actual.type === 'category' ? { target, classes: actual.levels } : { target, scale };
  const computedWith = new Set(variables.flatMap((node) => (node.type === 'name' ? [] : namesIn(node))));
  return variables.flatMap((node): ModelStep[] => {
    if (node.type !== 'name' || computedWith.has(node.name)) return [];
    const column = columnNamed(table, node.name);
    if (column.type !== 'category' || !column.encoding) return [];
    const options = { kind: 'encode' as const, columns: [node.name], ...column.encoding, encodes };
    return [{ options, targetBefore: target, targetAfter: target, defines: false }];
  });
}

export function encodingNotes(steps: readonly ModelStep[], actual: Variable): string[] {
  const names = steps.flatMap(({ options }) => (options.kind === 'encode' ? options.columns : []));
  if (names.length === 0) return [];
  const by =
    actual.type === 'number'
      ? `mean of ${quoted(actual.name)}`
      : `share of ${actual.levels.length > 2 ? 'each class' : quoted(actual.levels[1])}`;
  return [`Each level of ${quotedList(names)} stands for its ${by} in other training rows.`];
}
