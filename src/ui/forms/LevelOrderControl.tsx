import { Button } from '@mantine/core';
import { ArrowDown, ArrowUp, ArrowUpToLine } from 'lucide-react';
import { IconButton } from '../common/IconButton';
import { LevelList, useValues, type Level } from './LevelList';
import type { ControlProps } from './scope';

export function LevelOrderControl({ value = [], onChange, siblings, labelled }: ControlProps<string[]>) {
  const values = useValues(siblings);
  const byName = new Map(values.levels.map((level) => [level.name, level]));
  const levels = [...new Set([...value, ...byName.keys()])].flatMap((name) => byName.get(name) ?? []);
  // Levels that a search hides, or that this file lacks, keep their order after the others.
  const put = (first: readonly Level[]) => onChange([...new Set([...first.map(({ name }) => name), ...value])]);
  const move = (from: number, to: number) => put(levels.toSpliced(from, 1).toSpliced(to, 0, levels[from]));
  const tools = !values.search && levels.length > 1 && (
    <div className="cluster">
      <Button variant="default" size="compact-sm" onClick={() => put(levels.toSorted((a, b) => b.rows - a.rows))}>
        Commonest first
      </Button>
      <Button variant="default" size="compact-sm" onClick={() => put(levels.toReversed())}>
        Reverse
      </Button>
    </div>
  );
  return (
    <LevelList label={labelled.label} values={values} levels={levels} tools={tools}>
      {(level, at) => (
        <>
          <IconButton label={`Put ${level.name} first`} icon={ArrowUpToLine} onClick={() => put([level])} />
          {!values.search && (
            <>
              <IconButton label={`Move ${level.name} up`} icon={ArrowUp} onClick={() => at > 0 && move(at, at - 1)} />
              <IconButton label={`Move ${level.name} down`} icon={ArrowDown} onClick={() => move(at, at + 1)} />
            </>
          )}
        </>
      )}
    </LevelList>
  );
}
