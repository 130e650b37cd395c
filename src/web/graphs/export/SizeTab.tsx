import { Group, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { fieldsOf, type ImageTabProps } from './binding.ts';
import { Toggle } from './fields.tsx';

type Side = 'width' | 'height';

const SIDE = { min: 100, max: 10_000, whole: true, step: 10, unit: 'px' };

export function SizeTab(props: ImageTabProps): ReactNode {
  const { image, change } = props;
  // The ratio is that of the size which was locked, so that rounding does not add up from edit to edit.
  const [locked, setLocked] = useState<Record<Side, number>>(image);
  const fitted = (length: number, side: Side, other: Side): number =>
    Math.round((length * locked[other]) / locked[side]);
  const isOfLocked =
    fitted(image.width, 'width', 'height') === image.height ||
    fitted(image.height, 'height', 'width') === image.width;
  if (!isOfLocked) setLocked(image);

  const sideField = (label: string, side: Side, other: Side): ReactNode => (
    <NumberField
      label={label}
      {...SIDE}
      value={image[side]}
      validate={(length) => {
        const follows = fitted(length, side, other);
        return image.lockAspectRatio && (follows < SIDE.min || follows > SIDE.max)
          ? `The ${other} would be ${follows} px, and must be from ${SIDE.min} to ${SIDE.max}`
          : undefined;
      }}
      onChange={(length) =>
        change((state) => {
          state[side] = length;
          if (state.lockAspectRatio) state[other] = fitted(length, side, other);
        })
      }
    />
  );
  const fields = fieldsOf(props, (state) => state);
  return (
    <>
      <Group grow align="flex-start">
        {sideField('Width', 'width', 'height')}
        {sideField('Height', 'height', 'width')}
      </Group>
      <Toggle
        label="Lock aspect ratio"
        value={image.lockAspectRatio}
        onChange={(isLocked) => {
          setLocked(image);
          change((state) => void (state.lockAspectRatio = isLocked));
        }}
      />
      <NumberField label="Scale" min={0.1} max={4} step={0.1} {...fields('scale')} />
      <Text size="xs" c="dimmed">
        The image will be {Math.round(image.width * image.scale)} ×{' '}
        {Math.round(image.height * image.scale)} px. Scale enlarges text and lines with it.
      </Text>
    </>
  );
}
