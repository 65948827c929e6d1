import { kindOf, titleOf } from '../../core/options';
import { LEARNERS } from '../../learners/registry';
import { Checklist } from './Checklist';
import type { Values } from './field';
import type { ControlProps } from './scope';

export function LearnersControl({ value = {}, onChange, labelled }: ControlProps<Record<string, Values>>) {
  const all = new Map<string, Values>([
    ...LEARNERS.map((learner) => [titleOf(learner), { kind: kindOf(learner) }] as const),
    ...Object.entries(value),
  ]);
  const change = (names: string[]) => onChange(Object.fromEntries(names.map((name) => [name, all.get(name)!])));
  return (
    <Checklist
      labelled={labelled}
      items={[...all.keys()].map((name) => ({ name }))}
      chosen={Object.keys(value)}
      onChange={change}
    />
  );
}
