import { createContext, useContext, useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { switchedOn, type StepOptions } from '../../../steps/registry';
import { classCuesOf } from '../../../validation/two-classes';
import { useQuery } from '../../engine/useQuery';
import { ScopeContext, useScope } from '../scope';
import './model.css';
import { isUsualFill, withFills, withPurposeOfLearner } from './purpose';
import { withClassNamed } from './stakes';
import { fitsModels, targetOf, type ModellingFacts, type FormTarget } from './target';

interface Model {
  facts: ModellingFacts;
  /** Unknown while the formula cannot be read. */
  target?: FormTarget;
}

const NO_MODEL: Model = { facts: { rowCount: 0, columns: [] } };
const ModelContext = createContext(NO_MODEL);

/** What one choice does to others, in the same edit. */
const CONSEQUENCES = [withClassNamed, withPurposeOfLearner, withFills];

export const useModel = () => useContext(ModelContext);

/** Tells the controls of a form that has a formula about its table and its target, and lets choices follow each other. */
export function ModelScope({ children }: { children: ReactNode }) {
  const scope = useScope();
  const { source, columns, root, setRoot } = scope;
  const formula = root.formula as string | undefined;
  // The model's own fills would hide the gaps that they are there for.
  const own = switchedOn(root.steps as StepOptions[] | undefined);
  const fills: unknown[] = own.filter(isUsualFill);
  const unfilled = { ...source, steps: source.steps.filter((step) => !fills.includes(step)) };
  const { answer, isPending } = useQuery(
    'modelling',
    formula === undefined ? undefined : { source: unfilled, ownSteps: own.length - fills.length },
  );
  const { needs, positive, hasStakes } = classCuesOf(formula === undefined ? {} : root);
  const model = useMemo(() => {
    if (formula === undefined) return NO_MODEL;
    // Where a step fails, the form must stay, to mend it in.
    const facts = answer ?? { rowCount: 0, columns: columns.map((column) => ({ ...column, gaps: 0, giveaways: [] })) };
    return { facts, target: targetOf(formula, facts, { needs, positive, hasStakes }) };
  }, [formula, answer, columns, needs, positive, hasStakes]);
  const [hasShown, setShown] = useState(false);
  if (!isPending && !hasShown) setShown(true);
  const change: typeof setRoot = (changed, control) =>
    setRoot(
      CONSEQUENCES.reduce((options, follow) => follow(root, options, model.facts), changed!),
      control,
    );
  return (
    useDeferredValue(hasShown) && (
      <ModelContext value={model}>
        <ScopeContext value={formula === undefined || !fitsModels(root) ? scope : { ...scope, setRoot: change }}>
          {children}
        </ScopeContext>
      </ModelContext>
    )
  );
}
