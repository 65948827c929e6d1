import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import { WrappingSelect } from '../common/WrappingSelect';
import { ColumnSelect } from './columns';
import { ItemList } from './ItemList';
import { useScope, type ControlProps } from './scope';

interface SortKey {
  column: string;
  descending?: boolean;
}

const DIRECTIONS = {
  number: ['Least first', 'Greatest first'],
  date: ['Earliest first', 'Latest first'],
  category: ['In the order of its levels', 'In reverse'],
};

export function SortKeysControl({ path, value: keys = [], onChange, labelled }: ControlProps<SortKey[]>) {
  const { columns } = useScope();
  const unused = columns.find(({ name }) => keys.every(({ column }) => column !== name));
  const draw = (key: SortKey, at: number) => {
    const change = (changes: Partial<SortKey>, option: string) =>
      onChange(keys.with(at, { ...key, ...changes }), `${path}.${at}.${option}`);
    const { type = 'number' } = columns.find(({ name }) => name === key.column) ?? {};
    return (
      <>
        <ColumnSelect
          label={`Column ${at + 1}`}
          value={key.column}
          onChange={(column) => change({ column }, 'column')}
        />
        <WrappingSelect
          aria-label={`Direction ${at + 1}`}
          data={DIRECTIONS[type].map((label, place) => ({ value: String(place), label }))}
          value={key.descending ? '1' : '0'}
          onChange={(event) => change({ descending: event.currentTarget.value === '1' || undefined }, 'descending')}
        />
      </>
    );
  };
  return (
    <ItemList label={labelled.label} noun="column" items={keys} onChange={onChange} draw={draw}>
      {unused && (
        <Button
          variant="subtle"
          size="compact-sm"
          leftSection={<Plus aria-hidden />}
          onClick={() => onChange([...keys, { column: unused.name }])}
        >
          {keys.length ? 'Then by' : 'Add a column'}
        </Button>
      )}
    </ItemList>
  );
}
