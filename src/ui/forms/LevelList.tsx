import { TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { whole } from '../../core/words';
import { chosenColumns, type ChosenColumns } from '../../steps/chosen-columns';
import { useQuery } from '../engine/useQuery';
import { SEARCH_FROM } from './Checklist';
import './lists.css';
import { useScope } from './scope';

export const MOST_SHOWN = 60;
/** Longer names get a line of their own. */
const LONG_NAME = 18;

export interface Level {
  name: string;
  rows: number;
}

const NO_VALUES = { total: 0, levels: [], likelyCodes: [] };

/** The values of the sibling `columns`, of any type, narrowed by a search. */
export function useValues(siblings: ChosenColumns) {
  const { source, columns: known } = useScope();
  const [search, setSearch] = useState('');
  const columns = chosenColumns(siblings).filter((chosen) => known.some(({ name }) => name === chosen));
  const { answer } = useQuery('distinctValues', columns.length ? { source, columns, search } : undefined);
  return { search, setSearch, hasColumns: columns.length > 0, ...(answer ?? NO_VALUES) };
}

interface ListProps {
  label: string;
  values: ReturnType<typeof useValues>;
  levels: readonly Level[];
  tools?: ReactNode;
  children: (level: Level, at: number) => ReactNode;
}

export function LevelList({
  label,
  values: { search, setSearch, total, hasColumns },
  levels,
  tools,
  children,
}: ListProps) {
  return (
    <div role="group" aria-label={label} className="level-list">
      <span className="field-label">{label}</span>
      {!hasColumns && <p className="soft">Tick columns to see their values.</p>}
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
