import { Button, Modal } from '@mantine/core';
import { counted, quoted } from '../../core/words';
import { matchedByName } from '../../recipe/files';
import { filesOf } from '../../recipe/tables';
import { FileChooser } from '../import/FileChooser';
import { useSnapshot } from '../state/project';
import { partsOf, sizeInWords } from './contents';
import { accept, giveUp, lackedBy, openFilesOf, supply, useOffer, type Offer } from './offer';
import { OfferedFiles } from './OfferedFiles';
import './share.css';

/** What follows "This link has 2 analyses". */
function dataInWords(offer: Offer): string {
  const paths = filesOf(offer.recipe);
  const isLacking = lackedBy(offer).length > 0;
  const warning = offer.isHeavy ? ' Preparing its data may take a while.' : '';
  if (paths.length > 1) {
    const request = isLacking ? ' Choose those that it lacks, or drop them here, together or one by one.' : '';
    return `, on ${counted(paths.length, 'file')}.${request}${warning}`;
  }
  const [name, file] = [quoted(paths[0]), offer.brought.get(paths[0])];
  if (file?.isCarried) return `, and carries its data: ${name}, ${sizeInWords(file.bytes.size)}.`;
  const request = isLacking ? ' The data is not in the link, so choose that file or drop it here.' : '';
  return ` for ${name}.${request}${warning}`;
}

/** Asks for the data files that a link or a recipe lacks, or for leave to run a link. */
export default function OfferDialog() {
  const { waiting: offer } = useOffer();
  const project = useSnapshot((snapshot) => offer && snapshot.project);
  if (!offer) return null;
  const { recipe, recipeName } = offer;
  const lacked = lackedBy(offer);
  const byName = matchedByName(filesOf(recipe), openFilesOf(project));
  const open = new Map([...byName].filter(([path]) => lacked.includes(path)));
  const subject = recipe.title?.trim() || recipeName;
  const close = () => giveUp(offer);
  return (
    <Modal
      opened
      onClose={close}
      title={recipeName ? 'Open a recipe' : 'Open a shared project'}
      size="500px"
      closeOnClickOutside={false}
    >
      <div className="stack share">
        <p>
          {subject ? quoted(subject) : 'This link'} has {partsOf(recipe)}
          {dataInWords(offer)}
        </p>
        {filesOf(recipe).length > 1 && <OfferedFiles offer={offer} />}
        <p className="soft">It opens as a new project on this device. Your own projects stay as they are.</p>
        <div className="cluster share-buttons">
          <Button variant="default" onClick={close}>
            Cancel
          </Button>
          {open.size > 0 && (
            <Button variant="default" onClick={() => void supply(open)}>
              {open.size === lacked.length ? 'Run on' : 'Use'} the open {open.size > 1 ? 'files' : 'file'}
            </Button>
          )}
          {lacked.length === 0 ? (
            <Button data-autofocus onClick={() => void accept(offer)}>
              Run
            </Button>
          ) : (
            <FileChooser>
              {(choose) => (
                <Button data-autofocus onClick={choose}>
                  Choose the {lacked.length > 1 ? 'files' : 'file'} and run
                </Button>
              )}
            </FileChooser>
          )}
        </div>
      </div>
    </Modal>
  );
}
