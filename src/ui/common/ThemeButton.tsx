import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { Moon, Sun } from 'lucide-react';
import { IconButton } from './IconButton';

export function useThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme(undefined, { getInitialValueInEffect: false }) === 'dark';
  return {
    title: isDark ? 'Light theme' : 'Dark theme',
    icon: isDark ? Sun : Moon,
    run: () => setColorScheme(isDark ? 'light' : 'dark'),
  };
}

export function ThemeButton() {
  const { title, icon, run } = useThemeSwitch();
  return <IconButton label={title} icon={icon} onClick={run} />;
}
