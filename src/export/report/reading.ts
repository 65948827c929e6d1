import { counted } from '../../core/words';
import { isUndefined } from '../../present/format';
import type { Block, CodeBlock, StatsBlock, TabsBlock } from '../../present/presentation';
import { stillsOf } from '../../present/watch/still';

// What a reader, who can press nothing, gets of a block.

export type Remark = string | false | undefined;

const MOST_LINES = 300;

/** A caption's sentences that speak to someone in the workbench. */
const HINTS = /(?<=^|\. )(Click|Drag|Point at|A cell selects) [^.]*\. ?/g;

export const captionOf = (remarks: readonly Remark[]) => remarks.filter(Boolean).join(' ').replace(HINTS, '').trim();

/** Buttons, and advice to press them, are of no use to a reader. */
const isPrompt = (block: Block) =>
  block.type === 'actions' ||
  (block.type === 'findings' && block.findings.every(({ level, actions }) => level === 'advice' && actions.length > 0));

/** The tabs that show something of their own. */
export const shownTabs = ({ tabs }: TabsBlock) =>
  tabs.filter(({ blocks, isRepeat }) => !isRepeat && !blocks.every(isPrompt));

export function shownCode({ text, caption }: CodeBlock) {
  const lines = text.split('\n');
  const cut = lines.length > MOST_LINES && `The first ${MOST_LINES} of ${counted(lines.length, 'line')} are shown.`;
  return { text: lines.slice(0, MOST_LINES).join('\n'), remarks: [caption, cut] };
}

export const shownStills = (block: Extract<Block, { type: 'watch' }>): Block[] =>
  stillsOf(block).map((still) => ({ ...still, ownColours: block.ownColours }));

export const reasonsOf = ({ stats }: StatsBlock): Remark[] =>
  stats.map(({ title, value }) => isUndefined(value) && `${title}: ${value.reason}`);
