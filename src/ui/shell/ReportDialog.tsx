import { Button, Group, Modal } from '@mantine/core';
import { automaticTitle } from '../../export/report/gather';
import { tablesOf } from '../../recipe/tables';
import { WordingFields } from '../common/WordingFields';
import { changeRecipe, fileOf, useProject } from '../state/project';
import { saveReport, saveWordReport } from './exports';
import { TableStyleFields } from './TableStyleFields';

export function ReportDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const [{ recipe }, file] = [project, fileOf(project)];
  const contents = tablesOf(recipe).size > 1 ? 'every table, its steps' : 'the data’s description, the steps';
  const closeAnd = (save: () => Promise<void>) => () => {
    onClose();
    void save();
  };
  return (
    <Modal opened onClose={onClose} title="Report" closeButtonProps={{ 'aria-label': 'Close' }}>
      <div className="stack">
        <p className="soft">
          One HTML file with {contents} and every result. Print it for a PDF, or save it for Word to edit it.
        </p>
        <WordingFields
          wording={recipe}
          automatic={automaticTitle(file.name)}
          onChange={(change, control) => changeRecipe(() => change, { control: `report ${control}` })}
        />
        <TableStyleFields />
        <Group grow gap="xs">
          <Button onClick={closeAnd(saveReport)}>Save the report</Button>
          <Button variant="default" onClick={closeAnd(saveWordReport)}>
            Save for Word
          </Button>
        </Group>
      </div>
    </Modal>
  );
}
