import { SegmentedControl } from '@mantine/core';
import { useId } from 'react';
import type { StepInput } from '../../../steps/registry';
import { WrappingSelect } from '../../common/WrappingSelect';
import { useScope } from '../scope';
import { useModel } from './ModelScope';
import { purposeOf, withPurpose, type Purpose } from './purpose';
import { withOtherPositive } from './stakes';

// What stands beside the target: the class to find, and what the model is for.

export function PositiveClass() {
  const { root, setRoot } = useScope();
  const { target } = useModel();
  if (target?.classes.length !== 2) return null;
  const { classes, positive = '' } = target;
  const isKnown = classes.includes(positive);
  const choose = (name: string) => setRoot(isKnown ? withOtherPositive(root, name) : { ...root, positive: name }, '');
  return (
    <WrappingSelect
      label="Positive class"
      data={(isKnown ? classes : [positive, ...classes]).map((name) => ({ value: name, label: name }))}
      value={positive}
      onChange={(event) => choose(event.currentTarget.value)}
    />
  );
}

const PURPOSES = [
  { value: 'explain', label: 'To explain' },
  { value: 'predict', label: 'To predict' },
] satisfies { value: Purpose; label: string }[];

export function PurposeSwitch() {
  const { root, setRoot } = useScope();
  const { facts } = useModel();
  const id = useId();
  const purpose = purposeOf(root);
  const fills = (root.steps as StepInput[] | undefined)?.some((step) => step.kind === 'impute' && !step.off);
  const rows = purpose === 'explain' ? 'It fits all usable rows.' : 'Rows are held out to score it.';
  return (
    <div className="purpose">
      <span id={id} className="field-label">
        Purpose
      </span>
      <SegmentedControl
        aria-labelledby={id}
        fullWidth
        data={PURPOSES}
        value={purpose}
        onChange={(chosen) => setRoot(withPurpose(root, chosen, facts), '')}
      />
      <p className="builder-note">
        {rows} {fills && 'A step below fills gaps.'}
      </p>
    </div>
  );
}
