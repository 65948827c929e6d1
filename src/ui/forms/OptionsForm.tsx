import { Input } from '@mantine/core';
import { useState } from 'react';
import type * as z from 'zod';
import type { ColumnOutline } from '../../engine/queries/outline';
import { complaint } from '../../core/complaint';
import type { Source } from '../../recipe/recipe';
import { controlFor } from './controls';
import type { Values } from './field';
import { Fields } from './Fields';
import './forms.css';
import { ModelScope } from './model/ModelScope';
import { ScopeContext, useScope } from './scope';

interface Props<Options> {
  schema: z.ZodType;
  options: Options;
  source: Source;
  columns: readonly ColumnOutline[];
  /** Hears only of valid options. `control` is the path of the one that changed. */
  onChange: (options: Options, control: string) => void;
}

interface Draft {
  over: unknown;
  values: Values;
  errors: Map<string, string>;
}

const NO_ERRORS = new Map<string, string>();

function RootFields({ schema }: { schema: z.ZodType }) {
  const { root, setRoot } = useScope();
  return <Fields schema={schema} path="" values={root} onChange={setRoot} />;
}

/** A form made from a schema. What the schema refuses stays here, beside its reason, and never enters the recipe. */
export function OptionsForm<Options extends object>({ schema, options, source, columns, onChange }: Props<Options>) {
  const [kept, setDraft] = useState<Draft>();
  const draft = kept?.over === options ? kept : undefined;
  const values = draft?.values ?? (options as Values);
  const errors = draft?.errors ?? NO_ERRORS;

  function change(changed: Values | undefined, control = '') {
    const parsed = schema.safeParse(changed, { reportInput: true });
    if (parsed.success) {
      setDraft(undefined);
      return onChange(parsed.data as Options, control);
    }
    const [issue] = parsed.error.issues;
    const path = issue.path.join('.');
    const reason =
      issue.code === 'custom' && /^[A-Z]/.test(issue.message) ? issue.message : `This ${complaint(issue)}.`;
    setDraft({
      over: options,
      values: changed!,
      errors: new Map([[path.startsWith(control) || !path ? control : path, reason]]),
    });
  }
  return (
    <ScopeContext value={{ source, columns, root: values, setRoot: change, errors, controlFor }}>
      <ModelScope>
        <RootFields schema={schema} />
      </ModelScope>
      {draft && <Input.Error className="form-error">The result still shows the last valid options.</Input.Error>}
    </ScopeContext>
  );
}
