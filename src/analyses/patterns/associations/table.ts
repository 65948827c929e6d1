import { basketColumns } from '../../../baskets/layout';
import { conditionsOf, listRules } from '../../../baskets/listing';
import type { Measure } from '../../../baskets/options';
import { countsOf, MEASURE_OF } from '../../../baskets/rules';
import { checkLimit, LIMITS } from '../../../core/limits';
import { numberColumn } from '../../../table/column';
import { categoryOf } from '../../../table/levels';
import { tableOf } from '../../../table/table';
import type { ResultTable } from '../../result-table';
import { minedIn } from './mine';
import type { AssociationOptions } from './options';

const FIGURES: Measure[] = ['support', 'confidence', 'lift', 'leverage', 'conviction'];

/** A row for each rule that the options ask for, however many the analysis lists. */
export const ruleTable: ResultTable<AssociationOptions> = {
  keeps: () => [],
  adds: ['if', 'then', 'length', 'count', ...FIGURES],
  reads: basketColumns,
  async make(options, context) {
    const { baskets, mined } = await minedIn(context, options);
    const { listed } = listRules(mined, baskets.items, options);
    const say = (count: string) => `There are ${count} rules`;
    checkLimit(listed.length, LIMITS.tabledRules, say, 'Raise the support or the confidence');
    const lengths = new Float64Array(listed.length);
    const conditions = categoryOf('if', listed.length, (row) => {
      const items = conditionsOf(mined, baskets.items, listed[row]);
      lengths[row] = items.length + 1;
      return items.join(', ');
    });
    await context.work.pause();
    const figure = (measure: Measure) =>
      Float64Array.from(listed, (rule) => MEASURE_OF[measure](countsOf(mined, rule))).map((value) =>
        value === Infinity ? NaN : value,
      );
    const columns = [
      conditions,
      categoryOf('then', listed.length, (row) => baskets.items[mined.consequents[listed[row]]]),
      numberColumn('length', lengths),
      numberColumn(
        'count',
        Float64Array.from(listed, (rule) => mined.counts[rule]),
      ),
      ...FIGURES.map((measure) => numberColumn(measure, figure(measure))),
    ];
    return tableOf(columns, listed.length);
  },
};
