import { createContext, useContext } from 'react';
import type * as z from 'zod';
import { learnerOptions } from '../../../learners/registry';
import { variantFor, type Values } from '../field';
import { Fields } from '../Fields';
import { Choose } from '../plain';
import { ScopeContext, useScope, type Change, type ControlProps } from '../scope';
import { asKind, kindsFor, learnerTitle, tunedIn } from './learners';
import { useModel } from './ModelScope';

/** The learners on offer, with the options that they take here. */
export const LearnerChoices = createContext<z.ZodType>(learnerOptions);

export function LearnerFields({ path, value, onChange }: { path: string; value: Values; onChange: Change<Values> }) {
  const { schema } = variantFor(useContext(LearnerChoices), value.kind);
  const scope = useScope();
  const { target } = useModel();
  // New rows will not have the target, so no learner may read it.
  const columns = scope.columns.filter(({ name }) => name !== target?.traits.name);
  return (
    <ScopeContext value={{ ...scope, columns }}>
      <Fields schema={schema} path={path} values={value} onChange={onChange} without={tunedIn(value)} isNested />
    </ScopeContext>
  );
}

/** One of the learners that suit the target, with its options under it. */
export function LearnerControl(props: ControlProps<Values>) {
  const { path, onChange } = props;
  const value = props.value!;
  const kinds = new Set([...kindsFor(useModel().target, useContext(LearnerChoices)), String(value.kind)]);
  return (
    <>
      <Choose
        {...props}
        value={String(value.kind)}
        onChange={(kind) => onChange(asKind(value, kind!))}
        choices={[...kinds].map((kind) => [kind, learnerTitle(kind)])}
      />
      <LearnerFields path={path} value={value} onChange={onChange} />
    </>
  );
}
