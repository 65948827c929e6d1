import { ArrowLeftRight, ArrowUp, X } from 'lucide-react';
import { describedName } from '../../table/appearance';
import { IconButton } from '../common/IconButton';
import { WrappingSelect } from '../common/WrappingSelect';
import { accepted } from './field';
import './lists.css';
import { useScope, type ControlProps } from './scope';

/** A pivot table's two lists: a column that comes to one side leaves the other. */
const OPPOSITES: Record<string, string[] | undefined> = { rows: ['columns', 'across'], columns: ['rows', 'down'] };

/** A few columns, outermost first. */
export function NestedColumnsControl(props: ControlProps<string[]>) {
  const { field, path, value: names = [], siblings, onChange, onSiblingsChange, labelled } = props;
  const { columns } = useScope();
  const [other, direction] = OPPOSITES[path] ?? [];
  const others: unknown[] = Array.isArray(siblings[other]) ? siblings[other] : [];
  const choices = (own?: string) =>
    accepted(columns, field.meta)
      .filter(({ name }) => name === own || !names.includes(name))
      .map(({ name, description }) => ({ value: name, label: describedName(name, description) }));
  function put(name: string, at: number) {
    // Two columns that are both in the table change places.
    const rest = others.flatMap((each) => (each === name ? names.slice(at, at + 1) : [each]));
    onSiblingsChange?.({ [path]: names.toSpliced(at, 1, name), ...(other && { [other]: rest }) });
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
          {other && at > 0 && (
            <IconButton
              label={`Move ${name} outward`}
              icon={ArrowUp}
              onClick={() => onChange(names.toSpliced(at - 1, 2, name, names[at - 1]))}
            />
          )}
          {other && (
            <IconButton
              label={`Move ${name} ${direction}`}
              icon={ArrowLeftRight}
              onClick={() => onSiblingsChange?.({ [path]: names.toSpliced(at, 1), [other]: [...others, name] })}
            />
          )}
          <IconButton label={`Remove ${name}`} icon={X} onClick={() => onChange(names.toSpliced(at, 1))} />
        </div>
      ))}
      <WrappingSelect
        className="adds-column"
        aria-label={other ? `Add a column ${labelled.label.toLowerCase()}` : `${labelled.label}: add a column`}
        data={[{ value: '', label: other && names.length ? 'Then by…' : 'Add a column…' }, ...choices()]}
        value=""
        onChange={(event) => put(event.currentTarget.value, names.length)}
      />
    </div>
  );
}
