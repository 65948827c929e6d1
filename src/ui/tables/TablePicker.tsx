import { NativeSelect, Text } from '@mantine/core';
import type { AnalysisOptions } from '../../analyses/registry';
import { quoted } from '../../core/words';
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
  if (isAttached) {
    const title = quoted(tableTitle(project, tableNameOf(options)));
    return (
      <Text className="soft" inherit mb="sm">
        Of the table {title}, which has its result.
      </Text>
    );
  }
  return (
    <NativeSelect
      label="Table"
      mb="sm"
      data={[...names].map((name) => ({ value: name, label: tableTitle(project, name) }))}
      value={tableNameOf(options)}
      onChange={(event) => void moveAnalysis(options, event.currentTarget.value)}
    />
  );
}
