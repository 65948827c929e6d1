import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { PencilLine } from 'lucide-react';
import { analysisFor, type AnalysisOptions } from '../../analyses/registry';
import { IconButton } from '../common/IconButton';
import { WordingFields } from '../common/WordingFields';
import { setAnalysis } from '../state/edits';

export function WordingButton({ options }: { options: AnalysisOptions }) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <IconButton label="Edit the title and remarks" icon={PencilLine} onClick={open} />
      <Modal opened={isOpen} onClose={close} title="Title and remarks" closeButtonProps={{ 'aria-label': 'Close' }}>
        <div className="stack">
          <WordingFields
            wording={options}
            automatic={analysisFor(options).describe(options)}
            onChange={(change, control) => setAnalysis({ ...options, ...change }, control)}
          />
          <Button onClick={close}>Done</Button>
        </div>
      </Modal>
    </>
  );
}
