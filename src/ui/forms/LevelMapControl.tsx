import { Autocomplete } from '@mantine/core';
import { Eraser } from 'lucide-react';
import { own } from '../../core/records';
import { IconButton } from '../common/IconButton';
import { LevelList, MOST_SHOWN, useValues } from './LevelList';
import type { ControlProps } from './scope';
import { useTyping } from './useTyping';

interface NameProps {
  level: string;
  /** Undefined keeps the name, and null makes a gap. */
  name: string | null | undefined;
  others: string[];
  onChange: (name: string | null | undefined) => void;
}

function NewName({ level, name, others, onChange }: NameProps) {
  const { text, type, handlers } = useTyping(name ?? '', (typed) => onChange(typed.trim() || undefined));
  return (
    <>
      <Autocomplete
        size="xs"
        aria-label={`New name of ${level}`}
        placeholder={name === null ? 'A gap' : 'Keep'}
        data={others}
        limit={MOST_SHOWN}
        comboboxProps={{ keepMounted: false, width: 200 }}
        value={text}
        onChange={type}
        onOptionSubmit={onChange}
        {...handlers}
      />
      <IconButton
        label={`Make ${level} a gap`}
        icon={Eraser}
        aria-pressed={name === null}
        onClick={() => onChange(name === null ? undefined : null)}
      />
    </>
  );
}

export function LevelMapControl({
  value = {},
  onChange,
  siblings,
  labelled,
}: ControlProps<Record<string, string | null>>) {
  const values = useValues(siblings);
  const present = new Set(values.levels.map(({ name }) => name));
  const isAllKnown = !values.search && values.total > 0 && values.total === present.size;
  // A level that the data no longer has stays listed, so that its entry can be cleared.
  const gone = isAllKnown ? Object.keys(value).filter((name) => !present.has(name)) : [];
  const names = [...new Set([...Object.values(value).filter((name) => name !== null), ...present])];
  function rename(level: string, name: string | null | undefined) {
    const others = Object.entries(value).filter(([other]) => other !== level);
    onChange(Object.fromEntries(name === undefined ? others : [...others, [level, name]]));
  }
  return (
    <LevelList
      label={labelled.label}
      values={values}
      levels={[...values.levels, ...gone.map((name) => ({ name, rows: 0 }))]}
    >
      {({ name: level }) => (
        <NewName
          level={level}
          name={own(value, level)}
          others={names.filter((name) => name !== level)}
          onChange={(name) => rename(level, name)}
        />
      )}
    </LevelList>
  );
}
