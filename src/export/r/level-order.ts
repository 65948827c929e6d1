import type { StepOptions } from '../../steps/registry';
import type { CategoryColumn, Column } from '../../table/column';
import { movesNothing, naturalOrder } from '../../table/levels';
import { scaleRanks } from '../../table/ordinal-scales';
import { findColumn } from '../../table/table';
import { call, column, texts, type Code } from './code';
import type { Project } from './project';

// The script's helpers know the natural order of levels, but no scales such as the months. Those it is told.

/** The steps that make levels and leave their order to the default. */
const MAKE_LEVELS = new Set<StepOptions['kind']>([
  'convert',
  'missing',
  'recode',
  'lump',
  'impute',
  'edit',
  'derive',
  'split',
  'unpivot',
]);

export const isInNaturalOrder = ({ levels }: CategoryColumn) => movesNothing(naturalOrder(levels));

/** Whether R, which sorts the levels of a factor that was in natural order and keeps any other, may differ. */
function mayDiffer(old: Column | undefined, now: CategoryColumn, isDerived: boolean): boolean {
  if (old?.type !== 'category' || isDerived || isInNaturalOrder(old)) return !isInNaturalOrder(now);
  return scaleRanks(old.levels) !== undefined;
}

/** Puts the levels that a step made in the order that they have in Assay. */
export async function scaleOrderCode(
  project: Project,
  step: StepOptions,
  before: readonly StepOptions[],
): Promise<Code> {
  const stacks = step.kind === 'append' || (step.kind === 'join' && step.keep === 'full');
  if (!stacks && !MAKE_LEVELS.has(step.kind)) return false;
  const [from, to] = [await project.prepared(before), await project.prepared([...before, step])];
  return to.columns.map((now) => {
    const old = findColumn(from, now.name);
    if (
      now.type !== 'category' ||
      old === now ||
      !mayDiffer(old, now, stacks || step.kind === 'derive' || step.kind === 'unpivot')
    )
      return false;
    return `${column(now.name)} <- ${call('levels_first', column(now.name), texts(now.levels))}`;
  });
}
