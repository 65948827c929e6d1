import { Menu } from '@mantine/core';
import { Download } from 'lucide-react';
import { useRef, useState } from 'react';
import { IconButton } from '../common/IconButton';
import type { Picture } from './picture';
import { copyImage, saveImage } from './save';
import { SizeDialog } from './SizeDialog';

/** `picture` gives it as it stands when it is asked for. */
export function SaveMenu({ title, picture: drawing }: { title: string; picture: () => Omit<Picture, 'title'> }) {
  const [sized, setSized] = useState<Picture>();
  const button = useRef<HTMLButtonElement>(null);
  const picture = () => ({ title, ...drawing() });
  function close() {
    button.current!.focus();
    setSized(undefined);
  }
  return (
    <>
      <Menu>
        <Menu.Target>
          <IconButton ref={button} label={`Save ${title}`} icon={Download} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => void copyImage(picture())}>Copy as an image</Menu.Item>
          <Menu.Item onClick={() => void saveImage(picture(), 'PNG')}>Save as PNG</Menu.Item>
          <Menu.Item onClick={() => void saveImage(picture(), 'SVG')}>Save as SVG</Menu.Item>
          <Menu.Item onClick={() => setSized(picture())}>Choose a size…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {sized && <SizeDialog picture={sized} onClose={close} />}
    </>
  );
}
