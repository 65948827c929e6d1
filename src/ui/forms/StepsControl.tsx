import { Button, Switch } from '@mantine/core';
import { ArrowDown, ArrowUp, ChevronRight, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { AnalysisOptions } from '../../analyses/registry';
import type { Source } from '../../recipe/recipe';
import { seenBy } from '../../recipe/seen-by';
import { stepFor, stepOptions, type StepOptions } from '../../steps/registry';
import { IconButton } from '../common/IconButton';
import { Picker } from '../common/Picker';
import { useQuery } from '../engine/useQuery';
import { withProposal } from '../state/joining';
import { sourceOf, useProject } from '../state/project';
import { inForm, newStep, revised, STEP_CHOICES, switched } from '../steps/making';
import { variantFor, type Values } from './field';
import { Fields } from './Fields';
import './lists.css';
import { ScopeContext, useScope, type Change, type ControlProps } from './scope';

interface StepProps {
  step: StepOptions;
  /** The table before the step. */
  source: Source;
  path: string;
  onChange: Change<Values>;
}

function StepFields({ step, source, path, onChange }: StepProps) {
  const scope = useScope();
  const { answer: outline } = useQuery('outline', { source });
  return (
    <ScopeContext value={{ ...scope, source, columns: outline?.columns ?? scope.columns }}>
      <Fields
        schema={variantFor(stepOptions, step.kind).schema}
        path={path}
        values={inForm(step)}
        onChange={onChange}
      />
    </ScopeContext>
  );
}

/** The steps of one analysis or learner, each with its effect and its form. */
export function StepsControl({ path, value: steps = [], onChange, labelled: { label } }: ControlProps<StepOptions[]>) {
  const scope = useScope();
  const shared = sourceOf(useProject());
  const [open, setOpen] = useState<number>();
  // The form's table already follows the analysis's own steps, and a learner's come after those.
  const base = path === 'steps' ? seenBy({ ...(scope.root as AnalysisOptions), steps: [] }, shared) : scope.source;
  const upTo = (count: number) => ({
    ...base,
    steps: [
      ...base.steps,
      ...steps.slice(0, count).map((step) => stepOptions.safeParse(step).data ?? { ...step, off: true }),
    ],
  });
  const source = upTo(steps.length);
  const effects = useQuery('effects', steps.length ? { source } : undefined).answer?.slice(base.steps.length);
  const columns = useQuery('outline', { source }).answer?.columns ?? scope.columns;

  function set(changed: StepOptions[], opened?: number) {
    setOpen(opened);
    onChange(changed.length ? changed : undefined);
  }
  async function add(kind: string) {
    const step = newStep(kind, columns);
    const added = step.kind === 'join' ? await withProposal(step, source) : step;
    if (added) set([...steps, added], steps.length);
  }
  const move = (from: number, to: number) => set(steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]), to);
  return (
    <div role="group" aria-label={label} className="own-steps">
      <span className="field-label">{label}</span>
      {steps.map((step, at) => (
        <div key={at} className="own-step" data-state={effects?.[at]?.status}>
          <button
            type="button"
            className="fold plain-button"
            aria-expanded={open === at}
            onClick={() => setOpen(open === at ? undefined : at)}
          >
            <ChevronRight aria-hidden /> <span className="clipped">{stepFor(step).describe(step)}</span>
          </button>
          <p className="soft">{effects?.[at]?.text}</p>
          {open === at && (
            <>
              <StepFields
                step={step}
                source={upTo(at)}
                path={`${path}.${at}`}
                onChange={(values, control) => onChange(steps.with(at, revised(step, values!) as StepOptions), control)}
              />
              <div className="cluster">
                <Switch label="On" checked={!step.off} onChange={() => set(steps.with(at, switched(step)), at)} />
                <IconButton label="Move up" icon={ArrowUp} disabled={at === 0} onClick={() => move(at, at - 1)} />
                <IconButton
                  label="Move down"
                  icon={ArrowDown}
                  disabled={at === steps.length - 1}
                  onClick={() => move(at, at + 1)}
                />
                <IconButton label="Remove this step" icon={Trash2} onClick={() => set(steps.toSpliced(at, 1))} />
              </div>
            </>
          )}
        </div>
      ))}
      <Picker label="Add an own step" choices={STEP_CHOICES} onPick={(kind) => void add(kind)}>
        {(show) => (
          <Button variant="subtle" size="compact-sm" leftSection={<Plus aria-hidden />} onClick={show}>
            Add own step
          </Button>
        )}
      </Picker>
    </div>
  );
}
