import { gatherBaskets } from '../../baskets/baskets';
import type { Layout } from '../../baskets/layout';
import type { Work } from '../../core/work';
import type { AnalysisContext } from '../context';

/** The baskets of an analysis's table, gathered once for all its other options. */
export const basketsIn = ({ cached, prepared, steps }: AnalysisContext, layout: Layout, work: Work) =>
  cached(['baskets', steps, layout], work, async (own) => gatherBaskets(await prepared(), layout, own));
