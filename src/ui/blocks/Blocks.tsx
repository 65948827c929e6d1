import { lazy, Suspense } from 'react';
import type { Block } from '../../present/presentation';
import { Boundary } from '../common/Boundary';
import { Notes } from '../common/Notes';
import { Customised } from '../customise/Customised';
import { FigureView } from '../plot/FigureView';
import { PickedRow } from '../predict/PickedRow';
import './blocks.css';
import { CodeView } from './CodeView';
import { DendrogramView } from './dendrogram/DendrogramView';
import { ActionButtons, FindingsView } from './FindingsView';
import { PivotView } from './PivotView';
import { StatsView } from './StatsView';
import { TableView } from './TableView';
import { TabsView } from './TabsView';
import { TreeView } from './tree/TreeView';
import { useStyled } from './useStyled';

const Player = lazy(() => import('../watch/Player'));

function BlockView({ block: given }: { block: Block }) {
  const block = useStyled(given);
  switch (block.type) {
    case 'figure':
      return <FigureView figure={block} />;
    case 'dendrogram':
      return <DendrogramView block={block} />;
    case 'table':
      return <TableView block={block} />;
    case 'pivot':
      return <PivotView block={block} />;
    case 'stats':
      return <StatsView block={block} />;
    case 'findings':
      return <FindingsView block={block} />;
    case 'code':
      return <CodeView block={block} />;
    case 'text':
      return (
        <div className="block-text">
          <p>{block.text}</p>
          <Notes notes={block.notes ?? []} />
        </div>
      );
    case 'tree':
      return <TreeView block={block} />;
    case 'watch':
      return (
        <Suspense fallback={<div aria-busy />}>
          <Player block={block} />
        </Suspense>
      );
    case 'actions':
      return <ActionButtons actions={block.actions} />;
    case 'tabs':
      return <TabsView block={block} draw={(blocks) => <Blocks blocks={blocks} />} />;
    case 'row':
      return <Blocks blocks={block.blocks} isRow />;
  }
}

const withEdits = (block: Block) => <Customised block={block} draw={(shown) => <BlockView block={shown} />} />;

export function Blocks({ blocks, isRow = false }: { blocks: readonly Block[]; isRow?: boolean }) {
  // Counted within its type, so that a block keeps its state when advice above it comes or goes.
  const keyAt = (at: number) =>
    blocks[at].type + blocks.slice(0, at).filter(({ type }) => type === blocks[at].type).length;
  return (
    <div className={isRow ? 'block-row' : 'blocks'}>
      {blocks.map((block, at) => (
        <Boundary key={keyAt(at)} resetBy={block}>
          {block.type === 'figure' && block.ofRow ? <PickedRow block={block} draw={withEdits} /> : withEdits(block)}
        </Boundary>
      ))}
    </div>
  );
}
