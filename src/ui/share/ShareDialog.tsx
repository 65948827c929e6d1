import { Button, Checkbox, Modal, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { nameOf } from '../../analyses/registry';
import { counted, quoted, quotedList } from '../../core/words';
import { filesInUse, sizeOfFiles } from '../../recipe/files';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { usePlace } from '../state/place';
import { useProject } from '../state/project';
import { MARK, ownAddress } from './address';
import { partsOf, sizeInWords } from './contents';
import './share.css';
import { useLink } from './useLink';

/** Past this many characters, some mail and chat programs cut a link short. */
const SAFE_LENGTH = 2000;

const PASTE_IT = 'open their own copy of Assay and paste the link anywhere on its page.';
const REACH_NOTES = {
  file: [`This Assay is a file on your computer, so a click on the link leads nowhere. Tell others to ${PASTE_IT}`],
  computer: [`This Assay runs on your computer, so a click on the link works only here. Tell others to ${PASTE_IT}`],
  network: [],
};
const LONG_NOTE = 'Some mail and chat programs cut off a link this long. A course page or a document keeps it whole.';

function LinkField({ text, isPending }: { text: string; isPending: boolean }) {
  const { copy, copied, error } = useClipboard();
  const { address, reach } = ownAddress();
  const link = address + MARK + text;
  const notes = [
    ...(error ? ['The browser does not let this page use the clipboard. Select the link and copy it.'] : []),
    ...REACH_NOTES[reach],
    ...(link.length > SAFE_LENGTH ? [LONG_NOTE] : []),
  ];
  return (
    <>
      <div className="share-link" aria-busy={isPending}>
        <TextInput
          readOnly
          label={`Link, ${counted(link.length, 'character')} long`}
          value={isPending ? '' : link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <Button
          data-autofocus
          leftSection={copied ? <Check aria-hidden /> : <Copy aria-hidden />}
          onClick={() => isPending || copy(link)}
        >
          <span aria-live="polite">{copied ? 'Copied' : 'Copy link'}</span>
        </Button>
      </div>
      <Notes notes={notes} />
    </>
  );
}

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const { recipe } = project;
  const place = usePlace();
  const shown = recipe.analyses.find(({ id }) => place.view === 'analysis' && id === place.id);
  const [withData, setWithData] = useState(false);
  const [opensHere, setOpensHere] = useState(true);
  const { made, isPending } = useLink(project, withData, opensHere ? shown?.id : undefined);
  if (!made) return null;
  const allNames = [...filesInUse(project).values()].map(({ name }) => name);
  const needsNoData = made.ownFiles.size === 0;
  const names = quotedList(needsNoData ? allNames : [...made.ownFiles.keys()], Infinity);
  const isOneFile = allNames.length === 1;
  return (
    <Modal opened onClose={onClose} title="Share a link" size="560px">
      <div className="stack share">
        <p className="soft">
          The project travels inside the link, and opening it sends nothing to a server. Anyone who has the link can
          read all that it carries.
        </p>
        <dl className="share-contents">
          <dt>Recipe</dt>
          <dd>
            {partsOf(recipe)}, with your titles and remarks. It names the {isOneFile ? 'file' : 'files'} and columns,
            and holds any values that steps and options mention, such as levels, limits and corrected cells.
          </dd>
          <dt>Data</dt>
          <dd>
            {needsNoData
              ? `None is needed: ${names} ${isOneFile ? 'is a sample that comes' : 'are samples that come'} with Assay.`
              : withData
                ? `The whole of ${names}, with any rows and columns that your steps remove.`
                : `Not included. Whoever opens the link is asked for ${names}.`}
          </dd>
        </dl>
        {!needsNoData && (
          <Checkbox
            label={`Include the data (${sizeInWords(sizeOfFiles(made.ownFiles))})`}
            checked={withData}
            onChange={({ currentTarget }) => setWithData(currentTarget.checked)}
          />
        )}
        {shown && (
          <Checkbox
            label={`Open at ${quoted(nameOf(shown))}`}
            checked={opensHere}
            onChange={({ currentTarget }) => setOpensHere(currentTarget.checked)}
          />
        )}
        {made.text ? <LinkField text={made.text} isPending={isPending} /> : <Fault>{made.error}</Fault>}
      </div>
    </Modal>
  );
}
