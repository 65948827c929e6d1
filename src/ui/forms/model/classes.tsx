import * as z from 'zod';
import { keyed, own } from '../../../core/records';
import { metricOf, type MetricName } from '../../../metrics/catalog';
import { metricFor, metricSuits } from '../../../metrics/choice';
import { codeIn } from '../../../table/formula/forms';
import { useLevels } from '../columns';
import { fieldOf } from '../field';
import { choicesOf, Choose, NumberControl } from '../plain';
import type { ControlProps } from '../scope';
import { useModel } from './ModelScope';
import { useFactors } from './useFactors';

// The controls that follow the target's classes or the inputs' levels.

const asChoices = (names: readonly string[]) => names.map((name): [string, string] => [name, name]);
const WEIGHT = fieldOf(z.number().positive());

export function MetricControl(props: ControlProps<string>) {
  const { target } = useModel();
  const all = choicesOf(props.field);
  if (!target) return <Choose {...props} choices={all} />;
  const { length } = target.classes;
  return (
    <Choose
      {...props}
      labelled={{ ...props.labelled, placeholder: `The usual (${metricOf(metricFor('', length)).title})` }}
      choices={all.filter(([name]) => metricSuits(name as MetricName, length))}
    />
  );
}

export function ClassWeightsControl(props: ControlProps<Record<string, number> | 'balanced'>) {
  const { value, onChange } = props;
  const classes = useModel().target?.classes ?? [];
  const weights = typeof value === 'object' ? value : undefined;
  return (
    <>
      <Choose
        {...props}
        value={weights ? 'own' : (value as string | undefined)}
        onChange={(choice) => onChange(choice === 'own' ? keyed(classes, () => 1) : (choice as 'balanced' | undefined))}
        choices={[
          ['balanced', 'Balanced'],
          ['own', 'Your own'],
        ]}
      />
      {weights && (
        <div className="fields nested">
          {classes.map((name) => (
            <NumberControl
              key={name}
              {...props}
              field={WEIGHT}
              labelled={{ label: `Weight of ${name}` }}
              value={own(weights, name) ?? 1}
              onChange={(weight = 1) => onChange({ ...weights, [name]: weight })}
            />
          ))}
        </div>
      )}
    </>
  );
}

function Reference({ column, classes, ...props }: ControlProps<string> & { column: string; classes?: string[] }) {
  const { levels } = useLevels(classes ? undefined : column);
  const names = classes ?? levels.map(({ name }) => name);
  return (
    <Choose
      {...props}
      field={{ ...props.field, isOptional: false }}
      labelled={{ label: column }}
      value={props.value ?? names[0]}
      choices={asChoices(names)}
    />
  );
}

export function ReferenceLevelsControl(props: ControlProps<Record<string, string>>) {
  const { value, onChange, labelled } = props;
  const { facts } = useModel();
  const codes = useFactors();
  const categories = facts.columns.filter(
    ({ name, type }) => codes.has(codeIn(name, 'factor')) || (type === 'category' && codes.has(codeIn(name, 'plain'))),
  );
  return (
    <div role="group" aria-label={labelled.label} className="field">
      <span className="field-label">{labelled.label}</span>
      <div className="fields nested">
        {categories.map(({ name, classes }) => (
          <Reference
            key={name}
            {...props}
            column={name}
            classes={classes}
            value={own(value, name) ?? own(value, `factor(${name})`)}
            onChange={(level) => onChange({ ...value, [name]: level! })}
          />
        ))}
        {categories.length === 0 && <span className="soft">No input is a category.</span>}
      </div>
    </div>
  );
}
