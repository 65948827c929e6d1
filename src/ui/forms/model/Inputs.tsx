import { Checkbox } from '@mantine/core';
import { listed, quoted } from '../../../core/words';
import { namesIn } from '../../../table/expression/syntax';
import { addTerms, columnsIn, removeColumns } from '../../../table/formula/edit';
import { codeIn, formAmong, isLog, isMultiplicative, logFor, withLogs } from '../../../table/formula/forms';
import { hasDot } from '../../../table/formula/formula';
import { Checklist } from '../Checklist';
import { useDescriptions, useScope } from '../scope';
import { FormMenu } from './FormMenu';
import { Interactions } from './Interactions';
import { useModel } from './ModelScope';
import type { FormulaProps } from './formula-props';
import { fitsModels } from './target';

/** The right-hand side of a formula: its columns, their forms and their interactions. */
export function Inputs({ skipped, ...built }: FormulaProps & { skipped: ReadonlyMap<string, string> }) {
  const { formula, dot, terms, onChange } = built;
  const { text } = formula;
  const { facts, target } = useModel();
  const isFitted = fitsModels(useScope().root);
  const descriptions = useDescriptions();
  const ranges = new Map(facts.columns.flatMap(({ name, range }) => (range ? [[name, range] as const] : [])));
  const codes = new Set(terms.flat());
  const used = new Set(columnsIn([...codes]));
  const known = new Set(['.', ...facts.columns.map(({ name }) => name)]);
  const chosen = new Set([...used, ...namesIn(formula.inputs).filter((name) => !known.has(name))]);
  const isLogged = isMultiplicative(text, dot, ranges);
  const addsLogs = isLogged && (used.size === 0 || [...used].some((name) => isLog(formAmong(codes, name))));

  function choose(names: string[]) {
    const wanted = new Set(names);
    const added = names.filter((name) => !chosen.has(name));
    const removed = [...chosen].filter((name) => !wanted.has(name));
    const termOf = (name: string) => [codeIn(name, (addsLogs && logFor(ranges.get(name))) || 'plain')];
    onChange(removed.length ? removeColumns(text, dot, removed) : addTerms(text, dot, added.map(termOf)));
  }
  const items = facts.columns
    .filter(({ name }) => name !== formula.target)
    .map((traits) => ({
      name: traits.name,
      type: traits.type,
      description: descriptions.get(traits.name),
      isApart: skipped.has(traits.name),
      extra: traits.range && formAmong(codes, traits.name) && <FormMenu {...built} traits={traits} codes={codes} />,
    }));
  const reasons = [...skipped].filter(([name]) => known.has(name) && name !== formula.target && !used.has(name));
  const plusOne = [formula.target, ...used].filter(
    (name) => (name === formula.target ? formula.scale : formAmong(codes, name)) === 'log1p',
  );
  return (
    <>
      <div>
        <Checklist labelled={{ label: 'Inputs' }} items={items} chosen={[...chosen]} onChange={choose} />
        {hasDot(formula) && reasons.length > 0 && (
          <p className="builder-note">
            The dot leaves out{' '}
            {listed(
              reasons.map(([name, reason]) => `${quoted(name)} (${reason})`),
              4,
            )}
            .
          </p>
        )}
      </div>
      {isFitted && <Interactions {...built} />}
      {isFitted && target?.type === 'number' && logFor(target.traits.range) && (
        <Checkbox
          label="Multiplicative (log-log)"
          description={
            isLogged &&
            `Slopes of logs read as elasticities.${plusOne.length ? ` log1p allows for zeros in ${listed(plusOne.map(quoted), 3)}.` : ''}`
          }
          checked={isLogged}
          onChange={(event) => onChange(withLogs(text, dot, ranges, event.currentTarget.checked))}
        />
      )}
    </>
  );
}
