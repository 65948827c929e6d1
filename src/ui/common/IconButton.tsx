import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

type Props = Omit<ComponentProps<'button'>, 'color' | 'style'> & { label: string; icon: LucideIcon };

/** A disabled one keeps the focus, as the last Undo or Move up would otherwise lose it. */
export function IconButton({ label, icon: Icon, disabled, onClick, ...button }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        aria-label={label}
        className="icon-button"
        aria-disabled={disabled || undefined}
        data-disabled={disabled || undefined}
        onClick={disabled ? undefined : onClick}
        {...button}
      >
        <Icon aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
