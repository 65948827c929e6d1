import { Tooltip } from '@mantine/core';
import { ChevronRight, CircleHelp } from 'lucide-react';
import { createElement, useMemo, useState } from 'react';
import type * as z from 'zod';
import { isInForce } from '../../core/options';
import { fieldsOf, type Field, type Values } from './field';
import { useModel } from './model/ModelScope';
import { appliesTo } from './model/target';
import { useScope, type Change } from './scope';

interface Props {
  schema: z.ZodType;
  path: string;
  values: Values;
  onChange: Change<Values>;
  isNested?: boolean;
  /** Options that something else decides. */
  without?: readonly string[];
}

/** A control for each option of an object, with the rare ones folded away. */
export function Fields({ schema, path, values, onChange, isNested = false, without = [] }: Props) {
  const { errors, controlFor, columns } = useScope();
  const { target } = useModel();
  const [isOpen, setOpen] = useState(false);
  const listsDate = (key: string) =>
    columns.some(({ name, type }) => type === 'date' && [values[key]].flat().includes(name));
  const fields = useMemo(() => fieldsOf(schema), [schema]).filter(
    (field) =>
      !field.meta.hidden &&
      !without.includes(field.key) &&
      controlFor(field) &&
      appliesTo(field.meta, target) &&
      isInForce(field.meta, values) &&
      (field.meta.whenAnyDate?.some(listsDate) ?? true) &&
      Object.entries(field.meta.whenType ?? {}).every(([key, types]) =>
        columns.every(({ name, type }) => name !== values[key] || types.includes(type)),
      ),
  );

  const draw = (field: (typeof fields)[number]) => {
    const { key, meta } = field;
    const ownPath = path ? `${path}.${key}` : key;
    const label = Object.entries(meta.titleIf ?? {}).find(([flag]) => values[flag])?.[1] ?? meta.title ?? key;
    return (
      <div key={key} className="field">
        {createElement(controlFor(field)!, {
          field,
          path: ownPath,
          value: values[key] as never,
          onChange: (value, changed = ownPath) => onChange({ ...values, [key]: value }, changed),
          siblings: values,
          onSiblingsChange: (changes) => onChange({ ...values, ...changes }, ownPath),
          labelled: { label, placeholder: meta.placeholder, error: errors.get(ownPath) },
        })}
        {meta.description && (
          <Tooltip label={meta.description} position="left">
            <button type="button" className="field-help plain-button" aria-label={meta.description}>
              <CircleHelp aria-hidden />
            </button>
          </Tooltip>
        )}
      </div>
    );
  };

  if (fields.length === 0) return null;
  // Steps change the data, so they are never folded away unseen.
  const isRare = ({ key, meta }: Field & { key: string }) =>
    meta.advanced && !(meta.widget === 'steps' && (values[key] as unknown[] | undefined)?.length);
  const rare = fields.filter(isRare);
  const fold = rare.length > 0 && (
    <button key="" type="button" className="fold plain-button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
      <ChevronRight aria-hidden /> {isNested ? 'More' : 'More options'}
    </button>
  );
  // One list, so that a control which leaves the fold keeps its state.
  return (
    <div className={isNested ? 'fields nested' : 'fields'}>
      {[...fields.filter((field) => !isRare(field)).map(draw), fold, ...(isOpen ? rare.map(draw) : [])]}
    </div>
  );
}
