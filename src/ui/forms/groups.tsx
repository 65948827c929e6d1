import { Checkbox } from '@mantine/core';
import { firstValues, variantFor, variantsOf, type Values } from './field';
import { Fields } from './Fields';
import { Choose } from './plain';
import { useScope, type ControlProps } from './scope';

/** A choice of kind, with that kind's own options under it. */
export function KindControl(props: ControlProps<Values>) {
  const { field, path, value, onChange } = props;
  const { columns } = useScope();
  const choose = (kind?: string) =>
    onChange(kind === undefined ? undefined : firstValues(variantFor(field.core, kind), columns));
  return (
    <>
      <Choose
        {...props}
        value={value?.kind as string | undefined}
        onChange={choose}
        choices={variantsOf(field.core).map(({ kind, title }) => [kind, title])}
      />
      {value && (
        <Fields
          schema={variantFor(field.core, value.kind).schema}
          path={path}
          values={value}
          onChange={onChange}
          isNested
        />
      )}
    </>
  );
}

/** Options that belong together. An optional group has a box that turns it on. */
export function ObjectControl({ field, path, value, onChange, labelled: { label, error } }: ControlProps<Values>) {
  const { columns } = useScope();
  const { kind: _, ...first } = firstValues({ kind: '', schema: field.core }, columns);
  return (
    <>
      {field.isOptional ? (
        <Checkbox
          label={label}
          error={error}
          checked={value !== undefined}
          onChange={(event) => onChange(event.currentTarget.checked ? first : undefined)}
        />
      ) : (
        <span className="field-label">{label}</span>
      )}
      {value && <Fields schema={field.core} path={path} values={value} onChange={onChange} isNested />}
    </>
  );
}
