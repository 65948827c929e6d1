import { ActionIcon, Menu } from '@mantine/core';
import { Plus } from 'lucide-react';
import { quoted } from '../../core/words';
import { dataOf } from '../../recipe/tables';
import { useQuery } from '../engine/useQuery';
import { FileChooser } from '../import/FileChooser';
import { addSheet, addTables } from '../import/new-tables';
import { sourceOf, useProject } from '../state/project';
import { tableTitle, useTable } from '../state/table';
import { branchTable } from '../state/table-edits';

/** The sheets of the current table's file that no table reads yet. */
function Sheets({ onDone }: { onDone: () => void }) {
  const [project, table] = [useProject(), useTable()];
  const { data } = sourceOf(project, table);
  const { answer } = useQuery('reading', { data });
  const file = [...project.files].find(([, { key }]) => key === data.file)![0];
  const used = [...dataOf(project.recipe).values()].filter((each) => each.file === file).map(({ sheet }) => sheet);
  return answer?.sheets
    .filter((sheet) => sheet !== answer.settings.sheet && !used.includes(sheet))
    .map((sheet) => (
      <Menu.Item key={sheet} onClick={() => void addSheet(file, sheet).then(onDone)}>
        The sheet {quoted(sheet)}
      </Menu.Item>
    ));
}

export function AddTable({ onDone }: { onDone: () => void }) {
  const [project, table] = [useProject(), useTable()];
  return (
    <FileChooser label="Files to add as tables" onChoose={(files) => addTables(files).then(onDone)}>
      {(choose) => (
        <Menu position="bottom-start">
          <Menu.Target>
            <ActionIcon variant="subtle" aria-label="Add a table" title="Add a table">
              <Plus aria-hidden />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown mah="70vh" style={{ overflowY: 'auto' }}>
            <Menu.Item onClick={choose}>From a file…</Menu.Item>
            <Menu.Item onClick={() => (branchTable(table), onDone())}>
              A branch of {quoted(tableTitle(project, table))}
            </Menu.Item>
            <Sheets onDone={onDone} />
          </Menu.Dropdown>
        </Menu>
      )}
    </FileChooser>
  );
}
