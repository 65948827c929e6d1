/** Every block of a presentation, those inside rows and tabs too. */
export const blocksIn = ({ blocks = [], tabs = [] }) => [
  ...blocks.flatMap((block) => [block, ...blocksIn(block)]),
  ...tabs.flatMap(blocksIn),
];

export const titled = (presentation, title) => blocksIn(presentation).find((block) => block.title === title);
