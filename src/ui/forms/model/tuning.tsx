import { Checkbox, NativeSelect, TagsInput } from '@mantine/core';
import { createContext, useContext, useState } from 'react';
import { counted, quoted } from '../../../core/words';
import { learnerFor } from '../../../learners/registry';
import { USUAL_TUNE } from '../../../learners/shared-options';
import { useQuery } from '../../engine/useQuery';
import { Checklist } from '../Checklist';
import type { Values } from '../field';
import { Fields } from '../Fields';
import { useScope, type ControlProps } from '../scope';
import { useModel } from './ModelScope';
import { trialText, trialValue, tunablesOf, type Tunable } from './trials';
import { useFactors } from './useFactors';

const Tunables = createContext<{ tunables: Tunable[]; usual?: Record<string, unknown[]> }>({ tunables: [] });

/** Tuning starts with the learner's usual values, or else with a few of its first option. */
export function TuneControl({
  field,
  path,
  value,
  onChange,
  siblings,
  labelled: { label, error },
}: ControlProps<Values>) {
  const { target } = useModel();
  const tunables = tunablesOf(siblings.kind, target);
  const inputs = useFactors().size;
  const { source, root } = useScope();
  const formula = String(siblings.formula ?? root.formula);
  const { answer } = useQuery('targetSpread', value && target?.type === 'number' ? { source, formula } : undefined);
  const usual = learnerFor({ kind: String(siblings.kind) }).space?.({ inputs, spread: () => answer });
  const start = () => (usual ? USUAL_TUNE : { grid: { [tunables[0].key]: tunables[0].first } });
  if (tunables.length === 0 && !usual && !value) return null;
  return (
    <Tunables value={{ tunables, usual }}>
      <Checkbox
        label={label}
        error={error}
        checked={value !== undefined}
        onChange={() => onChange(value ? undefined : start())}
      />
      {value && <Fields schema={field.core} path={path} values={value} onChange={onChange} isNested />}
    </Tunables>
  );
}

function Trials({
  option,
  values,
  onChange,
}: {
  option: Tunable;
  values: unknown[];
  onChange: (values: unknown[]) => void;
}) {
  const [refused, setRefused] = useState<string>();
  const { title, choices } = option;
  const known = new Map([...values, ...option.first].map((value) => [trialText(value), value]));
  function change(texts: string[]) {
    const read = texts.map((text) => (known.has(text) ? known.get(text) : trialValue(text, option)));
    setRefused(texts[read.indexOf(undefined)]);
    onChange(read.filter((value) => value !== undefined));
  }
  if (choices) {
    const items = choices.map(([value, words]) => ({ name: trialText(value), label: words }));
    return <Checklist labelled={{ label: title }} items={items} chosen={values.map(trialText)} onChange={change} />;
  }
  return (
    <TagsInput
      label={title}
      placeholder="Add a value"
      splitChars={[',', ' ']}
      error={refused !== undefined && `${title} cannot be ${quoted(refused)}.`}
      value={values.map(trialText)}
      onChange={change}
    />
  );
}

/** The values to try for each option. An option without any is no longer tuned. */
export function GridControl({ value: given, onChange, labelled }: ControlProps<Record<string, unknown[]>>) {
  const { tunables, usual } = useContext(Tunables);
  const value = given ?? usual ?? {};
  const rows = Object.entries(value);
  const others = tunables.filter(({ key }) => !Object.hasOwn(value, key));
  const set = (key: string, values: unknown[]) =>
    onChange(Object.fromEntries(Object.entries({ ...value, [key]: values }).filter(([, list]) => list.length)), '');
  const optionFor = (key: string) =>
    tunables.find((option) => option.key === key) ?? { key, title: key, first: [], allows: () => false };
  return (
    <div role="group" aria-label={labelled.label} className="fields">
      {rows.map(([key, values]) => (
        <Trials key={key} option={optionFor(key)} values={values} onChange={(changed) => set(key, changed)} />
      ))}
      {others.length > 0 && (
        <NativeSelect
          aria-label="Tune another option"
          data={[
            { value: '', label: 'Tune another option…' },
            ...others.map(({ key, title }) => ({ value: key, label: title })),
          ]}
          value=""
          onChange={({ currentTarget: { value: key } }) => set(key, optionFor(key).first)}
        />
      )}
      {rows.length > 1 && (
        <p className="builder-note">
          {counted(
            rows.reduce((product, [, { length }]) => product * length, 1),
            'combination',
          )}
        </p>
      )}
    </div>
  );
}
