import { useEffect, useState } from 'react';
import { followPasted } from '../share/address';
import { attempt } from '../state/status';
import { MadeFile } from './made-file';

// The ways in which files arrive. What opens them loads later, to keep the start screen light.

export async function receive(files: Iterable<File>): Promise<void> {
  const given = [...files];
  if (given.length === 0) return;
  const opening = await attempt('Loading', () => import('./files'));
  await opening?.openFiles(given);
}

const isTyping = (target: EventTarget | null) =>
  target instanceof HTMLElement && target.closest('input, textarea, [role=dialog]') !== null;

/** Takes files dropped anywhere and tables or links pasted anywhere. Tells whether a file is being held over the page. */
export function useDropAndPaste(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const on = <Name extends keyof DocumentEventMap>(name: Name, listener: (event: DocumentEventMap[Name]) => void) =>
      document.addEventListener(name, listener, { signal: controller.signal });
    on('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(true);
    });
    on('dragleave', (event) => event.relatedTarget === null && setOver(false));
    on('drop', (event) => {
      setOver(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void receive(event.dataTransfer.files);
    });
    on('paste', ({ target, clipboardData }) => {
      if (isTyping(target) || !clipboardData) return;
      // A spreadsheet also offers a picture of its cells, so the text goes first.
      const text = clipboardData.getData('text/plain');
      if (followPasted(text)) return;
      void receive(text.trim().includes('\n') ? [new MadeFile([text], 'Pasted table.tsv')] : clipboardData.files);
    });
    return () => controller.abort();
  }, []);
  return isOver;
}
