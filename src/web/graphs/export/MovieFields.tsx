import { Group, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Pace } from '../../../plot/export/movie/request.ts';
import type { Size } from '../../../plot/figure/figure.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { Toggle } from './fields.tsx';

export type MovieSettings = Pace & Size;

const SIZES = ['640 × 480', '1280 × 720', '1080 × 1080', '1920 × 1080', '3840 × 2160'];
const SIDE = {
  min: 240,
  max: 4096,
  whole: true,
  step: 10,
  unit: 'px',
  // Codecs store one colour for each square of four pixels.
  validate: (side: number) => (side % 2 ? 'Enter an even number' : undefined),
};
const USUAL_DURATION = 10;

/** A round speed at which this range plays for about the usual duration. */
export const usualSpeed = ([from, to]: Pace['range']): number =>
  Number((Math.abs(to - from) / USUAL_DURATION).toPrecision(1)) || 1;

interface MovieFieldsProps {
  settings: MovieSettings;
  /** The unit of the data's times. */
  unit: string;
  onChange: (change: Partial<MovieSettings>) => void;
}

export function MovieFields({ settings, unit, onChange }: MovieFieldsProps): ReactNode {
  const { range, speed, frameRate, width, height } = settings;
  const size = `${width} × ${height}`;
  return (
    <>
      <Group grow align="flex-start">
        <NumberField
          label="From"
          unit={unit}
          value={range[0]}
          onChange={(from) => onChange({ range: [from, range[1]] })}
        />
        <NumberField
          label="To"
          unit={unit}
          value={range[1]}
          onChange={(to) => onChange({ range: [range[0], to] })}
        />
      </Group>
      <Toggle
        label="Show every frame once"
        value={speed === undefined}
        onChange={(every) => onChange({ speed: every ? undefined : usualSpeed(range) })}
      />
      <Group grow align="flex-start">
        <NumberField
          label="Frame rate"
          unit="/s"
          min={1}
          max={60}
          step={1}
          whole
          value={frameRate}
          onChange={(rate) => onChange({ frameRate: rate })}
        />
        {speed !== undefined && (
          <NumberField
            label="Speed"
            unit={unit === 's' ? '× real' : `${unit}/s`}
            validate={(value) => (value > 0 ? undefined : 'Enter a speed above 0')}
            value={speed}
            onChange={(value) => onChange({ speed: value })}
          />
        )}
      </Group>
      <Select
        label="Size"
        placeholder="Custom"
        allowDeselect={false}
        data={SIZES}
        value={SIZES.includes(size) ? size : null}
        onChange={(chosen) => {
          const [across, down] = chosen!.split(' × ').map(Number);
          onChange({ width: across, height: down });
        }}
      />
      <Group grow align="flex-start">
        <NumberField
          label="Width"
          {...SIDE}
          value={width}
          onChange={(side) => onChange({ width: side })}
        />
        <NumberField
          label="Height"
          {...SIDE}
          value={height}
          onChange={(side) => onChange({ height: side })}
        />
      </Group>
    </>
  );
}
