import type { CodeBlock } from '../../present/presentation';
import { CopyButton } from './CopyButton';
import { Frame } from './Frame';

/** Laying out a longer text would hold the page up. */
const MOST_SHOWN = 100_000;

export function CodeView({ block: { title, text, caption } }: { block: CodeBlock }) {
  const isCut = text.length > MOST_SHOWN;
  return (
    <Frame
      title={title}
      caption={[caption, isCut && 'Only the start is shown. Copying takes all of it.'].filter(Boolean).join(' ')}
      tools={<CopyButton label={`Copy ${title}`} contents={() => ({ 'text/plain': text })} />}
    >
      <pre className="code" tabIndex={0}>
        {isCut ? `${text.slice(0, MOST_SHOWN)}…` : text}
      </pre>
    </Frame>
  );
}
