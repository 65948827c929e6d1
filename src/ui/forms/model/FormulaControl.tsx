import { Button, NativeSelect } from '@mantine/core';
import { useMemo, useState } from 'react';
import { describedName } from '../../../table/appearance';
import { nameCode } from '../../../table/expression/syntax';
import { termsInFormula } from '../../../table/formula/edit';
import { withTarget, type Form } from '../../../table/formula/forms';
import { faultIn, parseFormula } from '../../../table/formula/formula';
import { WrappingSelect } from '../../common/WrappingSelect';
import { CodeInput } from '../CodeInput';
import { useDescriptions, useScope, type ControlProps } from '../scope';
import { PositiveClass, PurposeSwitch } from './Aim';
import { Inputs } from './Inputs';
import { useModel } from './ModelScope';
import { withFormula } from './retarget';
import { dotOf, fitsModels, formForTarget, formsFor, unlessFaulty } from './target';

/** A longer target gets a line of its own. */
const LONG_NAME = 12;

const TARGET_FORMS: Record<Form, string> = {
  plain: 'As it is',
  log: 'log',
  log1p: 'log1p',
  sqrt: 'sqrt',
  factor: 'Classes',
};

/** A formula, to build by clicks or to type. The text is the only state, so the two cannot disagree. */
export function FormulaControl({ value = '', path, labelled }: ControlProps<string>) {
  const { root, setRoot } = useScope();
  const { facts, target } = useModel();
  const descriptions = useDescriptions();
  const [typed, setTyped] = useState<{ text: string; over: string }>();
  if (typed && typed.over !== value) setTyped(undefined);
  const text = typed?.text ?? value;

  const { validation } = root;
  const read = useMemo(
    () =>
      unlessFaulty(() => {
        const formula = parseFormula(value);
        const { dot, skipped } = dotOf(facts, formula.target, { validation });
        return { formula, dot, skipped, terms: termsInFormula(value, dot) };
      }),
    [value, facts, validation],
  );
  const names = facts.columns.map(({ name }) => name);
  const fault = faultIn(text, names);

  // Each click is an undo step of its own, and typing comes in bursts.
  const change = (formula: string, control = '') => setRoot(withFormula(root, formula, facts), control);
  function type(formula: string) {
    const isFaulty = formula !== value && faultIn(formula, names);
    setTyped(isFaulty ? { text: formula, over: value } : undefined);
    if (!isFaulty) change(formula, path);
  }
  function retarget(name: string) {
    const form = formForTarget(facts.columns[names.indexOf(name)], target?.form ?? 'plain');
    change(withTarget(read ? value : `${nameCode(name)} ~ .`, dotOf(facts, name, root).dot, name, form));
  }

  function rescale(dot: readonly string[], form: Form) {
    const { name, range } = target!.traits;
    // Written plainly, 0 and 1 would stay classes.
    change(withTarget(value, dot, name, form === 'plain' && range && target!.classes.length === 2 ? 'I' : form));
  }

  const targets = facts.columns
    .filter(({ type: kind, classes }) => kind === 'number' || classes)
    .map(({ name }) => ({ value: name, label: describedName(name, descriptions.get(name)) }));
  const chosen = read?.formula.target ?? '';
  const forms = target ? [...new Set([...formsFor(target.traits), target.form])] : [];
  return (
    <>
      <fieldset className="builder" disabled={typed !== undefined} aria-label="Model builder">
        <div
          className="builder-target"
          data-long={describedName(chosen, descriptions.get(chosen)).length > LONG_NAME || undefined}
        >
          <WrappingSelect
            label="Target"
            data={
              targets.some(({ value: name }) => name === chosen)
                ? targets
                : [{ value: chosen, label: chosen, disabled: true }, ...targets]
            }
            value={chosen}
            onChange={(event) => retarget(event.currentTarget.value)}
          />
          {read && forms.length > 1 && (
            <NativeSelect
              label="Scale"
              data={forms.map((form) => ({ value: form, label: TARGET_FORMS[form] }))}
              value={target?.form}
              onChange={(event) => rescale(read.dot, event.currentTarget.value as Form)}
            />
          )}
        </div>
        {fitsModels(root) && <PositiveClass />}
        {root.kind === 'model' && <PurposeSwitch />}
        {read && <Inputs {...read} onChange={change} />}
      </fieldset>
      {/* A fault in the recipe's own formula is already told where the result would be. */}
      <CodeInput
        labelled={labelled}
        value={text}
        onChange={type}
        fault={fault && (typed ? fault : { ...fault, message: '' })}
      />
      {typed && (
        <Button variant="default" onClick={() => setTyped(undefined)}>
          Back to the formula of this result
        </Button>
      )}
    </>
  );
}
