import { Button, Modal } from '@mantine/core';
import { automaticTitle } from '../../export/report/gather';
import { WordingFields } from '../common/WordingFields';
import { changeRecipe, fileOf, useProject } from '../state/project';
import { saveReport } from './exports';

export function ReportDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const [{ recipe }, file] = [project, fileOf(project)];
  function save() {
    onClose();
    void saveReport();
  }
  return (
    <Modal opened onClose={onClose} title="Report" closeButtonProps={{ 'aria-label': 'Close' }}>
      <div className="stack">
        <p className="soft">
          One HTML file with the data’s description, the steps and every result. Print it for a PDF.
        </p>
        <WordingFields
          wording={recipe}
          automatic={automaticTitle(file.name)}
          onChange={(change, control) => changeRecipe(() => change, { control: `report ${control}` })}
        />
        <Button onClick={save}>Save the report</Button>
      </div>
    </Modal>
  );
}
