import { useMemo } from 'react';
import type { Block } from '../../present/presentation';
import { styled } from '../../present/table-style';
import { useSnapshot } from '../state/project';

/** The block in the open project's table style. */
export function useStyled(block: Block): Block {
  const style = useSnapshot(({ project }) => project?.recipe.tableStyle);
  return useMemo(() => styled(block, style), [block, style]);
}
