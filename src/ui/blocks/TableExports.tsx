import { Download } from 'lucide-react';
import type { Cell } from '../../table/column';
import { guardNotes } from '../../table/formula-guard';
import { csvBlob, delimited, guardsAmong } from '../../table/write/csv';
import { download } from '../common/download';
import { IconButton } from '../common/IconButton';
import { TABLE_STYLE } from '../shell/commands';
import { say } from '../state/status';
import { CopyButton } from './CopyButton';

interface Props {
  title: string;
  /** Its headings and its values in full. */
  values: () => Cell[][];
  clipboard: () => Record<string, string>;
}

/** The buttons that copy a table and save it as CSV. */
export function TableExports({ title, values, clipboard }: Props) {
  function sayIfGuarded() {
    for (const text of guardNotes(guardsAmong(values()))) say({ text, isNotice: true });
  }
  function save() {
    download(`${title}.csv`, csvBlob([delimited(values())]));
    sayIfGuarded();
  }
  return (
    <>
      <IconButton label="Decimals and APA style" icon={TABLE_STYLE.icon} onClick={TABLE_STYLE.run} />
      <CopyButton label={`Copy ${title}`} contents={clipboard} onCopied={sayIfGuarded} />
      <IconButton label={`Save ${title} as CSV`} icon={Download} onClick={save} />
    </>
  );
}
