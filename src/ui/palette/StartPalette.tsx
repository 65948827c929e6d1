import { FolderOpen } from 'lucide-react';
import { useThemeSwitch } from '../common/ThemeButton';
import { useIsPaletteOpen } from '../shell/dialogs';
import { Palette } from './Palette';
import { useOpenable } from './useOpenable';

interface Props {
  chooseFile: () => void;
}

function OpenPalette({ chooseFile }: Props) {
  const commands = [{ title: 'Open a file', icon: FolderOpen, run: chooseFile }, useThemeSwitch()];
  return <Palette sections={[{ title: 'Do', commands }, ...useOpenable()]} placeholder="Search projects and studies" />;
}

export default function StartPalette(props: Props) {
  return useIsPaletteOpen() && <OpenPalette {...props} />;
}
