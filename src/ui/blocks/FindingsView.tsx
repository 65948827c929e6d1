import { Button } from '@mantine/core';
import type { Action, Finding, FindingsBlock } from '../../present/presentation';
import { Frame } from './Frame';
import { useSubject } from './subject';

export function ActionButtons({ actions }: { actions: readonly Action[] }) {
  const { act } = useSubject();
  return (
    <div className="cluster actions">
      {actions.map((action, at) => (
        <Button
          key={at}
          variant={at === 0 ? 'light' : 'default'}
          size="compact-sm"
          title={action.label}
          onClick={() => act(action)}
        >
          <span className="clipped">{action.label}</span>
        </Button>
      ))}
    </div>
  );
}

export function FindingList({ findings }: { findings: readonly Finding[] }) {
  return (
    <ul className="findings plain-list">
      {findings.map(({ tag, level, text, actions }) => (
        <li key={text}>
          <span className="tag" data-level={level}>
            {tag}
          </span>
          <p>{text}</p>
          <ActionButtons actions={actions} />
        </li>
      ))}
    </ul>
  );
}

export const FindingsView = ({ block }: { block: FindingsBlock }) => (
  <Frame title={block.title}>
    <FindingList findings={block.findings} />
  </Frame>
);
