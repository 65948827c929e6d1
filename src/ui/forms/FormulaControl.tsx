import { NativeSelect, Textarea } from '@mantine/core';
import { nameCode, namesIn } from '../../table/expression/syntax';
import { parseFormula, termsOf } from '../../table/formula/formula';
import { applyAction, suggestOptions } from '../state/edits';
import { Checklist } from './Checklist';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

function readFormula(text: string, names: string[]) {
  try {
    const formula = parseFormula(text);
    return { target: formula.target, inputs: [...new Set(termsOf(formula, names).variables.flatMap(namesIn))] };
  } catch {
    return undefined;
  }
}

export function FormulaControl({ value = '', onChange, labelled }: ControlProps<string>) {
  const { columns, root } = useScope();
  const { text, type, handlers } = useTyping(value, onChange);
  const names = columns.map(({ name }) => name);
  const read = readFormula(value, names);
  const others = columns.filter(({ name }) => name !== read?.target);

  async function retarget(target: string) {
    const { validation: _, ...suggested } = (await suggestOptions(String(root.kind), target)) ?? {};
    applyAction(String(root.id), { options: { steps: undefined, positive: undefined, ...suggested } });
  }
  const setInputs = (inputs: string[]) =>
    onChange(`${value.split('~')[0].trim()} ~ ${inputs.map(nameCode).join(' + ') || '1'}`);
  return (
    <>
      <NativeSelect
        label="Target"
        data={read ? names : ['', ...names]}
        value={read?.target ?? ''}
        onChange={(event) => void retarget(event.currentTarget.value)}
      />
      {read && <Checklist labelled={{ label: 'Inputs' }} items={others} chosen={read.inputs} onChange={setInputs} />}
      <Textarea
        {...labelled}
        {...handlers}
        className="code-input"
        autosize
        maxRows={6}
        spellCheck={false}
        value={text}
        onChange={(event) => type(event.currentTarget.value)}
      />
    </>
  );
}
