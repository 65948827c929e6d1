import { NativeSelect } from '@mantine/core';
import type { AnalysisOptions } from '../../analyses/registry';
import { attaches } from '../../recipe/attachments';
import { tableNameOf, tablesOf } from '../../recipe/tables';
import { useProject } from '../state/project';
import { tableTitle } from '../state/table';
import { moveAnalysis } from '../state/table-edits';

/** The table that an analysis is of, where there is a choice. */
export function TablePicker({ options }: { options: AnalysisOptions }) {
  const project = useProject();
  const tables = tablesOf(project.recipe);
  const names = new Set([...tables.keys(), tableNameOf(options)]);
  if (names.size === 1) return null;
  const isAttached = [...tables.values()].some(({ steps }) => steps.some((step) => attaches(step, options.id)));
  return (
    <NativeSelect
      label="Table"
      description={isAttached && 'It stays here while its result is added to this table.'}
      mb="sm"
      disabled={isAttached}
      data={[...names].map((name) => ({ value: name, label: tableTitle(project, name) }))}
      value={tableNameOf(options)}
      onChange={(event) => void moveAnalysis(options, event.currentTarget.value)}
    />
  );
}
