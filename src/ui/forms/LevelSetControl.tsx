import { Button } from '@mantine/core';
import { listed } from '../../core/words';
import { LevelList, useValues } from './LevelList';
import { ListControl } from './plain';
import type { ControlProps } from './scope';

/** Values to tick, or to type where this file lacks them. */
export function LevelSetControl(props: ControlProps<string[]>) {
  const { value = [], onChange, siblings } = props;
  const values = useValues(siblings);
  const likely = values.likelyCodes.filter((code) => !value.includes(code));
  const set = (name: string, isOn: boolean) =>
    onChange(isOn ? [...value, name] : value.filter((code) => code !== name));
  return (
    <div className="level-set">
      <ListControl {...props} onChange={(codes) => onChange([...new Set(codes?.map(String))])} />
      {likely.length > 0 && (
        <Button variant="default" size="compact-sm" onClick={() => onChange([...value, ...likely])}>
          Add {listed(likely, 4)}
        </Button>
      )}
      <LevelList label="Values" values={values} levels={values.levels}>
        {({ name }) => (
          <input
            type="checkbox"
            aria-label={`${name} is missing`}
            checked={value.includes(name)}
            onChange={(event) => set(name, event.currentTarget.checked)}
          />
        )}
      </LevelList>
    </div>
  );
}
