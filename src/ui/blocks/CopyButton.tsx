import { useTimeout } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { IconButton } from '../common/IconButton';
import { say } from '../state/status';

interface Props {
  label: string;
  /** Gives the text for each media type. */
  contents: () => Record<string, string>;
  onCopied?: () => void;
}

export function CopyButton({ label, contents, onCopied }: Props) {
  const [isCopied, setCopied] = useState(false);
  const { start } = useTimeout(() => setCopied(false), 1500);
  async function copy() {
    const blobs = Object.entries(contents()).map(([type, text]) => [type, new Blob([text], { type })] as const);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    setCopied(true);
    start();
    onCopied?.();
  }
  const refused = () =>
    say({
      text: 'The browser does not let this page use the clipboard. Select the text and copy it, or save it as a file.',
    });
  return (
    <IconButton
      label={isCopied ? 'Copied' : label}
      icon={isCopied ? Check : Copy}
      onClick={() => void copy().catch(refused)}
    />
  );
}
