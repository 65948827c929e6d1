import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

type Props = Omit<ComponentProps<'button'>, 'color' | 'style'> & { label: string; icon: LucideIcon };

export function IconButton({ label, icon: Icon, ...button }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} className="icon-button" {...button}>
        <Icon aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
