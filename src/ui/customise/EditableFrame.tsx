import { Paintbrush } from 'lucide-react';
import { useContext, useRef, useState, type ComponentProps } from 'react';
import { Frame } from '../blocks/Frame';
import { IconButton } from '../common/IconButton';
import { EditableContext } from './Customised';
import { FigureForm } from './FigureForm';

/** A picture's frame, with the tool that opens its form above it. */
export function EditableFrame({ tools, children, ...frame }: ComponentProps<typeof Frame>) {
  const editable = useContext(EditableContext);
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function close() {
    button.current!.focus();
    setOpen(false);
  }
  const edit = editable && (
    <IconButton
      ref={button}
      label="Edit this figure"
      icon={Paintbrush}
      aria-pressed={isOpen}
      onClick={() => setOpen(!isOpen)}
    />
  );
  return (
    <Frame
      {...frame}
      tools={
        <>
          {edit}
          {tools}
        </>
      }
    >
      {isOpen && editable && <FigureForm key={JSON.stringify(editable.identity.key)} {...editable} onClose={close} />}
      {children}
    </Frame>
  );
}
