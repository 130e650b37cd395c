import { Button, Divider, Group, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { ImageSettings } from '../../../model/graphs/settings.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { TextField } from '../../components/fields/TextField.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { fieldsOf, type ImageTabProps } from './binding.ts';
import { ColourField, OptionField, Toggle } from './fields.tsx';

type Override = ImageSettings['series']['overrides'][string];
type LineStyle = Pick<ImageSettings['series'], 'lineDrawMode' | 'markerSize'>;

function LineFields({
  prefix,
  style,
  onChange,
}: {
  prefix: string;
  style: LineStyle;
  onChange: (change: Override) => void;
}): ReactNode {
  return (
    <Group grow align="flex-start">
      <OptionField
        label={`${prefix} draw mode`}
        options={['lines', 'markers', 'lines+markers']}
        value={style.lineDrawMode}
        onChange={(lineDrawMode) => onChange({ lineDrawMode })}
      />
      <NumberField
        label={`${prefix} marker size`}
        min={1}
        max={10}
        step={1}
        value={style.markerSize}
        onChange={(markerSize) => onChange({ markerSize })}
      />
    </Group>
  );
}

export function SeriesTab(props: ImageTabProps): ReactNode {
  const { image, change, texts, onTexts, defaults } = props;
  const [index, setIndex] = useState(0);
  const series = defaults?.series[index];
  const hasLines = defaults?.value === undefined;
  const override: Override | undefined = image.series.overrides[index];
  const overrideWith = (next: Override): void =>
    change((state) => void (state.series.overrides[index] = { ...override, ...next }));
  return (
    <>
      <Toggle label="Show legend" {...fieldsOf(props, (state) => state.legend)('show')} />
      {hasLines && (
        <LineFields
          prefix="Default"
          style={image.series}
          onChange={(next) => change((state) => void Object.assign(state.series, next))}
        />
      )}
      {series && (
        <>
          <Divider />
          <Group align="flex-end" gap="sm" wrap="nowrap">
            <Select
              label="Series"
              flex={1}
              allowDeselect={false}
              data={defaults.series.map(({ name }, i) => ({ value: String(i), label: name }))}
              value={String(index)}
              onChange={(value) => allFieldsValid() && setIndex(Number(value))}
            />
            <Button
              variant="default"
              disabled={!override}
              onClick={() => change((state) => void delete state.series.overrides[index])}
            >
              Reset
            </Button>
          </Group>
          <Group grow align="flex-start">
            <TextField
              label="Series name"
              placeholder={series.name}
              value={texts.series?.[index] ?? ''}
              onChange={(name) => onTexts({ ...texts, series: { ...texts.series, [index]: name } })}
            />
            <ColourField
              label="Series color"
              value={override?.color ?? series.colour}
              onChange={(color) => overrideWith({ color })}
            />
          </Group>
          {hasLines && (
            <LineFields
              prefix="Series"
              style={{ ...image.series, ...override }}
              onChange={overrideWith}
            />
          )}
        </>
      )}
    </>
  );
}
