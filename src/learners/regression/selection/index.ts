import { Problem } from '../../../core/problem';
import { keyed } from '../../../core/records';
import { counted } from '../../../core/words';
import type { Work } from '../../../core/work';
import { log } from '../../../numeric/portable';
import { termNames } from '../../../table/formula/variables';
import type { Frame } from '../../../table/frame';
import type { Family } from '../family';
import type { Select } from '../options';
import { containingTerms, type Submodel } from '../terms';
import { stepwise } from './stepwise';
import { bestSubsets } from './subsets';

type Criteria = { aic: number; bic: number };

export interface TermSelection extends Pick<Select, 'method' | 'by'> {
  /** How many terms there were to choose from. */
  offered: number;
  start: Criteria & { from: Select['from'] };
  steps?: (Criteria & { action: 'add' | 'drop'; term: string } & ReturnType<Family['test']>)[];
  /** Keyed by the number of terms. */
  bestBySize?: Record<string, Criteria & { terms: string[] }>;
}

/** Roughly how many models a search fits. */
export const trialsFor = (select: Select | undefined, terms: number) =>
  !select ? 0 : select.method === 'subsets' ? terms * terms + 2 ** (Math.min(30, terms) / 2 + 2) : (terms * terms) / 2;

/** The frame with only the chosen terms, and how they were chosen. */
export async function selectTerms<Rows extends Frame>(frame: Rows, family: Family, select: Select, work: Work) {
  const { method, by } = select;
  const names = termNames(frame);
  if (method === 'subsets' && by === 'pValue') {
    throw new Problem('A p-value cannot compare subsets that are not nested. Judge all subsets by AIC or BIC.');
  }
  if (method === 'subsets' && names.length > family.mostSearched) {
    throw new Problem(
      `This model has ${counted(names.length, 'term')}, ` +
        `and all subsets can be searched for at most ${family.mostSearched}. Leave some out, or search both ways.`,
    );
  }

  const from = method === 'both' ? select.from : method === 'forward' ? 'empty' : 'full';
  const [starting, searching] = work.split([1, 30]);
  const terms = from === 'full' ? [...names.keys()] : [];
  const [trial] = await family.fitAll([terms], starting);
  if (trial.rank >= family.saturated) {
    throw new Problem(
      `With only ${counted(frame.rowCount, 'row')}, the model that the search starts from passes through them all, ` +
        'and no term can be judged. Search forward, or use lasso.',
    );
  }

  const charges = { aic: 2, bic: log(frame.rowCount), pValue: 2 };
  const criteria = (of: Submodel) => ({
    aic: family.criterion(of, charges.aic),
    bic: family.criterion(of, charges.bic),
  });
  const selection: TermSelection = { method, by, offered: names.length, start: { from, ...criteria(trial) } };
  const [holders, charge] = [containingTerms(frame.terms), charges[by]];
  let chosen: number[];
  if (method === 'subsets') {
    const best = await bestSubsets(family, holders, terms, charge, searching);
    selection.bestBySize = keyed(Object.keys(best), (_, size) => ({
      terms: best[size].terms.map((term) => names[term]),
      ...criteria(best[size].trial),
    }));
    chosen = best.toSorted((a, b) => family.criterion(a.trial, charge) - family.criterion(b.trial, charge))[0].terms;
  } else {
    const path = await stepwise(family, holders, { terms, trial }, { ...select, charge }, searching);
    selection.steps = path.map(({ action, term, test, trial: after }) => ({
      action,
      term: names[term],
      ...test(),
      ...criteria(after),
    }));
    chosen = path.at(-1)?.terms ?? terms;
  }
  return { frame: { ...frame, terms: chosen.map((term) => frame.terms[term]) }, selection };
}
