import { Autocomplete, Button, TextInput } from '@mantine/core';
import { ArrowDown, ArrowUp, ArrowUpToLine, Eraser } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { own } from '../../core/records';
import { whole } from '../../core/words';
import { IconButton } from '../common/IconButton';
import { useQuery } from '../engine/useQuery';
import './lists.css';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

const SEARCH_FROM = 13;
const MOST_SHOWN = 60;
/** Longer names get a line of their own. */
const LONG_NAME = 18;

interface Level {
  name: string;
  rows: number;
}

/** The values of the sibling `column`, of any type, narrowed by a search. */
function useValues(column: unknown) {
  const { source, columns } = useScope();
  const [search, setSearch] = useState('');
  const isKnown = columns.some(({ name }) => name === column);
  const { answer } = useQuery('distinctValues', isKnown ? { source, column: column as string, search } : undefined);
  return { search, setSearch, ...(answer ?? { total: 0, levels: [] }) };
}

interface ListProps {
  label: string;
  values: ReturnType<typeof useValues>;
  levels: readonly Level[];
  tools?: ReactNode;
  children: (level: Level, at: number) => ReactNode;
}

function LevelList({ label, values: { search, setSearch, total }, levels, tools, children }: ListProps) {
  return (
    <div role="group" aria-label={label} className="level-list">
      <span className="field-label">{label}</span>
      {(search || total >= SEARCH_FROM) && (
        <TextInput
          type="search"
          placeholder="Search"
          aria-label="Search the levels"
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul className="plain-list" data-long={levels.some(({ name }) => name.length > LONG_NAME) || undefined}>
        {levels.slice(0, MOST_SHOWN).map((level, at) => (
          <li key={level.name}>
            <span className="wrapped" title={level.name}>
              {level.name}
            </span>
            <span className="soft">{whole(level.rows)}</span>
            {children(level, at)}
          </li>
        ))}
      </ul>
      {total > MOST_SHOWN && <p className="soft">Search to find the other {whole(total - MOST_SHOWN)}.</p>}
      {tools}
    </div>
  );
}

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
  const values = useValues(siblings.column);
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

export function LevelOrderControl({ value = [], onChange, siblings, labelled }: ControlProps<string[]>) {
  const values = useValues(siblings.column);
  const byName = new Map(values.levels.map((level) => [level.name, level]));
  const levels = [...new Set([...value, ...byName.keys()])].flatMap((name) => byName.get(name) ?? []);
  // Levels that a search hides, or that this file lacks, keep their order after the others.
  const put = (first: readonly Level[]) => onChange([...new Set([...first.map(({ name }) => name), ...value])]);
  const move = (from: number, to: number) => put(levels.toSpliced(from, 1).toSpliced(to, 0, levels[from]));
  const tools = !values.search && levels.length > 1 && (
    <div className="cluster">
      <Button variant="default" size="compact-sm" onClick={() => put(levels.toSorted((a, b) => b.rows - a.rows))}>
        Commonest first
      </Button>
      <Button variant="default" size="compact-sm" onClick={() => put(levels.toReversed())}>
        Reverse
      </Button>
    </div>
  );
  return (
    <LevelList label={labelled.label} values={values} levels={levels} tools={tools}>
      {(level, at) => (
        <>
          <IconButton label={`Put ${level.name} first`} icon={ArrowUpToLine} onClick={() => put([level])} />
          {!values.search && (
            <>
              <IconButton label={`Move ${level.name} up`} icon={ArrowUp} onClick={() => at > 0 && move(at, at - 1)} />
              <IconButton label={`Move ${level.name} down`} icon={ArrowDown} onClick={() => move(at, at + 1)} />
            </>
          )}
        </>
      )}
    </LevelList>
  );
}
