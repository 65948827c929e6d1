import { basketsIn } from '../../analyses/patterns/baskets';
import { layoutOf, type Layout } from '../../baskets/layout';
import type { BasketOptions } from '../../baskets/options';
import { rowsHolding } from '../../baskets/pick';
import type { Source } from '../../recipe/recipe';
import type { QueryContext } from './query';

const MOST_OFFERED = 20_000;

async function basketsOf(given: Source, layout: Layout, { workspace, work }: QueryContext) {
  const { source } = await workspace.runnable(given, work);
  return basketsIn(await workspace.contextFor(source.data, workspace.planOf(source), work), layout, work);
}

/** The commonest items, first to last. */
export async function basketItems(
  { source, options }: { source: Source; options: BasketOptions },
  context: QueryContext,
) {
  const layout = layoutOf(await context.workspace.prepare(source, context.work), options);
  return [...new Set((await basketsOf(source, layout, context)).items.slice(0, MOST_OFFERED))];
}

/** The numbers of the rows whose basket holds all the items of any of the sets. */
export async function rowsOfBaskets(
  { source, layout, itemsets }: { source: Source; layout: Layout; itemsets: (readonly string[])[] },
  context: QueryContext,
) {
  const { rowNumbers } = await context.workspace.prepare(source, context.work);
  return rowsHolding(await basketsOf(source, layout, context), rowNumbers, itemsets);
}
