import { Button, Modal, NativeSelect, NumberInput } from '@mantine/core';
import { clamp } from '@mantine/hooks';
import { useEffect, useMemo, useState } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../core/problem';
import { Fault } from '../common/Fault';
import { useTyping } from '../forms/useTyping';
import './image.css';
import { PIXELS_A_MILLIMETRE, type ImageSize, type Picture } from './picture';
import { copyImage, saveImage } from './save';
import { svgOf } from './svg';

// All lengths here are millimetres.

const PRESETS = [
  { label: 'A journal’s column', width: 85, height: 75 },
  { label: 'A page’s width', width: 170, height: 110 },
  { label: 'A slide', width: 240, height: 135 },
];
const [SHORTEST, LONGEST] = [50, 1000];
const OTHER = 'Another size';

/** The figures of one paper mostly want one size, so it is kept for the next. */
const useSize = create<Required<ImageSize>>(() => ({ width: PRESETS[1].width, height: PRESETS[1].height }));

function Length({ label, side }: { label: string; side: keyof ImageSize }) {
  const { text, type, handlers } = useTyping<number | string>(useSize()[side], (typed) => {
    if (Number(typed) >= SHORTEST) useSize.setState({ [side]: clamp(Number(typed), SHORTEST, LONGEST) });
  });
  const isOff = !(Number(text) >= SHORTEST && Number(text) <= LONGEST);
  return (
    <NumberInput
      {...handlers}
      label={label}
      rightSection="mm"
      rightSectionWidth={36}
      hideControls
      allowNegative={false}
      error={isOff && `From ${SHORTEST} to ${LONGEST}`}
      value={text}
      onChange={type}
    />
  );
}

function Preview({ picture, size }: { picture: Picture; size: ImageSize }) {
  const [shown, show] = useState<{ src?: string; fault?: string }>({});
  useEffect(() => {
    let isWanted = true;
    svgOf(picture, size).then(
      ({ text }) => isWanted && show({ src: `data:image/svg+xml,${encodeURIComponent(text)}` }),
      (error: unknown) => isWanted && show({ fault: messageOf(error) }),
    );
    return () => void (isWanted = false);
  }, [picture, size]);
  if (shown.fault) return <Fault>{shown.fault}</Fault>;
  return (
    <div className="image-preview">{shown.src && <img src={shown.src} alt="The figure as it will be saved" />}</div>
  );
}

export function SizeDialog({ picture, onClose }: { picture: Picture; onClose: () => void }) {
  const { width, height } = useSize();
  const size = useMemo(
    () => ({ width: width * PIXELS_A_MILLIMETRE, height: height * PIXELS_A_MILLIMETRE }),
    [width, height],
  );
  const preset = PRESETS.find((each) => each.width === width && (picture.hasOwnHeight || each.height === height));
  function choose(label: string) {
    const chosen = PRESETS.find((each) => each.label === label);
    if (chosen) useSize.setState({ width: chosen.width, height: chosen.height });
  }
  return (
    // The keys are the dialog's, and not those of a player that it was opened from.
    <Modal opened onClose={onClose} title="Save the figure" size={720} onKeyDown={(event) => event.stopPropagation()}>
      <div className="stack">
        <div className="image-size">
          <NativeSelect
            label="Size"
            data={[...PRESETS.map(({ label }) => label), ...(preset ? [] : [OTHER])]}
            value={preset?.label ?? OTHER}
            onChange={({ target }) => choose(target.value)}
            data-autofocus
          />
          <Length label="Width" side="width" />
          {!picture.hasOwnHeight && <Length label="Height" side="height" />}
        </div>
        <Preview {...{ picture, size }} />
        <div className="cluster image-actions">
          <Button variant="default" onClick={() => void copyImage(picture, size).then(onClose)}>
            Copy
          </Button>
          <Button variant="default" onClick={() => void saveImage(picture, 'SVG', size).then(onClose)}>
            Save as SVG
          </Button>
          <Button onClick={() => void saveImage(picture, 'PNG', size).then(onClose)}>Save as PNG</Button>
        </div>
      </div>
    </Modal>
  );
}
