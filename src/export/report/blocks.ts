import type { DendrogramBlock } from '../../present/dendrogram';
import type { Figure } from '../../present/figure';
import { statText } from '../../present/format';
import type { Block, Customisable, StatsBlock, TabsBlock, TreeBlock } from '../../present/presentation';
import { headingRuns } from '../../present/table-style';
import { attribute, dataScript, markup, type MarkupContent } from './markup';
import { pivotOf } from './pivot';
import { captionOf, reasonsOf, shownCode, shownStills, shownTabs, type Remark } from './reading';
import { runsMarkup, tableMarkup } from './table';

/** The blocks that the report's script draws. */
export type DrawnBlock = Customisable & (Figure | TreeBlock | DendrogramBlock);

const heading = (level: number, text?: string) =>
  text && markup`<h${Math.min(6, level)}>${text}</h${Math.min(6, level)}>`;

export const notesOf = (notes: readonly string[] = []) =>
  notes.length > 0 && markup`<ul class="notes">${[...new Set(notes)].map((note) => markup`<li>${note}</li>`)}</ul>`;

function frame(level: number, title: string | undefined, content: MarkupContent, captions: Remark[]) {
  const caption = captionOf(captions);
  return markup`<div class="block">${heading(level, title)}${content}
    ${caption && markup`<p class="block-caption">${caption}</p>`}</div>`;
}

const picture = (block: DrawnBlock, level: number, caption?: string) =>
  frame(
    level,
    block.title,
    markup`<div class="picture" role="img" aria-label="${block.title || 'Picture'}">${dataScript(block)}
      <noscript>This picture is drawn only where scripts may run.</noscript></div>`,
    [caption],
  );

function stats(block: StatsBlock, level: number) {
  const items = block.stats.map(
    (stat) => markup`<div><dt${attribute('title', stat.explain)}>${runsMarkup(headingRuns(stat, block.style))}</dt>
      <dd>${statText(stat, block.style)}</dd></div>`,
  );
  return frame(level, block.title, markup`<dl class="stats">${items}</dl>`, reasonsOf(block));
}

/** Every tab that shows something, one after another. A block named like its tab does not say so again. */
function tabs(block: TabsBlock, level: number) {
  const sections = shownTabs(block).map(({ title, blocks }) => {
    const content = blocks.map((inner, at) =>
      blockOf(at === 0 && 'title' in inner && inner.title === title ? { ...inner, title: '' } : inner, level + 1),
    );
    return markup`<section class="tab">${heading(level, title)}${content}</section>`;
  });
  return markup`<div class="all-tabs">${sections}</div>`;
}

function blockOf(block: Block, level: number): MarkupContent {
  switch (block.type) {
    case 'figure':
    case 'dendrogram':
      return picture(block, level, block.caption);
    case 'tree':
      return picture({ ...block, members: undefined }, level);
    case 'table': {
      const { content, remarks } = tableMarkup(block);
      return frame(level, block.title, content, [block.caption, ...remarks]);
    }
    case 'pivot': {
      const { content, remarks } = pivotOf(block);
      return frame(level, block.title, content, [block.caption, ...remarks]);
    }
    case 'stats':
      return stats(block, level);
    case 'findings': {
      const items = block.findings.map(
        ({ tag, level: weight, text }) =>
          markup`<li><span class="tag" data-level="${weight}">${tag}</span><p>${text}</p></li>`,
      );
      return frame(level, block.title, markup`<ul class="findings plain-list">${items}</ul>`, []);
    }
    case 'code': {
      const { text, remarks } = shownCode(block);
      return frame(level, block.title, markup`<pre class="code">${text}</pre>`, remarks);
    }
    case 'text':
      return markup`<div class="block-text"><p>${block.text}</p>${notesOf(block.notes)}</div>`;
    case 'watch':
      return blocksMarkup(shownStills(block), level);
    case 'actions':
      return undefined;
    case 'tabs':
      return tabs(block, level);
    case 'row': {
      // A table needs the sheet's whole width.
      const content = blocksMarkup(block.blocks, level);
      return block.blocks.every(({ type }) => type === 'figure')
        ? markup`<div class="block-row">${content}</div>`
        : content;
    }
  }
}

/** `level` is that of their headings. */
export const blocksMarkup = (blocks: readonly Block[], level: number): MarkupContent =>
  blocks.map((block) => blockOf(block, level));
