import { Tooltip } from '@mantine/core';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { TableColumn } from '../../present/presentation';
import type { Sorting } from './sorting';

interface Props {
  column: TableColumn;
  order?: Sorting['order'];
  onClick(): void;
}

export function SortButton({ column, order, onClick }: Props) {
  const Icon = order ? { ascending: ArrowUp, descending: ArrowDown }[order] : ChevronsUpDown;
  return (
    <Tooltip label={column.explain} disabled={!column.explain}>
      <button type="button" className="sorts plain-button" onClick={onClick}>
        {column.title}
        <Icon aria-hidden />
      </button>
    </Tooltip>
  );
}
