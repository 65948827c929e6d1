import { NativeSelect, Tabs } from '@mantine/core';
import { lazy, Suspense, useState } from 'react';
import type { Block, Tab, TabsBlock } from '../../present/presentation';
import { Boundary } from '../common/Boundary';
import { FigureView } from '../plot/FigureView';
import './blocks.css';
import { CodeView } from './CodeView';
import { DendrogramView } from './dendrogram/DendrogramView';
import { ActionButtons, FindingsView } from './FindingsView';
import { PostponedView } from './PostponedView';
import { StatsView } from './StatsView';
import { TableView } from './TableView';
import './tabs.css';
import { TreeView } from './tree/TreeView';

const Player = lazy(() => import('../watch/Player'));

/** More than these, as one for each of many classes, are chosen from a list. */
const MOST_TABS = 12;

/** While a tab waits for its part, what it showed before stays, dimmed. */
function TabView({ tab: { blocks, awaits } }: { tab: Tab }) {
  const [shown, setShown] = useState(awaits ? [] : blocks);
  if (!awaits && shown !== blocks) setShown(blocks);
  return (
    <>
      {awaits && <PostponedView part={awaits} />}
      <div className={awaits && 'outdated'} inert={awaits !== undefined}>
        <Blocks blocks={shown} />
      </div>
    </>
  );
}

function TabsView({ block: { label, tabs } }: { block: TabsBlock }) {
  const [chosen, choose] = useState<string | null>(null);
  // Titles may be the user's text, which cannot serve as an id.
  const open = Math.max(
    0,
    tabs.findIndex(({ title }) => title === chosen),
  );
  if (tabs.length === 0) return null;
  if (tabs.length > MOST_TABS) {
    return (
      <div className="stack">
        <NativeSelect
          className="tab-menu"
          label={label}
          data={tabs.map(({ title }, at) => ({ value: String(at), label: title }))}
          value={open}
          onChange={(event) => choose(tabs[Number(event.currentTarget.value)].title)}
        />
        <TabView key={open} tab={tabs[open]} />
      </div>
    );
  }
  return (
    <Tabs value={String(open)} onChange={(at) => choose(tabs[Number(at)].title)} className="tabs">
      <Tabs.List aria-label={label}>
        {tabs.map(({ title }, at) => (
          <Tabs.Tab key={at} value={String(at)}>
            {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map((tab, at) => (
        <Tabs.Panel key={at} value={String(at)}>
          {at === open && <TabView tab={tab} />}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

function BlockView({ block }: { block: Block }) {
  switch (block.type) {
    case 'figure':
      return <FigureView figure={block} />;
    case 'dendrogram':
      return <DendrogramView block={block} />;
    case 'table':
      return <TableView block={block} />;
    case 'stats':
      return <StatsView block={block} />;
    case 'findings':
      return <FindingsView block={block} />;
    case 'code':
      return <CodeView block={block} />;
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
      return <TabsView block={block} />;
    case 'row':
      return <Blocks blocks={block.blocks} isRow />;
  }
}

export function Blocks({ blocks, isRow = false }: { blocks: readonly Block[]; isRow?: boolean }) {
  return (
    <div className={isRow ? 'block-row' : 'blocks'}>
      {blocks.map((block, at) => (
        <Boundary key={`${at} ${block.type}`} resetBy={block}>
          <BlockView block={block} />
        </Boundary>
      ))}
    </div>
  );
}
