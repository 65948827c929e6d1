import { Modal } from '@mantine/core';
import { TableStyleFields } from './TableStyleFields';

export function TableStyleDialog({ onClose }: { onClose: () => void }) {
  return (
    <Modal opened onClose={onClose} title="Table style" closeButtonProps={{ 'aria-label': 'Close' }}>
      <div className="stack">
        <p className="soft">For every table of this project: in the page, when copied, and in reports.</p>
        <TableStyleFields />
      </div>
    </Modal>
  );
}
