import { Button } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useEffect, useId, useRef } from 'react';
import { quoted } from '../../core/words';
import type { ColumnOutline } from '../../engine/queries/outline';
import { ownerOfStep, tableNameOf, tablesOf } from '../../recipe/tables';
import { keyPairs, keysOption, type KeyPair } from '../../steps/join/keys';
import type { JoinOptions } from '../../steps/join/options';
import { stepOptions } from '../../steps/registry';
import { IconButton } from '../common/IconButton';
import { WrappingSelect } from '../common/WrappingSelect';
import { useQuery } from '../engine/useQuery';
import { branchFor, circlesOf, otherTables, proposeJoin } from '../state/joining';
import { sourceOf, useProject } from '../state/project';
import { tableTitle } from '../state/table';
import { Checklist } from './Checklist';
import type { Values } from './field';
import { Choose } from './plain';
import { useScope, type ControlProps } from './scope';
import './tables.css';

// The controls of steps that read other tables.

/** The tables on offer to a step, and the way to change its options. */
function useOtherTables({
  path,
  siblings,
  onSiblingsChange,
}: Pick<ControlProps, 'path' | 'siblings' | 'onSiblingsChange'>) {
  const [project, { source }] = [useProject(), useScope()];
  // No table rests on an analysis's own steps, so those make no circle.
  const place = path.includes('.') ? undefined : ownerOfStep(source, source.steps.length);
  return {
    place,
    offered: otherTables(project.recipe, tableNameOf(source)).map((name) => ({
      name,
      label: tableTitle(project, name),
    })),
    change(changes: Values) {
      const step = stepOptions.safeParse({ ...siblings, ...changes }).data;
      if (place && step && circlesOf(step, place.table).length) branchFor(step, place.table, place.index);
      else onSiblingsChange?.(changes);
    },
  };
}

const OnlyTable = () => (
  <p className="soft">There is no other table yet. Drop a file on the page, or press + beside Data in the outline.</p>
);

export function TableControl(props: ControlProps<string>) {
  const { source } = useScope();
  const { offered, place, change } = useOtherTables(props);
  /** Counts the choices, and the control's end, so that a late answer is dropped. */
  const turn = useRef(0);
  useEffect(
    () => () => {
      turn.current++;
    },
    [],
  );
  async function choose(name?: string) {
    if (!name) return;
    const own = ++turn.current;
    const proposal = await proposeJoin(source, [name], place);
    if (proposal && own === turn.current)
      change({ ...proposal, columns: undefined, many: undefined, loosely: undefined });
  }
  if (offered.length === 0 && !props.value) return <OnlyTable />;
  return (
    <Choose
      {...props}
      onChange={(name) => void choose(name)}
      choices={offered.map(({ name, label }) => [name, label])}
    />
  );
}

export function TablesControl(props: ControlProps<string[]>) {
  const { value = [], labelled } = props;
  const { offered, change } = useOtherTables(props);
  if (offered.length === 0 && value.length === 0) return <OnlyTable />;
  return <Checklist labelled={labelled} items={offered} chosen={value} onChange={(tables) => change({ tables })} />;
}

/** The title and the columns of the table that a join names, once they are known. */
function useJoinedTable({ table }: Values) {
  const project = useProject();
  const name = typeof table === 'string' && tablesOf(project.recipe).has(table) ? table : undefined;
  const { answer, answered } = useQuery(
    'outline',
    name === undefined ? undefined : { source: sourceOf(project, name) },
  );
  if (name === undefined) return undefined;
  const columns = answered && tableNameOf(answered.source) === name ? answer?.columns : undefined;
  return { title: tableTitle(project, name), columns };
}

interface KeyProps {
  place: number;
  table: string;
  value: string;
  names: readonly string[];
  onChange: (name: string) => void;
}

function KeySelect({ place, table, value, names, onChange }: KeyProps) {
  const all = names.includes(value) ? names : [value, ...names];
  return (
    <div>
      <span className="clipped soft" aria-hidden>
        In {table}
      </span>
      <WrappingSelect
        aria-label={`Key ${place + 1} in ${table}`}
        data={all.map((name) => ({ value: name, label: name }))}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

const unusedAmong = (columns: readonly ColumnOutline[], used: readonly string[]) =>
  columns.filter(({ name }) => !used.includes(name));

export function JoinKeysControl({
  value = [],
  siblings,
  onChange,
  labelled: { label },
}: ControlProps<JoinOptions['on']>) {
  const id = useId();
  const { source, columns } = useScope();
  const title = tableTitle(useProject(), tableNameOf(source));
  const other = useJoinedTable(siblings);
  if (!other) return null;
  const pairs = keyPairs(value);
  const set = (changed: KeyPair[]) => onChange(keysOption(changed));
  const [freeHere, freeThere] = [columns, other.columns ?? []].map((all, side) =>
    unusedAmong(
      all,
      pairs.map((pair) => pair[side]),
    ),
  );
  const namesThere = new Set(freeThere.map(({ name }) => name));
  function add() {
    const here = freeHere.find(({ name }) => namesThere.has(name)) ?? freeHere[0];
    const there = namesThere.has(here.name) ? here : (freeThere.find(({ type }) => type === here.type) ?? freeThere[0]);
    set([...pairs, [here.name, there.name]]);
  }
  return (
    <div role="group" aria-labelledby={id} className="join-keys">
      <span id={id} className="field-label">
        {label}
      </span>
      {pairs.map(([here, there], at) => (
        <div key={at} className="join-key">
          <KeySelect
            place={at}
            table={title}
            value={here}
            names={columns
              .map(({ name }) => name)
              .filter((name) => name === here || !pairs.some(([used]) => used === name))}
            onChange={(name) => set(pairs.with(at, [name, namesThere.has(name) ? name : there]))}
          />
          <KeySelect
            place={at}
            table={other.title}
            value={there}
            names={other.columns?.map(({ name }) => name) ?? []}
            onChange={(name) => set(pairs.with(at, [here, name]))}
          />
          <IconButton label={`Remove the key ${quoted(here)}`} icon={X} onClick={() => set(pairs.toSpliced(at, 1))} />
        </div>
      ))}
      {freeHere.length > 0 && freeThere.length > 0 && (
        <Button variant="subtle" size="compact-sm" leftSection={<Plus aria-hidden />} onClick={add}>
          Add a key
        </Button>
      )}
    </div>
  );
}

export function JoinColumnsControl({ value, siblings, onChange, labelled: { label, error } }: ControlProps<string[]>) {
  const columns = useJoinedTable(siblings)?.columns;
  if (!columns) return null;
  const keys = keyPairs(siblings.on as JoinOptions['on']).map(([, there]) => there);
  const usual = unusedAmong(columns, keys).map(({ name }) => name);
  // Left unsaid, the choice also takes the columns that the other table gains later.
  const change = (names: string[]) => onChange(JSON.stringify(names) === JSON.stringify(usual) ? undefined : names);
  const items = columns.map((column) => ({ ...column, isApart: keys.includes(column.name) }));
  return <Checklist labelled={{ label, error }} items={items} chosen={value ?? usual} onChange={change} />;
}
