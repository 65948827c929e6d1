import { Button, Modal } from '@mantine/core';
import { automaticTitle } from '../../export/report/gather';
import { tablesOf } from '../../recipe/tables';
import { WordingFields } from '../common/WordingFields';
import { changeRecipe, fileOf, useProject } from '../state/project';
import { saveReport } from './exports';
import { TableStyleFields } from './TableStyleFields';

export function ReportDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const [{ recipe }, file] = [project, fileOf(project)];
  const contents = tablesOf(recipe).size > 1 ? 'every table, its steps' : 'the data’s description, the steps';
  function save() {
    onClose();
    void saveReport();
  }
  return (
    <Modal opened onClose={onClose} title="Report" closeButtonProps={{ 'aria-label': 'Close' }}>
      <div className="stack">
        <p className="soft">One HTML file with {contents} and every result. Print it for a PDF.</p>
        <WordingFields
          wording={recipe}
          automatic={automaticTitle(file.name)}
          onChange={(change, control) => changeRecipe(() => change, { control: `report ${control}` })}
        />
        <TableStyleFields />
        <Button onClick={save}>Save the report</Button>
      </div>
    </Modal>
  );
}
