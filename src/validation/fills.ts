import { counted, listed, quoted } from '../core/words';
import { placesIn } from '../numeric/indices';
import { originsOf } from '../steps/lineage';
import type { StepOptions } from '../steps/registry';
import { countGaps, isGap } from '../table/column';
import { columnNamed, type Table } from '../table/table';

/** A step, with the tables on either side of it. */
export interface Applied {
  options: StepOptions;
  before: Table;
  after: Table;
}

function countFilled({ before, after }: Applied, name: string, rowNumbers: Int32Array): number {
  const [gapped, filled] = [before, after].map((table) => columnNamed(table, name));
  if (countGaps(gapped) === 0) return 0;
  const places = placesIn(before.rowNumbers, rowNumbers);
  return places.reduce((count, row) => count + Number(row >= 0 && isGap(gapped, row) && !isGap(filled, row)), 0);
}

/** A note on the gaps that the steps filled in the rows of their last table, in `inputs` or what those are made from. */
export function fillNotes(steps: readonly Applied[], inputs: readonly string[]): string[] {
  const fills = steps.flatMap((step, at) => {
    if (step.options.kind !== 'impute') return [];
    const later = steps.slice(at + 1).map(({ options }) => options);
    const used = new Set(inputs.flatMap((name) => [...originsOf(later, name, true)]));
    return [...new Set(step.options.columns)]
      .filter((name) => used.has(name))
      .map((name) => ({ name, count: countFilled(step, name, steps.at(-1)!.after.rowNumbers) }))
      .filter(({ count }) => count > 0);
  });
  const phrases = fills
    .sort((a, b) => b.count - a.count)
    .map(({ name, count }) => `${quoted(name)} (${counted(count, 'row')})`);
  return phrases.length ? [`Gaps were filled in ${listed(phrases, 12)}.`] : [];
}
