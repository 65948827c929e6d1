import { Tooltip } from '@mantine/core';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { TableColumn } from '../../present/presentation';
import { headingRuns } from '../../present/table-style';
import type { TableStyle } from '../../recipe/table-style';
import { Runs } from './Runs';
import type { Sorting } from './sorting';

interface Props {
  column: TableColumn;
  style?: TableStyle;
  order?: Sorting['order'];
  onClick(): void;
}

export function SortButton({ column, style, order, onClick }: Props) {
  const Icon = order ? { ascending: ArrowUp, descending: ArrowDown }[order] : ChevronsUpDown;
  return (
    <Tooltip label={column.explain} disabled={!column.explain}>
      <button type="button" className="sorts plain-button" onClick={onClick}>
        <span>
          <Runs runs={headingRuns(column, style)} />
        </span>
        <Icon aria-hidden />
      </button>
    </Tooltip>
  );
}
