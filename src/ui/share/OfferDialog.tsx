import { Button, Modal } from '@mantine/core';
import { quoted } from '../../core/words';
import { FileChooser } from '../import/FileChooser';
import { fileOf, useSnapshot } from '../state/project';
import { partsOf, sizeOf } from './contents';
import { accept, giveUp, useOffer } from './follow';
import './share.css';

/** Asks for a link's data file, or for leave to run it. */
export default function OfferDialog() {
  const { waiting: offer } = useOffer();
  const open = useSnapshot(({ project }) => project && fileOf(project));
  if (!offer) return null;
  const { recipe, bytes, isCarried, isHeavy } = offer;
  const name = quoted(recipe.data.file);
  const close = () => giveUp(offer);
  return (
    <Modal opened onClose={close} title="Open a shared project" size="500px" closeOnClickOutside={false}>
      <div className="stack share">
        <p>
          {recipe.title?.trim() ? quoted(recipe.title.trim()) : 'This link'} has {partsOf(recipe)}
          {isCarried ? `, and carries its data: ${name}, ${sizeOf(bytes!)}.` : ` for ${name}.`}{' '}
          {!bytes && 'The data is not in the link, so choose that file or drop it here. '}
          {isHeavy && !isCarried && 'Preparing its data may take a while.'}
        </p>
        <p className="soft">It opens as a new project on this device. Your own projects stay as they are.</p>
        <div className="cluster share-buttons">
          <Button variant="default" onClick={close}>
            Cancel
          </Button>
          {!bytes && open?.name === recipe.data.file && (
            <Button variant="default" onClick={() => void accept(offer, open)}>
              Run on the open file
            </Button>
          )}
          {bytes ? (
            <Button data-autofocus onClick={() => void accept(offer)}>
              Run
            </Button>
          ) : (
            <FileChooser>
              {(choose) => (
                <Button data-autofocus onClick={choose}>
                  Choose the file and run
                </Button>
              )}
            </FileChooser>
          )}
        </div>
      </div>
    </Modal>
  );
}
