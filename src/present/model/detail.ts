import type { TableColumn } from '../presentation';

export const detail = (column: TableColumn): TableColumn => ({ ...column, isDetail: true });
