import { createContext, useContext, useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { classCuesOf } from '../../../validation/two-classes';
import { useQuery } from '../../engine/useQuery';
import { useScope } from '../scope';
import './model.css';
import { targetOf, type Facts, type Target } from './target';

interface Model {
  facts: Facts;
  /** Unknown while the formula cannot be read. */
  target?: Target;
}

const NO_MODEL: Model = { facts: { columns: [] } };
const ModelContext = createContext(NO_MODEL);

export const useModel = () => useContext(ModelContext);

/** Tells the controls of a form that has a formula about its table and its target. */
export function ModelScope({ children }: { children: ReactNode }) {
  const { source, columns, root } = useScope();
  const formula = root.formula as string | undefined;
  const { answer, isPending } = useQuery('modelling', formula === undefined ? undefined : { source });
  const { needed = false, positive } = (formula !== undefined && classCuesOf(root)) || {};
  const model = useMemo(() => {
    if (formula === undefined) return NO_MODEL;
    // Where a step fails, the form must stay, to mend it in.
    const facts = answer ?? { columns: columns.map((column) => ({ ...column, hasGaps: false, giveaways: [] })) };
    return { facts, target: targetOf(formula, facts, { needed, positive }) };
  }, [formula, answer, columns, needed, positive]);
  const [hasShown, setShown] = useState(false);
  if (!isPending && !hasShown) setShown(true);
  return useDeferredValue(hasShown) && <ModelContext value={model}>{children}</ModelContext>;
}
