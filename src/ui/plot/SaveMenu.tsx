import { Menu } from '@mantine/core';
import { Download } from 'lucide-react';
import { download } from '../common/download';
import { IconButton } from '../common/IconButton';
import { attempt } from '../state/status';

type Format = 'png' | 'svg';

/** Saves a picture. `imageAs` gives its bytes, or an address that holds them. */
export function SaveMenu({ title, imageAs }: { title: string; imageAs: (format: Format) => Promise<Blob | string> }) {
  const save = (format: Format) =>
    void attempt('Saving the plot', async () => download(`${title}.${format}`, await imageAs(format)));
  return (
    <Menu>
      <Menu.Target>
        <IconButton label={`Save ${title}`} icon={Download} />
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => save('png')}>Save as PNG</Menu.Item>
        <Menu.Item onClick={() => save('svg')}>Save as SVG</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
