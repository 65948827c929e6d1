import { Button } from '@mantine/core';
import { Check, CircleDashed } from 'lucide-react';
import { filesOf } from '../../recipe/tables';
import { FileChooser } from '../import/FileChooser';
import { sizeInWords } from './contents';
import { take, type Offer } from './offer';

function stateOf({ brought, chosen }: Offer, path: string): string {
  const [given, file] = [brought.get(path), chosen.get(path)];
  if (given) return given.isCarried ? `In the link, ${sizeInWords(given.bytes.size)}` : 'Comes with Assay';
  return file ? `${file.name === path ? 'Chosen' : file.name}, ${sizeInWords(file.bytes.size)}` : 'Needed';
}

/** Each file of an offer, and whether it is at hand. One chosen on its own line may have any name. */
export function OfferedFiles({ offer }: { offer: Offer }) {
  return (
    <ul className="offered-files plain-list" aria-label="Files">
      {filesOf(offer.recipe).map((path) => {
        const chosen = offer.chosen.get(path);
        return (
          <li key={path}>
            {chosen || offer.brought.has(path) ? <Check aria-hidden /> : <CircleDashed aria-hidden />}
            <strong className="clipped">{path}</strong>
            <span className="soft clipped">{stateOf(offer, path)}</span>
            {!offer.brought.has(path) && (
              <FileChooser label={`File for ${path}`} onChoose={([file]) => take(new Map([[path, file]]))}>
                {(choose) => (
                  <Button variant="subtle" size="compact-sm" aria-label={`Choose ${path}`} onClick={choose}>
                    {chosen ? 'Change' : 'Choose'}
                  </Button>
                )}
              </FileChooser>
            )}
          </li>
        );
      })}
    </ul>
  );
}
