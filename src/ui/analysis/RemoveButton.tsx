import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Trash2 } from 'lucide-react';
import { nameOf, type AnalysisOptions } from '../../analyses/registry';
import { quoted, quotedList } from '../../core/words';
import { dependentsOf, describeSteps } from '../../recipe/attachments';
import { stepFor } from '../../steps/registry';
import { IconButton } from '../common/IconButton';
import { removeAnalysis } from '../state/edits';
import { currentProject, useProject } from '../state/project';

function Consequences({ id }: { id: string }) {
  const { adding, steps, analyses } = dependentsOf(id, useProject().recipe);
  const broken = [...steps.map((step) => stepFor(step).describe(step)), ...analyses.map(nameOf)];
  return (
    <>
      <p>
        Its result is in the table.
        {adding.length > 0 && ` Removing it also removes ${describeSteps(adding)} from the steps.`}
      </p>
      {broken.length > 0 && <p>{quotedList(broken)} cannot run without that result.</p>}
    </>
  );
}

/** Asks first, where the analysis supplies columns. */
export function RemoveButton({ options }: { options: AnalysisOptions }) {
  const { id } = options;
  const [isOpen, { open, close }] = useDisclosure();
  function remove() {
    const { adding, analyses } = dependentsOf(id, currentProject().recipe);
    if (adding.length + analyses.length > 0) open();
    else removeAnalysis(id);
  }
  return (
    <>
      <IconButton label="Remove this analysis" icon={Trash2} onClick={remove} />
      <Modal
        opened={isOpen}
        onClose={close}
        title={`Remove ${quoted(nameOf(options))}?`}
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <div className="stack">
          <Consequences id={id} />
          <div className="cluster" style={{ justifyContent: 'end' }}>
            <Button data-autofocus variant="default" onClick={close}>
              Keep
            </Button>
            <Button color="red.9" onClick={() => removeAnalysis(id)}>
              Remove
            </Button>
          </div>
        </div>
      </Modal>
    </>
  );
}
