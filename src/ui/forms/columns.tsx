import { listed } from '../../core/words';
import { describedName } from '../../table/appearance';
import { WrappingSelect } from '../common/WrappingSelect';
import { useQuery } from '../engine/useQuery';
import { Checklist } from './Checklist';
import { accepted } from './field';
import { Choose } from './plain';
import { useScope, type ControlProps } from './scope';

export function ColumnControl(props: ControlProps<string>) {
  const { columns } = useScope();
  const { meta, isRequired } = props.field;
  const offered = accepted(columns, meta);
  return (
    <>
      <Choose {...props} choices={offered.map(({ name, description }) => [name, describedName(name, description)])} />
      {isRequired && offered.length === 0 && columns.length > 0 && (
        <p className="soft">
          The table has no {listed(meta.accepts ?? [], undefined, 'or')} column. The step Change type can make one.
        </p>
      )}
    </>
  );
}

export function ColumnsControl({ field, value = [], onChange, labelled }: ControlProps<string[]>) {
  const { columns } = useScope();
  const mayGo = field.isOptional && !field.meta.initial;
  const change = (names: string[]) => onChange(names.length === 0 && mayGo ? undefined : names);
  return <Checklist labelled={labelled} items={accepted(columns, field.meta)} chosen={value} onChange={change} />;
}

/** The levels of a column of the form's table. */
export function useLevels(column: unknown) {
  const { source, columns } = useScope();
  const isKnown = columns.some(({ name }) => name === column);
  return (
    useQuery('levels', isKnown ? { source, column: column as string } : undefined).answer ?? { total: 0, levels: [] }
  );
}

export function LevelControl(props: ControlProps<string>) {
  const { levels } = useLevels(props.siblings.column);
  return <Choose {...props} choices={levels.map(({ name }) => [name, name])} />;
}

/** A choice of any column, for a list that shows no label beside each. */
export function ColumnSelect(props: { label: string; value: string; onChange: (name: string) => void }) {
  const { label, value, onChange } = props;
  const { columns } = useScope();
  const choices = columns.map(({ name, description }) => ({ value: name, label: describedName(name, description) }));
  const isKnown = columns.some(({ name }) => name === value);
  return (
    <WrappingSelect
      aria-label={label}
      data={isKnown ? choices : [{ value, label: value || 'Choose…' }, ...choices]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
