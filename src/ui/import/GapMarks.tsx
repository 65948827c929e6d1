import { TagsInput } from '@mantine/core';
import { readOptions } from '../../table/read/options';
import type { PartProps } from './part';

const { title, description } = readOptions.shape.missing.unwrap().meta()!;

/** It starts from the usual marks that the file has, so that one can be added or taken away. */
export function GapMarks({ glimpse, options, onChange }: PartProps) {
  const given = options.missing;
  const marks = given ?? glimpse.settings.missing ?? [];
  return (
    <div className="import-marks" title={description}>
      <TagsInput
        label={given ? title : `${title} (guess)`}
        placeholder={marks.length ? 'Add one' : 'None. Type one, such as -99'}
        value={marks}
        splitChars={[]}
        isDuplicate={(mark, others) => others.includes(mark)}
        onChange={(missing) => onChange({ missing })}
      />
      {given && (
        <button type="button" className="plain-button" onClick={() => onChange({ missing: undefined })}>
          Use the usual marks
        </button>
      )}
    </div>
  );
}
