import { TextInput } from '@mantine/core';
import { marksTestRows } from '../../../validation/options';
import type { Values } from '../field';
import { KindControl } from '../groups';
import type { ControlProps } from '../scope';
import { useTyping } from '../useTyping';
import { useModel } from './ModelScope';

/** A split by a column starts at a likely column, and one by date at a value that holds out the last rows. */
export function ValidationControl(props: ControlProps<Values>) {
  const { value, onChange } = props;
  const { columns } = useModel().facts;
  function completed(chosen: Values): Values {
    const isNewKind = chosen.kind !== value?.kind;
    if (chosen.kind === 'column' && isNewKind) {
      const marked = columns.find(({ classes }) => marksTestRows(classes));
      return { ...chosen, column: marked?.name ?? '' };
    }
    if (chosen.kind !== 'date' || (!isNewKind && chosen.column === value?.column)) return chosen;
    return { ...chosen, from: columns.find(({ name }) => name === chosen.column)?.late ?? '' };
  }
  return <KindControl {...props} onChange={(chosen, path) => onChange(completed(chosen!), path)} />;
}

export function TestFromControl({ value = '', onChange, siblings, labelled }: ControlProps<string | number>) {
  const column = useModel().facts.columns.find(({ name }) => name === siblings.column);
  const { text, type, handlers } = useTyping(String(value), (typed) => typed !== '' && onChange(typed));
  // A date field cannot show a time of day.
  const isDay = column?.type === 'date' && /^(\d{4}-\d\d-\d\d)?$/.test(String(value));
  return (
    <TextInput
      {...labelled}
      {...handlers}
      type={isDay ? 'date' : 'text'}
      value={text}
      onChange={(event) => type(event.currentTarget.value)}
    />
  );
}
