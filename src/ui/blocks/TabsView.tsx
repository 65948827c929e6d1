import { Tabs } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import type { Block, Tab, TabsBlock } from '../../present/presentation';
import { WrappingSelect } from '../common/WrappingSelect';
import { PostponedView } from './PostponedView';
import './tabs.css';

/** Handed down rather than imported, because tabs and blocks hold each other. */
type Draw = (blocks: Block[]) => ReactNode;

/** More than these, as one for each of many classes, are chosen from a list. */
const MOST_TABS = 12;

/** While a tab waits for its part, what it showed before stays, dimmed. */
function TabView({ tab: { blocks, awaits }, draw }: { tab: Tab; draw: Draw }) {
  const [shown, setShown] = useState(awaits ? [] : blocks);
  if (!awaits && shown !== blocks) setShown(blocks);
  return (
    <>
      {awaits && <PostponedView part={awaits} />}
      <div className={awaits && 'outdated'} inert={awaits !== undefined}>
        {draw(shown)}
      </div>
    </>
  );
}

/** The least height that keeps the sheet scrolled where it is, so that a short tab leaves the tabs under the pointer. */
function heightToStay(tabs: HTMLElement): number {
  const sheet = tabs.closest('.sheet-scroll');
  return sheet?.scrollTop ? tabs.offsetHeight - (sheet.scrollHeight - sheet.scrollTop - sheet.clientHeight) : 0;
}

export function TabsView({ block: { label, tabs }, draw }: { block: TabsBlock; draw: Draw }) {
  const root = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<{ title: string; minHeight: number }>();
  const choose = (at: string | null) =>
    setChosen({ title: tabs[Number(at)].title, minHeight: Math.max(0, heightToStay(root.current!)) });
  const held = { ref: root, style: { minHeight: chosen?.minHeight } };
  // Titles may be the user's text, which cannot serve as an id.
  const open = Math.max(
    0,
    tabs.findIndex(({ title }) => title === chosen?.title),
  );
  if (tabs.length === 0) return null;
  if (tabs.length > MOST_TABS) {
    return (
      <div {...held}>
        <WrappingSelect
          className="tab-menu"
          label={label}
          data={tabs.map(({ title }, at) => ({ value: String(at), label: title }))}
          value={String(open)}
          onChange={(event) => choose(event.currentTarget.value)}
        />
        <TabView key={open} tab={tabs[open]} draw={draw} />
      </div>
    );
  }
  return (
    <Tabs value={String(open)} onChange={choose} {...held} className="tabs">
      <Tabs.List aria-label={label}>
        {tabs.map(({ title }, at) => (
          <Tabs.Tab key={at} value={String(at)}>
            {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map((tab, at) => (
        // The focus falls to the panel when a button in it goes, such as Cancel.
        <Tabs.Panel key={at} value={String(at)} tabIndex={-1}>
          {at === open && <TabView tab={tab} draw={draw} />}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
