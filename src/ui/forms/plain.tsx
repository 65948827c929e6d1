import { Checkbox, NumberInput, TagsInput, TextInput } from '@mantine/core';
import * as z from 'zod';
import { WrappingSelect } from '../common/WrappingSelect';
import { Checklist } from './Checklist';
import type { ControlProps } from './scope';
import { useTyping } from './useTyping';

// The controls that an option's type implies.

export function NumberControl({ field, value, onChange, labelled }: ControlProps<number>) {
  const { text, type, handlers } = useTyping<number | string>(value ?? '', (typed) =>
    onChange(typed === '' ? undefined : Number(typed)),
  );
  const { isInt, minValue, maxValue } = field.core as z.ZodNumber;
  return (
    <NumberInput
      {...labelled}
      {...handlers}
      value={text}
      onChange={type}
      allowDecimal={!isInt}
      allowNegative={!(minValue! >= 0)}
      step={isInt || maxValue! > 10 ? 1 : 0.05}
      hideControls
    />
  );
}

export function TextControl({ field, value, onChange, labelled }: ControlProps<string>) {
  const { text, type, handlers } = useTyping(value ?? '', (typed) =>
    onChange(typed === '' && field.isOptional ? undefined : typed),
  );
  return <TextInput {...labelled} {...handlers} value={text} onChange={(event) => type(event.currentTarget.value)} />;
}

export function SwitchControl({ value, onChange, labelled: { label, error } }: ControlProps<boolean>) {
  return (
    <Checkbox
      label={label}
      error={error}
      checked={value ?? false}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

/** One of `choices`. A value that is not among them stays visible, so that the form never misstates the recipe. */
export function Choose({
  field,
  value,
  onChange,
  labelled: { placeholder, ...labelled },
  choices,
}: ControlProps<string> & { choices: [value: string, label: string][] }) {
  const all: [string | undefined, string][] = [
    ...(field.isOptional || value === undefined ? [[undefined, placeholder ?? 'None'] as [undefined, string]] : []),
    ...(value === undefined || choices.some(([known]) => known === value)
      ? []
      : [[value, value || 'Choose…'] as [string, string]]),
    ...choices,
  ];
  return (
    <WrappingSelect
      {...labelled}
      data={all.map(([, label], at) => ({ value: String(at), label }))}
      value={String(all.findIndex(([known]) => known === value))}
      onChange={(event) => onChange(all[Number(event.currentTarget.value)][0])}
    />
  );
}

export function choicesOf({ meta, core }: Pick<ControlProps['field'], 'meta' | 'core'>): [string, string][] {
  return core instanceof z.ZodEnum
    ? core.options.map((value) => [String(value), meta.labels?.[value] ?? String(value)])
    : Object.entries(meta.labels!);
}

export const ChoiceControl = (props: ControlProps<string>) => <Choose {...props} choices={choicesOf(props.field)} />;

export function ListControl({ field, value = [], onChange, labelled }: ControlProps<(string | number)[]>) {
  const item = (field.core as z.ZodArray<z.ZodType>).element;
  if (item instanceof z.ZodEnum) {
    const items = choicesOf({ core: item, meta: { ...item.meta(), ...field.meta } }).map(([name, label]) => ({
      name,
      label,
    }));
    return <Checklist labelled={labelled} items={items} chosen={value as string[]} onChange={onChange} />;
  }
  const change = (texts: string[]) =>
    onChange(
      texts.length === 0 && field.isOptional ? undefined : item instanceof z.ZodNumber ? texts.map(Number) : texts,
    );
  return (
    <TagsInput
      {...labelled}
      placeholder={value.length ? '' : labelled.placeholder}
      allowDuplicates
      value={value.map(String)}
      onChange={change}
    />
  );
}
