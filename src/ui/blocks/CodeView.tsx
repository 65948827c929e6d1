import type { CodeBlock } from '../../present/presentation';
import { CopyButton } from './CopyButton';
import { Frame } from './Frame';

export function CodeView({ block: { title, text } }: { block: CodeBlock }) {
  return (
    <Frame title={title} tools={<CopyButton label={`Copy ${title}`} contents={() => ({ 'text/plain': text })} />}>
      <pre className="code" tabIndex={0}>
        {text}
      </pre>
    </Frame>
  );
}
