import { ByteWriter, ParquetWriter, schemaFromColumnData, type ColumnSource } from 'hyparquet-writer';
import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { cellAt, isGap, type Column } from '../column';
import { rowCountOf, type Table } from '../table';

const CELLS_A_GROUP = 1_000_000;
const TYPES = { number: 'DOUBLE', category: 'STRING', date: 'TIMESTAMP' } as const;

const valueAt = (column: Column, row: number) =>
  column.type === 'date' && !isGap(column, row) ? new Date(column.values[row]) : cellAt(column, row);

export function* write(table: Table): Running<Blob> {
  const group = (start: number, end: number) =>
    table.columns.map((column): ColumnSource => ({
      name: column.name,
      type: TYPES[column.type],
      nullable: true,
      data: Array.from({ length: end - start }, (_, i) => valueAt(column, start + i)),
    }));
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData: group(0, 0) }) });
  for (const [start, end] of blocksOf(rowCountOf(table), Math.ceil(CELLS_A_GROUP / table.columns.length))) {
    void file.write({ columnData: group(start, end), rowGroupSize: end - start });
    yield end / rowCountOf(table);
  }
  void file.finish();
  return new Blob([writer.getBuffer()], { type: 'application/vnd.apache.parquet' });
}
