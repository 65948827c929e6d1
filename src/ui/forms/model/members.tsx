import * as z from 'zod';
import { own } from '../../../core/records';
import { usualMember } from '../../../learners/combined/clusterwise';
import { memberOptions } from '../../../learners/registry';
import { fieldOf, type Values } from '../field';
import { NumberControl } from '../plain';
import type { ControlProps } from '../scope';
import { LearnerControl, LearnerChoices } from './LearnerControl';
import { LearnersControl } from './LearnersControl';
import { useModel } from './ModelScope';

// The controls of a learner that is made of others.

const WEIGHT = fieldOf(z.number().min(0));

export function MemberControl(props: ControlProps<Values>) {
  const { target } = useModel();
  const value = props.value ?? memberOptions.parse(usualMember(target?.type === 'category'));
  return (
    <LearnerChoices value={memberOptions}>
      <LearnerControl {...props} field={{ ...props.field, isOptional: false }} value={value} />
    </LearnerChoices>
  );
}

export const MembersControl = (props: ControlProps<Record<string, Values>>) => (
  <LearnerChoices value={memberOptions}>
    <LearnersControl {...props} />
  </LearnerChoices>
);

/** A weight for each voter. One whose voter has gone stays in view until it is cleared. */
export function VoteWeightsControl(props: ControlProps<Record<string, number>>) {
  const { value, onChange, siblings, labelled } = props;
  const names = new Set([...Object.keys(siblings.learners as Values), ...Object.keys(value ?? {})]);
  function weigh(name: string, weight?: number) {
    const others = Object.entries(value ?? {}).filter(([other]) => other !== name);
    onChange(Object.fromEntries(weight === undefined ? others : [...others, [name, weight]]));
  }
  return (
    <div role="group" aria-label={labelled.label} className="fields">
      {[...names].map((name) => (
        <NumberControl
          key={name}
          {...props}
          field={WEIGHT}
          labelled={{ label: `Weight of ${name}`, placeholder: '1' }}
          value={own(value, name)}
          onChange={(weight) => weigh(name, weight)}
        />
      ))}
    </div>
  );
}
