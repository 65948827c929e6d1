import { Menu } from '@mantine/core';
import { Check, ChevronDown } from 'lucide-react';
import type { Traits } from '../../../engine/queries/modelling';
import { addTerms, respellVariables } from '../../../table/formula/edit';
import { codeIn, formAmong, powerOf, POWERS, withForms, type Form } from '../../../table/formula/forms';
import type { FormulaProps } from './formula-props';
import { formsFor } from './target';

/** A longer name needs the room that “as is” would take. */
const LONG_NAME = 24;

const FORM_WORDS: Record<Form, [short: string, long: string]> = {
  plain: ['as is', 'As it is'],
  log: ['log', 'Logarithm'],
  log1p: ['log1p', 'Logarithm of 1 + x'],
  sqrt: ['sqrt', 'Square root'],
  factor: ['category', 'As a category'],
};
const POWER_WORDS: Record<number, [short: string, long: string]> = {
  2: ['x²', 'Its square too'],
  3: ['x³', 'Its cube too'],
};

/** How one column of numbers enters the model. `codes` are the formula's variables. */
export function FormMenu({
  formula: { text },
  dot,
  onChange,
  traits,
  codes,
}: FormulaProps & { traits: Traits; codes: Set<string> }) {
  const { name } = traits;
  const form = formAmong(codes, name)!;
  const powers = (form === 'factor' ? [] : POWERS).map((power) => {
    const code = powerOf(codeIn(name, form), power);
    return { code, words: POWER_WORDS[power], isOn: codes.has(code) };
  });
  const shown = [FORM_WORDS[form], ...powers.filter(({ isOn }) => isOn).map(({ words }) => words)];
  const short = shown.map(([word]) => word).join(', ');
  const isPlain = shown.length === 1 && form === 'plain';
  const item = (label: string, isOn: boolean, edit: () => string) => (
    <Menu.Item
      key={label}
      aria-current={isOn}
      leftSection={<Check aria-hidden opacity={Number(isOn)} />}
      onClick={() => onChange(edit())}
    >
      {label}
    </Menu.Item>
  );
  return (
    <Menu>
      <Menu.Target>
        <button
          type="button"
          className="form-menu plain-button"
          data-plain={isPlain || undefined}
          aria-label={`Form of ${name}: ${short}`}
        >
          {!(isPlain && name.length > LONG_NAME) && short} <ChevronDown aria-hidden />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        {[...new Set([...formsFor(traits), form])].map((other) =>
          item(FORM_WORDS[other][1], other === form, () => withForms(text, dot, new Map([[name, other]]))),
        )}
        {powers.length > 0 && <Menu.Divider />}
        {powers.map(({ code, words, isOn }) =>
          item(words[1], isOn, () =>
            isOn
              ? respellVariables(text, dot, (other) => (other === code ? undefined : other))
              : addTerms(text, dot, [[code]]),
          ),
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
