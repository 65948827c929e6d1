import { ArrowLeftRight, ArrowUp, X } from 'lucide-react';
import { describedName } from '../../table/appearance';
import { IconButton } from '../common/IconButton';
import { WrappingSelect } from '../common/WrappingSelect';
import './lists.css';
import { useScope, type ControlProps } from './scope';

/** The columns down or across a pivot table, outermost first. A column that comes to one side leaves the other. */
export function NestedColumnsControl(props: ControlProps<string[]>) {
  const { path, value: names = [], siblings, onChange, onSiblingsChange, labelled } = props;
  const { columns } = useScope();
  const [other, direction] = path === 'rows' ? ['columns', 'across'] : ['rows', 'down'];
  const others: unknown[] = Array.isArray(siblings[other]) ? siblings[other] : [];
  const choices = (own?: string) =>
    columns
      .filter(({ name }) => name === own || !names.includes(name))
      .map(({ name, description }) => ({ value: name, label: describedName(name, description) }));
  function put(name: string, at: number) {
    // Two columns that are both in the table change places.
    const rest = others.flatMap((each) => (each === name ? names.slice(at, at + 1) : [each]));
    onSiblingsChange?.({ [path]: names.toSpliced(at, 1, name), [other]: rest });
  }
  return (
    <div role="group" aria-label={labelled.label} className="item-list">
      <span className="field-label">{labelled.label}</span>
      {names.map((name, at) => (
        <div key={at} className="nested-column">
          <WrappingSelect
            aria-label={`${labelled.label} ${at + 1}`}
            data={
              columns.some((column) => column.name === name)
                ? choices(name)
                : [{ value: name, label: name }, ...choices()]
            }
            value={name}
            onChange={(event) => put(event.currentTarget.value, at)}
          />
          {at > 0 && (
            <IconButton
              label={`Move ${name} outward`}
              icon={ArrowUp}
              onClick={() => onChange(names.toSpliced(at - 1, 2, name, names[at - 1]))}
            />
          )}
          <IconButton
            label={`Move ${name} ${direction}`}
            icon={ArrowLeftRight}
            onClick={() => onSiblingsChange?.({ [path]: names.toSpliced(at, 1), [other]: [...others, name] })}
          />
          <IconButton label={`Remove ${name}`} icon={X} onClick={() => onChange(names.toSpliced(at, 1))} />
        </div>
      ))}
      <WrappingSelect
        className="adds-column"
        aria-label={`Add a column ${labelled.label.toLowerCase()}`}
        data={[{ value: '', label: names.length ? 'Then by…' : 'Add a column…' }, ...choices()]}
        value=""
        onChange={(event) => put(event.currentTarget.value, names.length)}
      />
    </div>
  );
}
