import { Calendar, Hash, Tag } from 'lucide-react';
import type { ColumnType } from '../../table/column';

export const TYPE_ICONS = { number: Hash, category: Tag, date: Calendar };

export function TypeIcon({ type }: { type: ColumnType }) {
  const Icon = TYPE_ICONS[type];
  return <Icon className="type-icon" aria-hidden />;
}
