import type { Block } from './presentation';

/** Changes each block that holds no others. `tabs` are the titles of the tabs that it is in, from the outermost. */
export function mapBlocks(
  blocks: readonly Block[],
  change: (block: Block, tabs: readonly string[]) => Block,
  tabs: readonly string[] = [],
): Block[] {
  return blocks.map((block) => {
    if (block.type === 'row') return { ...block, blocks: mapBlocks(block.blocks, change, tabs) };
    if (block.type !== 'tabs') return change(block, tabs);
    return {
      ...block,
      tabs: block.tabs.map((tab) => ({ ...tab, blocks: mapBlocks(tab.blocks, change, [...tabs, tab.title]) })),
    };
  });
}
